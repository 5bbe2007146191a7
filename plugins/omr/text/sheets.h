/*
 * The text form of sheets, in which each box is already a grey value. A sheet is a line with N and
 * then N rows of five values, and a line with 0 closes the file. It takes constant memory.
 */
#ifndef OMR_TEXT_SHEETS_H
#define OMR_TEXT_SHEETS_H

#include <graderd/plugin.h>

/* Answers the job. Returns GRADERD_OK, or diagnoses GRADERD_BAD_INPUT or GRADERD_CUT_OFF. */
graderd_status text_read_sheets(const struct graderd_host *host, const struct graderd_job *job);

#endif
