target_sources(graderd_core PRIVATE
  cells.c corrections.c marks.c settings.c
  answer_list.c evaluation.c evaluation_key.c
  key.c key_columns.c key_draft.c key_letters.c key_lines.c key_question.c key_rows.c key_wide.c)
