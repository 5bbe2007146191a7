add_library(intake_test_support STATIC
  support/files.c support/machine.c support/mounts.c support/queues.c)
target_link_libraries(intake_test_support PUBLIC graderd_harness)
target_include_directories(intake_test_support PUBLIC .)

foreach(topic changes copiers habits keep mounts names overflow permissions retry samba)
  graderd_add_system_test(${topic})
  target_link_libraries(system_${topic}_test PRIVATE intake_test_support)
endforeach()
