# This folder is also built alone, with GRADERD_SIMULATOR, where there may be no cmocka.
pkg_check_modules(SIMULATOR REQUIRED IMPORTED_TARGET cairo jansson libjpeg spng)

add_library(omr_simulator STATIC
  camera.c class.c desk.c encode.c exposure.c feed.c filter.c hand.c ink.c light.c papers.c
  pose.c response.c
  scene.c sensor.c style.c style_draw.c truth.c)
target_include_directories(omr_simulator PUBLIC ..)
target_link_libraries(omr_simulator PUBLIC omr_print omr_base PkgConfig::SIMULATOR)
# Its loops over whole pages need vectorising, whatever the kind of build.
target_compile_options(omr_simulator PRIVATE -O3 -fno-math-errno)

add_executable(omr-simulate simulate.c)
target_link_libraries(omr-simulate PRIVATE omr_simulator)
set_target_properties(omr-simulate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(GRADERD_TESTS)
  add_library(omr_trial STATIC judge.c trial.c)
  target_link_libraries(omr_trial PUBLIC omr_simulator graderd_fake_host)

  add_executable(omr-evaluate evaluate.c)
  target_link_libraries(omr-evaluate PRIVATE omr_trial ${CMAKE_DL_LIBS})
  set_target_properties(omr-evaluate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

  graderd_add_test(omr_simulator_test SOURCES simulator_test.c LIBRARIES omr_trial)
endif()
