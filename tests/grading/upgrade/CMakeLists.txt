graderd_add_test(upgrade_release_test SOURCES release_test.c
                 LIBRARIES records_actions graderd_scenario)
set_tests_properties(upgrade_release_test PROPERTIES ENVIRONMENT "EXCEPT=*crash*")
add_test(NAME upgrade_crash_test COMMAND upgrade_release_test)
set_tests_properties(upgrade_crash_test PROPERTIES ENVIRONMENT "ONLY=*crash*" LABELS slow COST 100)
