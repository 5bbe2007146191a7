# What find_package(graderd) gives: the target graderd::sdk and the function graderd_add_plugin.
include(${CMAKE_CURRENT_LIST_DIR}/graderd-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/graderd-plugin.cmake)
