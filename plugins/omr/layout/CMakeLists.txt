omr_add_part(layout SOURCES builtin.c LIBRARIES omr_base)
