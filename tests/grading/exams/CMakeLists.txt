foreach(plugin guesser quiz)
  graderd_add_plugin(${plugin} ${plugin}.c DIRECTORY ${GRADERD_FIXTURE_DIR})
  target_include_directories(${plugin} PRIVATE ${PROJECT_SOURCE_DIR}/tests/plugins)
endforeach()

add_library(exams_school STATIC school.c)
target_link_libraries(exams_school PUBLIC graderd_harness)

foreach(topic courses crashes documents evaluations layouts orders pile term)
  graderd_add_test(exams_${topic}_test SOURCES ${topic}_test.c LIBRARIES exams_school)
  add_dependencies(exams_${topic}_test graderd guesser quiz forms omr vote)
endforeach()
target_link_libraries(exams_crashes_test PRIVATE graderd_scenario)
set_tests_properties(exams_crashes_test exams_orders_test PROPERTIES COST 100)

graderd_add_test(exams_names_test SOURCES names_test.c LIBRARIES graderd_harness)

graderd_add_test(exams_sequences_test LIBRARIES records_actions
                 SOURCES sequences_test.c ../../unit/plugins/support/random.c)
graderd_add_test(exams_retention_test SOURCES retention_test.c LIBRARIES graderd_harness)
