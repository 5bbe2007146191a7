pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.35)
pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET GLOBAL pangocairo)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

# Everything but main(), so that tests can link what the program runs.
add_library(graderd_grading STATIC
  confine.c describing.c expire.c gradebook_check.c inspect.c pile.c pinned.c publish.c rebuild.c run.c
  course.c handing_back.c printing.c survey.c writing.c
  import/answer_list.c import/boxes.c import/corrections.c import/course.c import/rubric.c
  import/evaluation.c
  import/evaluation_key.c import/files.c import/json_cursor.c import/scanned_key.c
  import/judgements.c import/policy.c import/settings.c import/sheets.c import/telling.c
  store/contents.c store/database.c store/entries.c store/erasures.c store/folders.c store/index.c
  store/layouts.c store/ledger.c store/record_files.c store/staged_files.c store/waiting.c
  model/binding.c model/booklet.c model/rubric.c model/sides.c
  model/decisions.c model/contest.c model/joining.c model/load_programs.c model/load_decisions.c
  model/load_fields.c model/load_held.c model/load_keys.c
  model/load_pages.c model/load_roster.c model/loading.c model/naming.c model/submissions.c
  scoring/analysis.c scoring/arranging.c scoring/columns.c scoring/credit.c scoring/fitting.c
  scoring/grades.c scoring/key_sheets.c scoring/keyring.c scoring/queries.c scoring/review.c
  scoring/breakdown.c scoring/course_exams.c scoring/totals.c scoring/marking.c scoring/roll.c
  outputs/answers.c outputs/history.c
  outputs/cases.c outputs/cells.c outputs/csv.c outputs/exports.c outputs/gradebook.c
  outputs/grids.c outputs/handout.c outputs/handout_pdf.c outputs/printer.c outputs/unmarked.c
  outputs/page.c outputs/report.c outputs/scoreboard.c outputs/statistics.c outputs/wording.c
  outputs/workbook.c
  erasing/files.c erasing/forget.c erasing/plan.c
  upgrade/ledger_1.c upgrade/parcels.c upgrade/upgrade.c)
target_link_libraries(graderd_grading PUBLIC
  graderd_base PkgConfig::PANGOCAIRO PkgConfig::SQLITE ${XLSXWRITER_LIBRARY} m -pthread)

graderd_embed(graderd_grading PAGE_FILES outputs/pages
  attempts.js contest-report.js notices.js scoreboard.css scoreboard.js
  head.html page.css page.js student.css student.html student.js
  case-parts.js cases.js drafts.js exam.js picker.js report.css report.html report.js review.css
  review.js sheet.js statistics.js students.js)

add_executable(graderd-grader main.c)
target_link_libraries(graderd-grader PRIVATE graderd_grading)
set_target_properties(graderd-grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(graderd graderd-grader)
