add_library(graderd_harness STATIC
  harness/check.c harness/daemon.c harness/drop.c harness/gate.c harness/harness.c
  harness/process.c harness/scratch.c)
target_include_directories(graderd_harness PUBLIC .)
target_link_libraries(graderd_harness PUBLIC graderd_core PkgConfig::CMOCKA)
target_compile_definitions(graderd_harness PUBLIC GRADERD_PROGRAM="${PROJECT_BINARY_DIR}/graderd"
                           FIXTURE_DIR="${GRADERD_FIXTURE_DIR}")

# graderd_add_system_test(TOPIC [SOURCE...]) makes a test program of TOPIC_test.c.
function(graderd_add_system_test topic)
  graderd_add_test(system_${topic}_test SOURCES ${topic}_test.c ${ARGN} LIBRARIES graderd_harness)
  add_dependencies(system_${topic}_test graderd hotel omr vote fixture_plugins)
endfunction()

foreach(topic check_config help layers once options outside_cases results routing sheets solve split
              tools watch workers)
  graderd_add_system_test(${topic})
endforeach()

add_subdirectory(author)
add_subdirectory(durability)
add_subdirectory(intake)
add_subdirectory(sandbox)
add_subdirectory(service)
