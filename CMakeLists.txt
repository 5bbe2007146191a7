cmake_minimum_required(VERSION 3.21)
project(graderd VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A grading daemon: drop a file in a folder, get its answer")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
option(GRADERD_DESK "Build the desk, which needs libmicrohttpd and libsodium" ON)
option(GRADERD_REMOTE "Build what spreads work over machines, which needs libnats and libsodium" ON)
option(GRADERD_JUDGE "Build the judge and the runner, which need libyaml and libsodium" ON)
option(GRADERD_TESTS "Build the tests, which need cmocka" OFF)
option(GRADERD_BENCH "Build the peers that scripts/bench measures against" OFF)
option(GRADERD_SIMULATOR "Build omr-simulate, which makes scans of answer sheets" OFF)
option(GRADERD_FUZZ "Build the tests' fuzz targets for libFuzzer, which needs clang" OFF)
option(GRADERD_WERROR "Treat the compiler's warnings as errors" OFF)
set(GRADERD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
set(GRADERD_PLUGIN_DIR lib/graderd/plugins)
set(GRADERD_LIBEXEC_DIR libexec/graderd)
find_package(PkgConfig REQUIRED)

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64 GRADERD_VERSION="${PROJECT_VERSION}")
add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  $<$<BOOL:${GRADERD_WERROR}>:-Werror>
  -fstack-protector-strong -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
add_link_options(LINKER:-z,relro,-z,now LINKER:--as-needed)
if(GRADERD_SANITIZE)
  add_compile_options(-fsanitize=${GRADERD_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRADERD_SANITIZE})
else()
  add_compile_options("$<$<NOT:$<CONFIG:Debug>>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=2>")
endif()
if(GRADERD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(lib)
add_subdirectory(daemon)
add_subdirectory(plugins)
add_subdirectory(systemd)

if(GRADERD_BENCH)
  add_subdirectory(tests/bench)
endif()

if(GRADERD_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(GRADERD_SIMULATOR OR GRADERD_BENCH)
  add_subdirectory(tests/omr/simulator)
endif()
