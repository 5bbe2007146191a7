# graderd_embed(TARGET SYMBOL FOLDER FILE...) compiles the FILEs of FOLDER into TARGET, as the array
# `const struct embedded_file SYMBOL[]` (base/embedded.h). Editing one of them rebuilds the target.
function(graderd_embed target symbol folder)
  cmake_path(ABSOLUTE_PATH folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  string(TOLOWER ${symbol} stem)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.c)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DFOLDER=${folder} "-DFILES=${ARGN}"
            -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${symbol}" VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# The build runs this file as a script. It writes arrays, as C promises no string over 4095 bytes.
if(CMAKE_SCRIPT_MODE_FILE)
  set(code "#include \"base/embedded.h\"\n\nconst struct embedded_file ${SYMBOL}[] = {\n")
  foreach(name IN LISTS FILES)
    file(SIZE ${FOLDER}/${name} length)
    file(READ ${FOLDER}/${name} digits HEX)
    string(REGEX REPLACE ".." "'\\\\x\\0'," bytes "${digits}")
    string(APPEND code "    {\"${name}\", (const char[]){${bytes}0}, ${length}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "${code}    {0},\n};\n")
endif()
