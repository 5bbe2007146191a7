pkg_check_modules(REMOTE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libnats libsodium)

add_executable(graderd-remote
  broker.c main.c wire.c courier/calls.c courier/courier.c courier/digests.c courier/roll.c
  machine/cache.c machine/judging.c machine/machine.c machine/offers.c machine/slot.c
  machine/tasks.c)
target_link_libraries(graderd-remote PRIVATE graderd_core PkgConfig::REMOTE_LIBRARIES -pthread)
set_target_properties(graderd-remote PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(graderd graderd-remote)
install(TARGETS graderd-remote DESTINATION ${GRADERD_LIBEXEC_DIR})
