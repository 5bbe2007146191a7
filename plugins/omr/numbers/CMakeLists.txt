omr_add_part(numbers SOURCES legend.c sequence.c shapes.c LIBRARIES omr_base)
# Their loops are written for the vectoriser, which -O2 mostly leaves off.
set_source_files_properties(legend.c sequence.c shapes.c
  PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
