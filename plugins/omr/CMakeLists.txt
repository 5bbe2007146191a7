# omr_add_part(NAME SOURCES ... LIBRARIES ...) makes one folder's static library, omr_NAME.
function(omr_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 PART "" "" "SOURCES;LIBRARIES")
  add_library(omr_${name} STATIC ${PART_SOURCES})
  target_include_directories(omr_${name} PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_link_libraries(omr_${name} PUBLIC ${PART_LIBRARIES} graderd::sdk graderd_lib)
  # Nothing here reads errno after a square root, and without this each one is a call.
  target_compile_options(omr_${name} PRIVATE -fno-math-errno)
endfunction()

foreach(part base decode layout locate marks numbers photo print report scan text tools)
  add_subdirectory(${part})
endforeach()

graderd_add_plugin(omr plugin.c)
target_link_libraries(omr PRIVATE omr_scan omr_text omr_tools)
