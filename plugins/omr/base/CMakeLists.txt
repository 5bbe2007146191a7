omr_add_part(base SOURCES arena.c library.c perspective.c problem.c statistics.c warp.c
              LIBRARIES m ${CMAKE_DL_LIBS})
