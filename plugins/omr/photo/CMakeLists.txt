omr_add_part(photo SOURCES edges.c flatten.c focus.c region.c LIBRARIES omr_base)
