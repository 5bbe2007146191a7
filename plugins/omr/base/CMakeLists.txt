omr_add_part(base SOURCES arena.c problem.c warp.c LIBRARIES m)
