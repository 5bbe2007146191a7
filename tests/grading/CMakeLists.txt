foreach(part documents scoring outputs ledger exams answers)
  add_subdirectory(${part})
endforeach()
