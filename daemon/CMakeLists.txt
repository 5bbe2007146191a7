pkg_check_modules(DAEMON_LIBRARIES REQUIRED IMPORTED_TARGET libuv inih jansson libseccomp)

# What the daemon and the grader both use.
add_library(graderd_base STATIC
  base/bundle.c base/clock.c base/file.c base/json.c base/litter.c base/log.c base/passing.c base/path.c
  base/resource_limits.c base/result.c base/sealed.c base/suggestion.c base/sync.c base/tree.c
  base/units.c config/sections.c)
target_include_directories(graderd_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(graderd_base PUBLIC graderd_lib PkgConfig::DAEMON_LIBRARIES)

# Everything but main(), so that tests can link what the program runs.
add_library(graderd_core STATIC
  config/config.c config/daemon_section.c config/desk_section.c config/draft.c
  config/grading.c config/install.c
  config/judging.c config/languages.c config/limits.c config/queue.c config/queue_section.c
  config/remote_section.c
  intake/examine.c intake/index.c intake/intake.c intake/route.c intake/scanner.c
  intake/settle.c intake/watcher.c
  workers/launch.c workers/loading.c workers/local_pool.c workers/pool.c workers/protocol.c
  workers/errand.c workers/relay.c workers/travel.c
  workers/reply.c workers/solver.c workers/solving.c workers/worker.c
  workers/child/child.c workers/child/filter.c workers/child/host.c workers/child/loader.c
  workers/child/outlet.c workers/child/sandbox.c workers/child/sheets.c workers/child/unpack.c
  spool/batch.c spool/claims.c spool/expiry.c spool/journal.c spool/members.c spool/naming.c
  spool/plan.c spool/records.c spool/refiling.c spool/results.c spool/retry.c spool/spool.c
  service/committer.c service/dispatch.c service/janitor.c service/job.c service/manager.c
  service/metrics.c service/pause.c service/probe_job.c service/service.c service/setup.c
  service/status_socket.c service/tally.c
  exams/backoff.c exams/delays.c exams/document_job.c exams/exam_job.c exams/exams.c exams/layout_job.c
  exams/layout_trial.c exams/layouts.c exams/pins.c exams/print_job.c exams/recording.c exams/regrade.c
  exams/problems.c exams/program_job.c exams/program_trip.c exams/request.c exams/rereading.c exams/retention.c exams/survey.c
  judge/comparison.c judge/judging.c judge/test_case.c judge/test_names.c judge/test_set.c
  judge/verdict.c
  cli/check_config.c cli/command.c cli/desk.c cli/program.c
  cli/forget.c cli/judge.c cli/grader.c cli/plugin_check.c
  cli/plugin_list.c cli/plugin_new.c cli/progress.c cli/rebuild.c cli/retry.c cli/solve.c
  cli/status.c cli/survey.c cli/tool.c cli/watch.c cli/work.c
  cli/plugin/checks_file.c cli/plugin/checks_worker.c cli/plugin/samples.c cli/plugin/symbols.c
  cli/plugin/trial.c)
graderd_load_lazily(graderd_core SYSTEMD libsystemd systemd)
target_link_libraries(graderd_core PUBLIC graderd_base m)

include(embed.cmake)
graderd_embed(graderd_core PLUGIN_TEMPLATE cli/plugin/template
  CMakeLists.txt README.md plugin.c examples/spreadsheet.ans examples/spreadsheet.in
  examples/three_marks.ans examples/three_marks.in)

graderd_embed(graderd_core BUILT_IN_LANGUAGES ../conf languages.ini)

add_executable(graderd cli/main.c)
target_link_libraries(graderd PRIVATE graderd_core)
set_target_properties(graderd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program finds its files relative to itself, so an installation can be moved.
file(RELATIVE_PATH PREFIX_FROM_PROGRAM ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH PLUGINS_FROM_PROGRAM ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_PREFIX}/${GRADERD_PLUGIN_DIR})
file(RELATIVE_PATH LIBEXEC_FROM_PROGRAM ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_PREFIX}/${GRADERD_LIBEXEC_DIR})
file(RELATIVE_PATH PROGRAM_FROM_LIBEXEC ${CMAKE_INSTALL_PREFIX}/${GRADERD_LIBEXEC_DIR}
     ${CMAKE_INSTALL_FULL_BINDIR})
set_property(SOURCE config/install.c PROPERTY COMPILE_DEFINITIONS
             LIBEXEC_DIR="${GRADERD_LIBEXEC_DIR}" PROGRAM_FROM_LIBEXEC="${PROGRAM_FROM_LIBEXEC}"
             LIBEXEC_FROM_PROGRAM="${LIBEXEC_FROM_PROGRAM}"
             PREFIX_FROM_PROGRAM="${PREFIX_FROM_PROGRAM}"
             PLUGINS_FROM_PROGRAM="${PLUGINS_FROM_PROGRAM}")
file(RELATIVE_PATH SDK_FROM_PLUGINS ${CMAKE_INSTALL_PREFIX}/${GRADERD_PLUGIN_DIR}
     ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/graderd)
set_property(SOURCE cli/plugin_new.c PROPERTY COMPILE_DEFINITIONS
             BUILT_SDK_FROM_PLUGINS="sdk" INSTALLED_SDK_FROM_PLUGINS="${SDK_FROM_PLUGINS}")

include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::DAEMON_LIBRARIES)
check_symbol_exists(ini_max_line ini.h HAVE_INI_MAX_LINE)
if(HAVE_INI_MAX_LINE)
  set_property(SOURCE config/sections.c PROPERTY COMPILE_DEFINITIONS HAVE_INI_MAX_LINE)
endif()

add_subdirectory(grading)
if(GRADERD_JUDGE)
  add_subdirectory(judge)
endif()
if(GRADERD_REMOTE)
  add_subdirectory(remote)
endif()
if(GRADERD_DESK)
  add_subdirectory(desk)
endif()
