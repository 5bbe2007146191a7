foreach(part import scoring outputs ledger exams answers records files upgrade)
  add_subdirectory(${part})
endforeach()
