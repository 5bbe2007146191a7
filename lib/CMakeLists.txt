# What the daemon, the grader and the plugins share. It uses none of them.
include(lazy.cmake)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET GLOBAL expat)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(graderd_lib STATIC
  arena.c buffer.c directory.c encoding.c error.c lazy.c memory.c text.c zip.c
  keys/alphabets.c keys/cells.c keys/key.c keys/key_checks.c keys/key_columns.c keys/key_draft.c
  keys/key_letters.c keys/key_lines.c keys/key_question.c keys/key_rows.c keys/key_traits.c
  keys/key_wide.c keys/marks.c
  office/docx.c office/number_format.c office/ods.c office/office.c office/package.c office/xlsx.c
  records/codec.c records/document.c records/document_hints.c records/orders.c records/record.c
  tables/header.c tables/plaintext.c tables/roster.c tables/roster_columns.c
  tables/separator.c tables/student_number.c tables/table.c)
target_include_directories(graderd_lib PUBLIC ${PROJECT_SOURCE_DIR})
graderd_load_lazily(graderd_lib ARCHIVE libarchive archive)
graderd_load_lazily(graderd_lib UCHARDET uchardet uchardet)
target_link_libraries(graderd_lib PRIVATE ${CSV_LIBRARY} PkgConfig::EXPAT m PUBLIC ${CMAKE_DL_LIBS})
