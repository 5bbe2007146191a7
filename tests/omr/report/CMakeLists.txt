graderd_add_test(omr_report_test SOURCES report_test.c
                 LIBRARIES omr_report omr_simulator graderd_fake_host)
