# Plugins that exist only for the system tests.
add_custom_target(fixture_plugins)
foreach(plugin forms greet letters nap toolbox)
  graderd_add_plugin(${plugin} ${plugin}.c DIRECTORY ${GRADERD_FIXTURE_DIR})
  add_dependencies(fixture_plugins ${plugin})
endforeach()

graderd_add_plugin(rogue rogue/breakdowns.c rogue/forgeries.c rogue/plugin.c rogue/trespasses.c
                   DIRECTORY ${GRADERD_FIXTURE_DIR})
target_include_directories(rogue PRIVATE ${PROJECT_SOURCE_DIR} . ${PROJECT_SOURCE_DIR}/daemon)
add_dependencies(fixture_plugins rogue)
