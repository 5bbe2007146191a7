add_library(ledger_test_support STATIC parcels.c)
target_link_libraries(ledger_test_support PUBLIC graderd_harness PkgConfig::SQLITE)

foreach(topic entering forget grading packing)
  graderd_add_test(ledger_${topic}_test SOURCES ${topic}_test.c LIBRARIES ledger_test_support)
  add_dependencies(ledger_${topic}_test graderd omr vote)
endforeach()
