/*
 * Reads the files that people write for an exam. Each result lives in `arena` and borrows nothing.
 * An error names the cell or line, but not the file.
 */
#ifndef GRADING_IMPORT_DOCUMENTS_H
#define GRADING_IMPORT_DOCUMENTS_H

#include "grading/model/course.h"
#include "grading/model/exam.h"
#include "lib/arena.h"
#include "lib/error.h"

/* From the pages of a scanned key. Fails on a doubt, or a page that couldn't be read. */
bool key_from_sheets(const struct sheet *sheets, size_t count, const char *version,
                     struct arena *arena, struct key *key, struct error *error);

/* A row of corrections, as it was typed. */
struct correction {
    struct decision decision; /* with no page or student yet */
    const char *source;       /* a sheet's source, a whole file, or a student's number */
    const char *cell;         /* of its source, for a message: "cell A7" */
};

struct corrections {
    const struct correction *items;
    size_t count;
    bool has_header;
};

/* The exam, which may be NULL, tells which questions are written ones, and which are tests. */
bool corrections_read(const void *bytes, size_t length, const struct exam *exam,
                      struct arena *arena, struct corrections *corrections, struct error *error);

bool settings_read(const void *bytes, size_t length, struct arena *arena, struct settings *settings,
                   struct error *error);

/* Appends a "key=value" line for each setting of such a file, whatever they mean. */
bool settings_list(const void *bytes, size_t length, struct arena *arena, struct buffer *lines,
                   struct error *error);

bool rubric_read(const void *bytes, size_t length, struct arena *arena, struct rubric *rubric,
                 struct error *error);

bool course_read(const void *bytes, size_t length, struct arena *arena, struct course *course,
                 struct error *error);

#endif
