add_library(omr_test_solve STATIC solve.c)
target_link_libraries(omr_test_solve PUBLIC graderd_harness omr_base)
add_dependencies(omr_test_solve graderd hotel omr vote)

foreach(subject daemon exams files final fit forms marks papers vectors)
  graderd_add_test(omr_reading_${subject}_test SOURCES ${subject}_test.c simulated.c
                   LIBRARIES omr_test_solve omr_simulator PkgConfig::OMR_DECODERS)
endforeach()

foreach(subject exams final papers)
  target_link_libraries(omr_reading_${subject}_test PRIVATE exams_school)
  target_include_directories(omr_reading_${subject}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/grading)
endforeach()

foreach(subject scans formats rescans)
  graderd_add_test(omr_reading_outside_${subject}_test SOURCES outside_${subject}_test.c outside.c
                   LIBRARIES omr_test_solve omr_decode)
endforeach()
target_sources(omr_reading_outside_formats_test PRIVATE ../library_leaks.c)
target_link_libraries(omr_reading_outside_formats_test PRIVATE omr_test_encoders)
target_link_libraries(omr_reading_outside_rescans_test PRIVATE omr_simulator)

graderd_add_test(omr_reading_memory_test SOURCES memory_test.c
                 LIBRARIES plugin_test_support omr_test_encoders)
graderd_add_test(omr_reading_random_test SOURCES random_test.c
                 LIBRARIES plugin_test_support omr_trial)
graderd_add_test(omr_reading_photos_test SOURCES photos_test.c outside.c simulated.c
                 LIBRARIES omr_test_solve omr_simulator omr_decode omr_layout)
graderd_add_test(omr_reading_perspective_test SOURCES perspective_test.c
                 LIBRARIES graderd_harness omr_simulator)
graderd_add_test(omr_reading_templates_test SOURCES templates_test.c outside.c simulated.c
                 LIBRARIES omr_test_solve omr_simulator omr_decode PkgConfig::OMR_DECODERS)
target_sources(omr_reading_papers_test PRIVATE ../library_leaks.c)
