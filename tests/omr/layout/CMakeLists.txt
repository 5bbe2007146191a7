graderd_add_test(omr_layout_file_test SOURCES file_test.c
                 LIBRARIES omr_layout omr_print graderd_harness)
graderd_add_test(omr_layout_learn_test SOURCES learn_test.c ../library_leaks.c
                 LIBRARIES omr_print graderd_harness)
add_dependencies(omr_layout_learn_test graderd omr)
graderd_add_test(omr_layout_template_test SOURCES template_test.c
                 LIBRARIES omr_layout graderd_harness)
graderd_add_test(omr_layout_odd_templates_test SOURCES odd_templates_test.c
                 LIBRARIES omr_scan omr_simulator graderd_harness)
