omr_add_part(tools
  SOURCES output.c sheet.c sheet_request.c
  LIBRARIES omr_layout omr_print)
