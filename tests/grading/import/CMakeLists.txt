add_library(documents_test_support STATIC outline.c ../../unit/plugins/support/random.c)
target_link_libraries(documents_test_support PUBLIC graderd_harness graderd_grading)
foreach(subject key saved_keys corrections evaluation)
  graderd_add_test(documents_${subject}_test SOURCES ${subject}_test.c
                   LIBRARIES documents_test_support)
endforeach()
