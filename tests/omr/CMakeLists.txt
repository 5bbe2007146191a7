foreach(part simulator decode layout print reading report)
  add_subdirectory(${part})
endforeach()
