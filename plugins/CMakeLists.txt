add_subdirectory(sdk)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
foreach(plugin hotel omr vote)
  add_subdirectory(${plugin})
  # Where `graderd plugin check` looks for them.
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${plugin}/examples
       ${CMAKE_CURRENT_BINARY_DIR}/${plugin}/examples SYMBOLIC RESULT ignored)
endforeach()
