# What the daemon, the grader and the plugins share. It uses none of them.
include(lazy.cmake)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(graderd_lib STATIC
  arena.c buffer.c encoding.c error.c lazy.c memory.c text.c
  records/codec.c records/document.c records/orders.c records/record.c
  tables/header.c tables/plaintext.c tables/roster.c tables/roster_columns.c
  tables/separator.c tables/student_number.c tables/table.c)
target_include_directories(graderd_lib PUBLIC ${PROJECT_SOURCE_DIR})
graderd_load_lazily(graderd_lib UCHARDET uchardet uchardet)
target_link_libraries(graderd_lib PRIVATE ${CSV_LIBRARY} PUBLIC ${CMAKE_DL_LIBS})
