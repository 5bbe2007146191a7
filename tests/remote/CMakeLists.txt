add_library(graderd_cluster STATIC cluster.c)
target_link_libraries(graderd_cluster PUBLIC graderd_judge_support)
target_include_directories(graderd_cluster PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(name faults machines)
  graderd_add_test(remote_${name}_test SOURCES ${name}_test.c LIBRARIES graderd_cluster)
  add_dependencies(remote_${name}_test graderd hotel omr omr-simulate vote)
endforeach()
graderd_add_test(remote_travel_test SOURCES travel_test.c LIBRARIES graderd_harness graderd_core)
