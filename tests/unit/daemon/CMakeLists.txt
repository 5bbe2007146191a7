foreach(subject bundle encoding file path result suggestion text units)
  graderd_add_test(base_${subject}_test SOURCES base/${subject}_test.c LIBRARIES graderd_harness)
endforeach()

add_library(config_test_support STATIC config/parse.c)
target_link_libraries(config_test_support PUBLIC graderd_harness)
foreach(subject errors keys syntax)
  graderd_add_test(config_${subject}_test SOURCES config/${subject}_test.c
                   LIBRARIES config_test_support)
endforeach()

foreach(subject litter route settle)
  graderd_add_test(intake_${subject}_test SOURCES intake/${subject}_test.c
                   LIBRARIES config_test_support)
endforeach()

graderd_add_test(spool_naming_test SOURCES spool/naming_test.c ../plugins/support/random.c
                 LIBRARIES graderd_harness)
graderd_add_test(spool_naming_move_test SOURCES spool/naming_move_test.c LIBRARIES graderd_harness)

graderd_add_test(spool_commit_test SOURCES spool/commit_test.c LIBRARIES graderd_harness)
