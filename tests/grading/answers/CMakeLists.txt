graderd_add_plugin(divisor divisor.c DIRECTORY ${GRADERD_FIXTURE_DIR})
target_include_directories(divisor PRIVATE ../../plugins)

graderd_add_test(answers_comparison_test LIBRARIES graderd_harness
                 SOURCES comparison_test.c ../../unit/plugins/support/random.c)
graderd_add_test(answers_queues_test SOURCES queues_test.c LIBRARIES graderd_harness)
add_dependencies(answers_queues_test graderd hotel vote letters divisor)
