foreach(part simulator decode layout print report)
  add_subdirectory(${part})
endforeach()
