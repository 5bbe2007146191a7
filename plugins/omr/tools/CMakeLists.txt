omr_add_part(tools
  SOURCES convert.c learn.c learn_draft.c learn_picture.c learn_request.c
          output.c papers.c sheet.c sheet_request.c
  LIBRARIES graderd_lib omr_layout omr_print omr_scan)
