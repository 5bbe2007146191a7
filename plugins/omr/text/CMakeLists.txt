omr_add_part(text SOURCES plain_rows.c probe.c results.c sheets.c vector_rows.c)
