add_library(files_packing STATIC packing.c)
target_link_libraries(files_packing PUBLIC records_actions archive)
target_compile_definitions(files_packing PUBLIC EXAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/examples")

foreach(topic archives held keys names rosters workbooks)
  graderd_add_test(files_${topic}_test SOURCES ${topic}_test.c LIBRARIES files_packing)
endforeach()
target_link_libraries(files_archives_test PRIVATE graderd_scenario)
target_link_libraries(files_held_test PRIVATE outputs_test_support)
