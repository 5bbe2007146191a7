# Plugins that each fail a check.
add_custom_target(flawed_plugins)
foreach(plugin flawed future scribbler unresolved)
  graderd_add_plugin(${plugin} plugins/${plugin}.c DIRECTORY ${GRADERD_FIXTURE_DIR})
  target_include_directories(${plugin} PRIVATE ${PROJECT_SOURCE_DIR}/tests/plugins)
  add_dependencies(flawed_plugins ${plugin})
endforeach()

# A library that is no plugin, a plugin that can't find it, and one that exports what it holds.
add_library(absent SHARED plugins/absent.c)
add_library(stranded MODULE plugins/unresolved.c)
target_link_libraries(stranded PRIVATE graderd::sdk absent)
add_library(leaky MODULE plugins/unresolved.c plugins/absent.c)
target_link_libraries(leaky PRIVATE graderd::sdk)
set_target_properties(absent stranded leaky PROPERTIES
  PREFIX "" C_VISIBILITY_PRESET default SKIP_BUILD_RPATH ON
  LIBRARY_OUTPUT_DIRECTORY ${GRADERD_FIXTURE_DIR})
add_dependencies(flawed_plugins stranded leaky)

add_library(author_support STATIC installation.c)
target_link_libraries(author_support PUBLIC graderd_harness)
target_compile_definitions(author_support PRIVATE BUILD_DIR="${PROJECT_BINARY_DIR}"
  BIN_DIR="${CMAKE_INSTALL_BINDIR}" LIB_DIR="${CMAKE_INSTALL_LIBDIR}")

foreach(topic plugin_check plugin_list plugin_new symbols tutorial)
  graderd_add_system_test(${topic})
  target_link_libraries(system_${topic}_test PRIVATE author_support)
  add_dependencies(system_${topic}_test flawed_plugins)
endforeach()

# An installation writes some of its files in the build tree first.
set_tests_properties(system_plugin_new_test system_tutorial_test PROPERTIES RESOURCE_LOCK install)
