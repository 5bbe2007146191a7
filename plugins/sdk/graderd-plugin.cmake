# graderd_add_plugin(NAME SOURCE... [DIRECTORY FOLDER]) builds NAME.so, in FOLDER if that is given.
# It is linked with the SDK, and exports nothing but the plugin's constant.
function(graderd_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 PLUGIN "" "DIRECTORY" "")
  add_library(${name} MODULE ${PLUGIN_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE graderd::sdk)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports})
  set_target_properties(${name} PROPERTIES PREFIX "" LINK_DEPENDS ${exports})
  if(PLUGIN_DIRECTORY)
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PLUGIN_DIRECTORY})
  endif()
endfunction()
