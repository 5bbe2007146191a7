/* Reads a workbook with openpyxl, which shares no code with what wrote it. */
#ifndef TESTS_GRADING_SPREADSHEET_H
#define TESTS_GRADING_SPREADSHEET_H

/* A line per row, with "|" between cells and <> around all but text. Skips without openpyxl. */
const char *spreadsheet_rows(const char *path, const char *sheet);

#endif
