add_subdirectory(plugins)
