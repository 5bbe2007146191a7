omr_add_part(base SOURCES arena.c problem.c statistics.c warp.c LIBRARIES m)
