add_library(rogue_support STATIC rogue.c)
target_include_directories(rogue_support PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(rogue_support PUBLIC graderd_harness)

foreach(topic blame guards plugin_failures unreadable)
  graderd_add_system_test(${topic})
  target_link_libraries(system_${topic}_test PRIVATE rogue_support)
endforeach()
