foreach(part documents ledger outputs scoring)
  add_subdirectory(${part})
endforeach()
target_link_libraries(graderd_core PUBLIC graderd_tables m)
