pkg_check_modules(OMR_DECODERS REQUIRED IMPORTED_TARGET GLOBAL
                  cairo libjpeg libqpdf libtiff-4>=4.5 spng zlib)
# Only its headers: pdf_render.c loads the library when a page needs it.
pkg_check_modules(OMR_POPPLER REQUIRED poppler-glib)

omr_add_part(decode
  SOURCES document.c format.c signature.c
          orientation.c raster.c samples.c shrinker.c
          jpeg.c png.c tiff_page.c tiff_pages.c tiff_source.c
          pdf.c pdf_content.c pdf_objects.c pdf_page.c pdf_picture.c pdf_render.c pdf_tokens.c
          pdf_wrap.c
  LIBRARIES omr_base PkgConfig::OMR_DECODERS)
target_include_directories(omr_decode SYSTEM PRIVATE ${OMR_POPPLER_INCLUDE_DIRS})
