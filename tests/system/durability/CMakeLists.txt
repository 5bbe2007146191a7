# The real programs, with their I/O calls routed through faults.c.
add_executable(graderd_faulty ${PROJECT_SOURCE_DIR}/daemon/cli/main.c faults.c power.c)
add_executable(grader_faulty ${PROJECT_SOURCE_DIR}/daemon/grading/main.c faults.c power.c)
target_link_libraries(graderd_faulty PRIVATE graderd_core)
target_link_libraries(grader_faulty PRIVATE graderd_grading)
set_target_properties(grader_faulty PROPERTIES OUTPUT_NAME graderd-grader)
add_dependencies(graderd_faulty grader_faulty)
foreach(call alarm fdatasync fstatat64 fsync mkdirat open64 openat64 pread64 renameat renameat2
             sendmsg socketpair syncfs unlinkat write)
  target_link_options(graderd_faulty PRIVATE LINKER:--wrap=${call})
  target_link_options(grader_faulty PRIVATE LINKER:--wrap=${call})
endforeach()

add_library(graderd_scenario STATIC mounts.c power.c scenario.c)
target_link_libraries(graderd_scenario PUBLIC graderd_harness)
target_compile_definitions(graderd_scenario PUBLIC BUILD_DIR="${PROJECT_BINARY_DIR}"
                           PRIVATE FAULTY_PROGRAM="$<TARGET_FILE:graderd_faulty>")
add_dependencies(graderd_scenario graderd_faulty)

foreach(topic crash io_error meddling pause power_cut slow_disk spool_format)
  graderd_add_system_test(${topic})
  target_link_libraries(system_${topic}_test PRIVATE graderd_scenario)
endforeach()

# In halves, or these two would still be running long after the rest.
foreach(test system_crash system_power_cut)
  set_tests_properties(${test}_test PROPERTIES ENVIRONMENT "EXCEPT=*across*")
  add_test(NAME ${test}_apart_test COMMAND ${test}_test)
  set_tests_properties(${test}_apart_test PROPERTIES ENVIRONMENT "ONLY=*across*"
                       SKIP_RETURN_CODE 77 LABELS slow)
endforeach()

# Shard K takes every fourth call, from the Kth.
set_tests_properties(system_io_error_test PROPERTIES ENVIRONMENT "SHARD=1;SHARDS=4")
foreach(shard 2 3 4)
  add_test(NAME system_io_error_${shard}_test COMMAND system_io_error_test)
  set_tests_properties(system_io_error_${shard}_test PROPERTIES
                       ENVIRONMENT "SHARD=${shard};SHARDS=4" LABELS slow)
endforeach()

# The longest tests start first, even where ctest has no earlier run to go by.
get_directory_property(durability_tests TESTS)
set_tests_properties(${durability_tests} PROPERTIES COST 100)
