pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
omr_add_part(layout
  SOURCES builtin.c check.c format.c json.c labels.c object.c parse.c parse_block.c
          template.c template_blocks.c template_columns.c template_roles.c
  LIBRARIES omr_base PkgConfig::JANSSON)
