/*
 * The decisions and rubrics of one exam that are saved, and that the ledger doesn't have yet. Each
 * is in a whole file in the inbox from the moment that it is saved, so nothing rests on the desk.
 *
 * The daemon takes an exam's corrections one file at a time. While one file waits behind another,
 * new decisions join it, so however fast they come there are only as many files as it can take.
 */
#ifndef DESK_EXAMS_BATCHES_H
#define DESK_EXAMS_BATCHES_H

#include "desk/desk.h"
#include "grading/model/loading.h"

#define BATCH_HEADER "source,question,answer,comment,marker\n"

struct batch_file {
    char *path; /* below the inbox */
    struct buffer text;
    size_t row_count;
    int64_t missed_since; /* when it was first found gone from the inbox; or 0 */
};

/* In their order. `{0}` has none. Its functions need the exam's lock. */
struct batches {
    struct batch_file *items;
    size_t count;
};

/* Finds those that an earlier desk left. `folder` is where a teacher's files go. */
void batches_find(struct batches *batches, const struct desk *desk, const char *folder);

/* `rows` are lines to follow BATCH_HEADER. These two return once the file is on disk. */
bool batches_add_rows(struct batches *batches, const struct desk *desk, const char *folder,
                      const char *rows, struct error *error);
bool batches_add_rubric(struct batches *batches, const struct desk *desk, const char *folder,
                        const char *text, struct error *error);

/* Forgets those that the loading has, and those that somebody has deleted. */
void batches_settle(struct batches *batches, const struct desk *desk,
                    const struct loading *loading);

/* A copy that lives in the arena, and needs no lock. */
struct batches batches_copy(const struct batches *batches, struct arena *arena);

/* Adds them to the loading's exam, as the daemon is going to. */
void batches_apply(const struct batches *batches, struct loading *loading);

void batches_free(struct batches *batches);

#endif
