# The input generator and the plain solutions that scripts/bench times graderd against.
foreach(program generate peer_hotel peer_omr peer_vote)
  add_executable(bench_${program} ${program}.c)
  target_compile_options(bench_${program} PRIVATE -O2)
  set_target_properties(bench_${program} PROPERTIES
    OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endforeach()

set(support ${PROJECT_SOURCE_DIR}/tests/unit/plugins/support)
target_sources(bench_generate PRIVATE ${support}/random.c)
target_include_directories(bench_generate PRIVATE ${support})
