pkg_check_modules(OMR_DECODERS REQUIRED IMPORTED_TARGET GLOBAL libjpeg spng)

omr_add_part(decode
  SOURCES document.c format.c jpeg.c orientation.c png.c raster.c samples.c shrinker.c signature.c
  LIBRARIES omr_base PkgConfig::OMR_DECODERS)
