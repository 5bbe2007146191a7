pkg_check_modules(OMR_ENCODERS REQUIRED IMPORTED_TARGET GLOBAL libheif libwebpmux)

add_library(omr_test_encoders STATIC
  encode_bmp.c encode_heif.c encode_pdf.c encode_tiff.c encoders.c stored.c)
target_include_directories(omr_test_encoders PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(omr_test_encoders PUBLIC omr_base PkgConfig::OMR_DECODERS
                      PkgConfig::OMR_ENCODERS)

foreach(subject failures forms pdf)
  graderd_add_test(omr_decode_${subject}_test SOURCES ${subject}_test.c fixture.c ../library_leaks.c
                   LIBRARIES omr_decode omr_test_encoders)
endforeach()
