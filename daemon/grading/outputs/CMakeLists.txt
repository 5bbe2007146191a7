target_sources(graderd_core PRIVATE
  cases.c cells.c csv.c exports.c gradebook.c hand_back.c page.c report.c statistics.c wording.c
  workbook.c)

find_path(XLSXWRITER_HEADERS xlsxwriter.h REQUIRED)
target_include_directories(graderd_core SYSTEM PRIVATE ${XLSXWRITER_HEADERS})

set(pages
  head.html page.css page.js student.css student.html student.js
  cases.js decisions.js report.css report.html report.js review.css review.js
  statistics.js students.js)

# A page's Content-Security-Policy names its style sheets and scripts by their digests.
list(TRANSFORM pages PREPEND pages/ OUTPUT_VARIABLE page_paths)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/digests
  COMMAND ${CMAKE_COMMAND} -E sha256sum ${pages} > ${CMAKE_CURRENT_BINARY_DIR}/digests
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/pages DEPENDS ${page_paths} VERBATIM)

# CMake generates a source only for a target of the same folder.
add_library(graderd_pages OBJECT)
target_include_directories(graderd_pages PRIVATE ${PROJECT_SOURCE_DIR}/daemon)
graderd_embed(graderd_pages PAGE_FILES pages ${pages})
graderd_embed(graderd_pages PAGE_DIGESTS ${CMAKE_CURRENT_BINARY_DIR} digests)
target_sources(graderd_core PRIVATE $<TARGET_OBJECTS:graderd_pages>)
