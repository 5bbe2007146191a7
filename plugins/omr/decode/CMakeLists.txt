pkg_check_modules(OMR_DECODERS REQUIRED IMPORTED_TARGET GLOBAL
                  cairo libjpeg libqpdf libtiff-4>=4.5 libwebp spng zlib)

omr_add_part(decode
  SOURCES document.c format.c signature.c
          orientation.c raster.c samples.c shrinker.c
          bmp.c heif.c heif_boxes.c jpeg.c jpeg_height.c png.c webp.c
          tiff_page.c tiff_pages.c tiff_source.c
          pdf.c pdf_content.c pdf_objects.c pdf_page.c pdf_picture.c pdf_render.c pdf_tokens.c
          pdf_wrap.c
  LIBRARIES omr_base PkgConfig::OMR_DECODERS)
graderd_load_lazily(omr_decode HEIF libheif>=1.13 heif)
graderd_load_lazily(omr_decode POPPLER poppler-glib poppler-glib)
