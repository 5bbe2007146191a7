pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(GRADERD_SHARED_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Inputs that others wrote; the tests that use them are skipped where it is absent")

# Apart from the real plugins, or a daemon with no config would make a queue for each.
set(GRADERD_FIXTURE_DIR ${CMAKE_CURRENT_BINARY_DIR}/plugins)

# These get the label `slow`, which scripts/test leaves to .ci/run. Each takes over half a minute
# beside the others.
set(GRADERD_SLOW_TESTS
  exams_crashes_test exams_orders_test judge_crashes_test judge_languages_test remote_faults_test
  omr_layout_learn_test omr_reading_memory_test omr_reading_outside_formats_test
  omr_reading_final_test omr_reading_photos_test omr_reading_random_test omr_reading_templates_test
  system_crash_test system_io_error_test system_meddling_test system_power_cut_test)

# graderd_add_test(NAME SOURCES ... LIBRARIES ...) makes one cmocka program and registers it.
# A program that can run none of its tests exits with 77, which ctest shows as skipped.
function(graderd_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${TEST_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                             BUILD_DIR="${PROJECT_BINARY_DIR}" SHARED_DATA="${GRADERD_SHARED_DATA}")
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  if(name IN_LIST GRADERD_SLOW_TESTS)
    set_tests_properties(${name} PROPERTIES LABELS slow)
  endif()
endfunction()

add_subdirectory(plugins)
add_subdirectory(system)
add_subdirectory(abi)
add_subdirectory(unit)
add_subdirectory(omr)
add_subdirectory(grading)
add_subdirectory(fuzz)
if(GRADERD_JUDGE)
  add_subdirectory(judge)
endif()
if(GRADERD_REMOTE AND GRADERD_JUDGE)
  add_subdirectory(remote)
endif()
if(GRADERD_DESK)
  add_subdirectory(desk)
endif()
