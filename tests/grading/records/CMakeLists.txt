# It is loaded before the sanitizers' runtime, so it can't use that.
add_library(shifted_clock MODULE shifted_clock.c)
target_compile_options(shifted_clock PRIVATE -fno-sanitize=all)
target_link_options(shifted_clock PRIVATE -fno-sanitize=all)

add_library(records_actions STATIC actions.c)
target_include_directories(records_actions PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(records_actions PUBLIC exams_school intake_test_support)
target_compile_definitions(records_actions PRIVATE SHIFTED_CLOCK="$<TARGET_FILE:shifted_clock>")
add_dependencies(records_actions graderd omr quiz shifted_clock vote)

foreach(topic erasing identity keeping limits races recovery slips teachers)
  graderd_add_test(records_${topic}_test SOURCES ${topic}_test.c LIBRARIES records_actions)
endforeach()
target_link_libraries(records_erasing_test PRIVATE graderd_scenario)
target_link_libraries(records_limits_test PRIVATE graderd_scenario)
add_dependencies(records_erasing_test omr-simulate)
target_compile_definitions(records_erasing_test PRIVATE SIMULATOR="$<TARGET_FILE:omr-simulate>")
