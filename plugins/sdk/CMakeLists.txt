add_library(graderd_sdk STATIC
  cursor.c encoding.c letters.c numbers.c output.c probe.c refusal.c text.c)
add_library(graderd::sdk ALIAS graderd_sdk)
set_target_properties(graderd_sdk PROPERTIES
  OUTPUT_NAME graderd-sdk EXPORT_NAME sdk C_VISIBILITY_PRESET hidden)
target_include_directories(graderd_sdk PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

include(graderd-plugin.cmake)

# The CMake package. This folder of the build tree is one too, so a plugin needs no installation.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/graderd)
set(package_files exports.map graderd-config.cmake graderd-plugin.cmake)
foreach(file IN LISTS package_files)
  configure_file(${file} ${file} COPYONLY)
endforeach()
write_basic_package_version_file(graderd-config-version.cmake COMPATIBILITY SameMajorVersion)
export(TARGETS graderd_sdk NAMESPACE graderd:: FILE graderd-targets.cmake)

file(RELATIVE_PATH HEADERS_FROM_PKGCONFIG ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(graderd.pc.in graderd.pc @ONLY)

install(TARGETS graderd_sdk EXPORT graderd-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/graderd TYPE INCLUDE)
install(EXPORT graderd-targets NAMESPACE graderd:: DESTINATION ${package_dir})
install(FILES ${package_files} ${CMAKE_CURRENT_BINARY_DIR}/graderd-config-version.cmake
        DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/graderd.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
