foreach(subject bundle encoding path result suggestion text units)
  graderd_add_test(base_${subject}_test SOURCES base/${subject}_test.c LIBRARIES graderd_harness)
endforeach()

add_library(config_test_support STATIC config/parse.c)
target_link_libraries(config_test_support PUBLIC graderd_harness)
foreach(subject errors keys syntax)
  graderd_add_test(config_${subject}_test SOURCES config/${subject}_test.c
                   LIBRARIES config_test_support)
endforeach()
