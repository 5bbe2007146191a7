graderd_add_plugin(omr
  plugin.c results.c
  text/plain_rows.c text/probe.c text/sheets.c)
target_include_directories(omr PRIVATE .)
