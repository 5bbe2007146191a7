graderd_add_test(desk_throttle_test SOURCES throttle_test.c LIBRARIES graderd_desk)

if(GRADERD_JUDGE)
  list(APPEND optional contest)
endif()
if(GRADERD_REMOTE)
  list(APPEND optional machines)
endif()

# The rest drive the real programs from Node.js. Those that start a browser are slow, and heavy.
foreach(name http rights saving form main-path report screens ${optional})
  add_test(NAME desk_${name}_test COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
  set_tests_properties(desk_${name}_test PROPERTIES
                       TIMEOUT 1800 ENVIRONMENT GRADERD_BUILD=${PROJECT_BINARY_DIR})
  if(NOT name MATCHES "http|rights|saving")
    set_tests_properties(desk_${name}_test PROPERTIES LABELS slow PROCESSORS 3)
  endif()
endforeach()
