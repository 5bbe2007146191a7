# graderd_add_plugin(NAME SOURCE... [DIRECTORY FOLDER]) builds NAME.so, linked with the SDK, in
# FOLDER or else in the build's plugins folder.
function(graderd_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 PLUGIN "" "DIRECTORY" "")
  if(NOT PLUGIN_DIRECTORY)
    set(PLUGIN_DIRECTORY ${PROJECT_BINARY_DIR}/plugins)
  endif()
  add_library(${name} MODULE ${PLUGIN_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE graderd::sdk)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports})
  set_target_properties(${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PLUGIN_DIRECTORY} LINK_DEPENDS ${exports})
endfunction()

add_subdirectory(sdk)
add_subdirectory(hotel)
add_subdirectory(omr)
add_subdirectory(vote)
