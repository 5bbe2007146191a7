omr_add_part(base SOURCES arena.c perspective.c problem.c statistics.c warp.c LIBRARIES m)
