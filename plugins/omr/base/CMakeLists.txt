omr_add_part(base SOURCES perspective.c resample.c statistics.c warp.c LIBRARIES m)
