omr_add_part(scan SOURCES blank.c marker.c option.c pages.c sheet.c
             LIBRARIES omr_decode omr_locate omr_marks omr_photo omr_report omr_layout)
