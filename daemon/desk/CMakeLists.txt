pkg_check_modules(DESK_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
                  libmicrohttpd>=0.9.75 libsodium libqrencode)

# Everything but main(), so that tests can link what the program runs.
add_library(graderd_desk STATIC
  access/accounts.c access/sessions.c access/signing.c access/users.c
  exams/answers.c exams/batches.c exams/deciding.c exams/events.c exams/hand_outs.c
  exams/live_exam.c exams/marking.c exams/overview.c exams/pictures.c exams/report.c
  exams/rubric.c exams/snapshot.c
  folders/inbox.c folders/listing.c folders/outbox.c
  http/guard.c http/pages.c http/request.c http/routes.c http/server.c http/throttle.c)
target_link_libraries(graderd_desk PUBLIC graderd_grading graderd_core PkgConfig::DESK_LIBRARIES)

file(GLOB pages RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pages CONFIGURE_DEPENDS pages/*)
graderd_embed(graderd_desk DESK_FILES pages ${pages})

add_executable(graderd-desk main.c)
target_link_libraries(graderd-desk PRIVATE graderd_desk)
set_target_properties(graderd-desk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(graderd graderd-desk)
install(TARGETS graderd-desk DESTINATION ${GRADERD_LIBEXEC_DIR})
