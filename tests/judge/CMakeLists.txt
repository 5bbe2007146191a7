add_library(graderd_judge_support STATIC support.c)
target_link_libraries(graderd_judge_support PUBLIC graderd_harness)
target_include_directories(graderd_judge_support PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(name class crashes languages packages sandbox)
  graderd_add_test(judge_${name}_test SOURCES ${name}_test.c LIBRARIES graderd_judge_support)
  add_dependencies(judge_${name}_test graderd hotel omr vote divisor)
endforeach()
