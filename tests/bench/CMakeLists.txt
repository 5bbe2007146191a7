# What scripts/bench runs beside graderd: the makers of inputs, the peers and the floors.
add_custom_target(bench)
add_dependencies(bench graderd hotel omr omr-simulate vote)
foreach(program drop floor_exec floor_folder floor_jpeg generate peer_hotel peer_omr peer_vote stopwatch)
  add_executable(bench_${program} ${program}.c)
  target_compile_options(bench_${program} PRIVATE -O2)
  set_target_properties(bench_${program} PROPERTIES
    OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(bench bench_${program})
endforeach()

set(support ${PROJECT_SOURCE_DIR}/tests/unit/plugins/support)
target_sources(bench_generate PRIVATE ${support}/random.c)
target_include_directories(bench_generate PRIVATE ${support})

pkg_check_modules(BENCH_JPEG REQUIRED IMPORTED_TARGET libjpeg)
target_link_libraries(bench_floor_jpeg PRIVATE PkgConfig::BENCH_JPEG)

graderd_add_plugin(bench_nap ../plugins/nap.c DIRECTORY ${PROJECT_BINARY_DIR}/bench)
set_target_properties(bench_nap PROPERTIES OUTPUT_NAME nap)
add_dependencies(bench bench_nap)
