omr_add_part(scan SOURCES blank.c choice.c marker.c misgivings.c option.c pages.c several.c sheet.c
             LIBRARIES omr_decode omr_locate omr_marks omr_photo omr_report omr_layout)
