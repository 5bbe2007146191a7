graderd_add_plugin(hotel plugin.c probe.c rows.c sift.c sign.c)
target_link_libraries(hotel PRIVATE graderd_lib)
# At -O2, GCC makes vector code of few loops.
set_source_files_properties(sift.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
