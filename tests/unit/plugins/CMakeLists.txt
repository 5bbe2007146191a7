# Kept free of cmocka, so that programs other than these tests can use it.
add_library(graderd_fake_host STATIC support/fake_host.c)
target_include_directories(graderd_fake_host PUBLIC support ${PROJECT_SOURCE_DIR}/include)

add_library(plugin_test_support STATIC support/expect.c support/forms.c support/random.c)
target_link_libraries(plugin_test_support PUBLIC graderd_fake_host PkgConfig::CMOCKA
                      ${CMAKE_DL_LIBS})
target_compile_definitions(plugin_test_support PRIVATE PLUGIN_DIR="$<TARGET_FILE_DIR:vote>")
add_dependencies(plugin_test_support hotel omr vote)

foreach(subject sdk saved_forms probes examples hotel omr vote)
  graderd_add_test(plugins_${subject}_test SOURCES ${subject}_test.c
                   LIBRARIES plugin_test_support graderd::sdk)
endforeach()

# The same again, as on a processor without AVX2.
foreach(plugin hotel omr)
  add_test(NAME plugins_${plugin}_portable_test COMMAND plugins_${plugin}_test)
  set_tests_properties(plugins_${plugin}_portable_test PROPERTIES
                       ENVIRONMENT GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2)
endforeach()

foreach(plugin hotel omr vote)
  add_test(NAME ${plugin}_exports_one_symbol
           COMMAND ${CMAKE_NM} --dynamic --defined-only $<TARGET_FILE:${plugin}>)
  set_tests_properties(${plugin}_exports_one_symbol PROPERTIES
                       PASS_REGULAR_EXPRESSION "^[0-9a-f]+ [DR] graderd_plugin_v1\n$")
endforeach()
