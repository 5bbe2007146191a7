foreach(part import scoring outputs ledger exams answers records upgrade)
  add_subdirectory(${part})
endforeach()
