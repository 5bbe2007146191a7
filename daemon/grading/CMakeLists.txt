foreach(part import ledger outputs scoring)
  add_subdirectory(${part})
endforeach()
target_link_libraries(graderd_core PUBLIC graderd_lib m)
target_sources(graderd_core PRIVATE
  confine.c errand.c grader.c inspect.c pages.c pinned.c publish.c remains.c role.c setbacks.c
  shelf.c)
target_link_libraries(graderd_core PUBLIC -pthread)
