cmake_minimum_required(VERSION 3.21)
project(@NAME@ LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()

# The hint is the SDK of the graderd that wrote this file. Where that is absent, CMake looks in the
# usual places, and beside a graderd on the PATH.
find_package(graderd REQUIRED HINTS "@SDK@")

add_compile_options(-Wall -Wextra)
graderd_add_plugin(@NAME@ plugin.c)
