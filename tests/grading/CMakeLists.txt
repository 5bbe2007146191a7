foreach(part import scoring outputs ledger exams answers)
  add_subdirectory(${part})
endforeach()
