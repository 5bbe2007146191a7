foreach(subject roster table)
  graderd_add_test(tables_${subject}_test SOURCES ${subject}_test.c LIBRARIES graderd_harness)
endforeach()
