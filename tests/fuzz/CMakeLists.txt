# With GRADERD_FUZZ, libFuzzer drives each target. Otherwise a small main replays its corpus.
add_library(fuzz_support STATIC support/fuzz.c support/solve.c)
target_include_directories(fuzz_support PUBLIC support)
target_link_libraries(fuzz_support PUBLIC graderd_core graderd_grading graderd_fake_host graderd::sdk)
add_library(fuzz_replay OBJECT support/replay.c)
target_link_libraries(fuzz_replay PRIVATE graderd_core)

add_custom_target(fuzz_targets)
foreach(target config corrections description hotel journal key layout locate office omr parcel
               picture record reply roster sheets text unpack vote)
  add_executable(fuzz_${target} ${target}.c)
  target_link_libraries(fuzz_${target} PRIVATE fuzz_support)
  add_dependencies(fuzz_targets fuzz_${target})
  if(GRADERD_FUZZ)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${target} PRIVATE fuzz_replay)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${target}/*)
  add_test(NAME fuzz_${target}_corpus COMMAND fuzz_${target} ${corpus})
endforeach()

target_link_libraries(fuzz_office PRIVATE archive)
target_link_libraries(fuzz_roster PRIVATE graderd_lib)

target_link_libraries(fuzz_layout PRIVATE omr_layout)

# A plugin is compiled into its target, since libFuzzer follows only what is there at the start.
foreach(plugin hotel omr vote)
  get_target_property(folder ${plugin} SOURCE_DIR)
  get_target_property(sources ${plugin} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/)
  target_sources(fuzz_${plugin} PRIVATE ${sources})
  target_include_directories(fuzz_${plugin} PRIVATE ${folder})
  target_link_libraries(fuzz_${plugin} PRIVATE $<TARGET_PROPERTY:${plugin},LINK_LIBRARIES>)
endforeach()

target_link_libraries(fuzz_locate PRIVATE omr_scan)
target_link_libraries(fuzz_picture PRIVATE omr_decode)
