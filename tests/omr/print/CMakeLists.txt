graderd_add_test(omr_print_design_test SOURCES design_test.c ../library_leaks.c LIBRARIES omr_print)
graderd_add_test(omr_print_recognise_test SOURCES recognise_test.c LIBRARIES omr_simulator)
graderd_add_test(omr_print_tool_test SOURCES tool_test.c ../library_leaks.c LIBRARIES omr_tools)
