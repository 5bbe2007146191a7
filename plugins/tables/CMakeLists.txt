# The one reader of CSV and rosters. Both omr and the daemon link it, so it uses neither.
pkg_check_modules(UCHARDET REQUIRED uchardet) # only its headers: charset.c loads it when needed
find_library(CSV_LIBRARY csv REQUIRED)

add_library(graderd_tables STATIC
  charset.c fault.c plaintext.c
  header.c separator.c table.c
  roster.c roster_columns.c student_number.c)
target_include_directories(graderd_tables PUBLIC ..)
target_include_directories(graderd_tables SYSTEM PRIVATE ${UCHARDET_INCLUDE_DIRS})
target_link_libraries(graderd_tables PRIVATE ${CSV_LIBRARY} graderd_platform)
