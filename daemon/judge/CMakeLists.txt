pkg_check_modules(JUDGE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libarchive libsodium yaml-0.1)

# What the judge and the runner both use.
add_library(graderd_packs STATIC runner/messages.c runner/pack.c)
target_link_libraries(graderd_packs PUBLIC graderd_base)

add_executable(graderd-runner
  runner/cgroup.c runner/confinement.c runner/filters.c runner/main.c runner/mounts.c
  runner/namespaces.c runner/watch.c)
target_link_libraries(graderd-runner PRIVATE graderd_packs)

# Everything but main(), so that tests can link what the program runs.
add_library(graderd_judge STATIC
  programs/cache.c programs/checking.c programs/connection.c programs/downloads.c
  programs/examples.c programs/feedback.c programs/gathering.c programs/interaction.c
  programs/java.c programs/languages.c programs/plugin.c programs/problem.c programs/problem_set.c
  programs/program.c programs/scoring.c programs/setting.c programs/sources.c
  programs/submitting.c programs/test_data.c programs/trial.c programs/yaml.c)
target_link_libraries(graderd_judge PUBLIC graderd_packs graderd_core PkgConfig::JUDGE_LIBRARIES)

add_executable(graderd-judge programs/main.c)
target_link_libraries(graderd-judge PRIVATE graderd_judge)

set_target_properties(graderd-judge graderd-runner PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(graderd graderd-judge graderd-runner)
install(TARGETS graderd-judge graderd-runner DESTINATION ${GRADERD_LIBEXEC_DIR})
