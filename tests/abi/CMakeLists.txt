# v1/ is the ABI as it was first released. It must never be edited.
enable_language(CXX)

add_library(veteran MODULE veteran.c)
target_include_directories(veteran PRIVATE v1)
set_target_properties(veteran PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${GRADERD_FIXTURE_DIR})

graderd_add_plugin(sorter sorter.cpp DIRECTORY ${GRADERD_FIXTURE_DIR})
set_target_properties(sorter PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
# That check opens a pipe, which the sandbox refuses, and then it reports a sound object.
target_compile_options(sorter PRIVATE -fno-sanitize=vptr)

# The frozen headers, with what they define renamed so that one file can include both sets. What
# they refer to keeps its name, so a member's two types can be compared.
file(GLOB frozen_headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/v1/graderd v1/graderd/*.h)
foreach(header IN LISTS frozen_headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS v1/graderd/${header})
  file(READ v1/graderd/${header} text)
  string(REGEX REPLACE "graderd(/|_[a-z]+ {|_plugin_v1)" "frozen\\1" text "${text}")
  string(REPLACE GRADERD FROZEN text "${text}")
  file(CONFIGURE OUTPUT frozen/${header} CONTENT "${text}" @ONLY)
endforeach()

# Each public header alone, as C++.
file(GLOB public_headers RELATIVE ${PROJECT_SOURCE_DIR}/include CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/include/graderd/*.h)
foreach(header IN LISTS public_headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
  list(APPEND header_sources ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()

# Compiling these is the test.
add_library(abi_checks OBJECT layouts.c ${header_sources})
target_include_directories(abi_checks PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(abi_checks SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(abi_checks PRIVATE -Werror)
set_target_properties(abi_checks PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)

graderd_add_test(abi_test SOURCES abi_test.c LIBRARIES graderd_harness)
add_dependencies(abi_test graderd abi_checks sorter veteran)
