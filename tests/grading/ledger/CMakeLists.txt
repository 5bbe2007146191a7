add_library(ledger_test_support STATIC posting.c)
target_link_libraries(ledger_test_support PUBLIC graderd_harness graderd_grading)

foreach(topic entering forget grading sheets)
  graderd_add_test(ledger_${topic}_test SOURCES ${topic}_test.c ../../omr/library_leaks.c LIBRARIES ledger_test_support)
  add_dependencies(ledger_${topic}_test graderd omr vote)
endforeach()
