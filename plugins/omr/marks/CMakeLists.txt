omr_add_part(marks SOURCES answers.c doubt.c drawn.c habit.c judge.c look.c measure.c rings.c LIBRARIES omr_base)
# Their loops over a box's samples are written for the vectoriser, which -O2 mostly leaves off.
set_source_files_properties(look.c measure.c PROPERTIES
                            COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
