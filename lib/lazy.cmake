# graderd_load_lazily(TARGET NAME MODULE LIBRARY) is for a library that lib/lazy.h loads. TARGET gets
# the headers of that pkg-config MODULE, and the macro NAME_LIBRARY with the soname that goes with
# them. The package depends on each file in the property GRADERD_LAZY_LIBRARIES.
function(graderd_load_lazily target name module library)
  pkg_check_modules(${name} REQUIRED ${module})
  find_library(${name}_FILE ${library} HINTS ${${name}_LIBRARY_DIRS} REQUIRED)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${CMAKE_OBJDUMP} -p ${${name}_FILE}
                  OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  if(NOT headers MATCHES "SONAME +([^\n]+)")
    message(FATAL_ERROR "${${name}_FILE} has no soname")
  endif()
  target_compile_definitions(${target} PRIVATE ${name}_LIBRARY="${CMAKE_MATCH_1}")
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIRS})
  set_property(GLOBAL APPEND PROPERTY GRADERD_LAZY_LIBRARIES ${${name}_FILE})
endfunction()
