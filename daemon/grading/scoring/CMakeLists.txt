target_sources(graderd_core PRIVATE
  amend.c analysis.c columns.c credit.c directory.c grades.c keyring.c papers.c review.c roll.c)
