foreach(part import scoring outputs ledger exams answers records)
  add_subdirectory(${part})
endforeach()
