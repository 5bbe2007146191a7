pkg_check_modules(JPEG REQUIRED IMPORTED_TARGET libjpeg)
omr_add_part(report SOURCES canvas.c jpeg.c pictures.c proposal.c report.c LIBRARIES omr_base PkgConfig::JPEG)
