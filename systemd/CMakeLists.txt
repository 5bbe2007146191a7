# What is installed and packaged, apart from the SDK, which has its rules in plugins/sdk.

set(plugins hotel omr vote)
install(TARGETS graderd)
install(TARGETS graderd-grader DESTINATION ${GRADERD_LIBEXEC_DIR})
install(TARGETS ${plugins} LIBRARY DESTINATION ${GRADERD_PLUGIN_DIR})

install(FILES sysusers.conf DESTINATION lib/sysusers.d RENAME graderd.conf)
install(FILES tmpfiles.conf DESTINATION lib/tmpfiles.d RENAME graderd.conf)
install(SCRIPT install.cmake)
if(GRADERD_DESK)
  string(APPEND units " graderd-desk.service")
endif()
if(GRADERD_JUDGE)
  string(APPEND units " graderd-runner.socket graderd-runner@.service")
endif()
if(GRADERD_REMOTE)
  string(APPEND units " graderd-courier.socket graderd-courier@.service graderd-work.service")
endif()
install(CODE "graderd_install_service([[${PROJECT_SOURCE_DIR}]] [[${CMAKE_INSTALL_BINDIR}]]
              [[${GRADERD_LIBEXEC_DIR}]] ${units})")

install(FILES ../conf/completion.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME graderd)
install(FILES ../docs/man/graderd.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../docs/man/graderd.ini.5 DESTINATION ${CMAKE_INSTALL_MANDIR}/man5)
install(FILES ../docs/man/graderd-plugin.7 DESTINATION ${CMAKE_INSTALL_MANDIR}/man7)
install(FILES ../LICENSE TYPE DOC)
install(DIRECTORY ../docs/ TYPE DOC PATTERN man EXCLUDE)
foreach(plugin IN LISTS plugins)
  install(DIRECTORY ../plugins/${plugin}/examples/
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples/${plugin})
  install(DIRECTORY ../plugins/${plugin}/problem/ DESTINATION share/graderd/problems/${plugin})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The graderd authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/finish.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "graderd watches an inbox, has a sandboxed plugin answer each file, and
publishes the result in an outbox. This package has the daemon, its
plugins, and the SDK for writing more.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps sees neither what is loaded with dlopen, nor the font of omr's sheets.
get_property(CPACK_GRADERD_LAZY_LIBRARIES GLOBAL PROPERTY GRADERD_LAZY_LIBRARIES)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "systemd (>= 252), fonts-dejavu-core")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian/depends.cmake)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS acl)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gcc, g++, python3, default-jdk-headless, fp-compiler, golang-go, rustc, nats-server")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(file conffiles postinst postrm prerm)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/${file})
endforeach()
include(CPack)
