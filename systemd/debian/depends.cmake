# Run by CPack: the package depends on whichever packages hold the lazily loaded libraries here.
foreach(library IN LISTS CPACK_GRADERD_LAZY_LIBRARIES)
  file(REAL_PATH "${library}" file)
  cmake_path(GET file FILENAME name)
  execute_process(COMMAND dpkg-query --search "*/${name}"
                  OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${package}")
endforeach()
