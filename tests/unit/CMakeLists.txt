add_subdirectory(daemon)
add_subdirectory(plugins)
add_subdirectory(tables)
