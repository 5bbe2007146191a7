/* Reads from the ledger all that one folder's outputs are made from, as it was at one moment. */
#ifndef GRADING_LEDGER_LOADING_H
#define GRADING_LEDGER_LOADING_H

#include "grading/import/evaluation.h"
#include "grading/ledger/ledger.h"
#include "grading/outputs/outputs.h"
#include "grading/scoring/directory.h"

/* It must stay where it is from loading_begin to loading_end. */
struct loading {
    enum loaded {
        LOADED_NOTHING, /* the folder is empty, or part of another exam */
        LOADED_EXAM,
        LOADED_STANDINGS
    } kind;
    const char *folder;
    struct exam exam; /* with standings, only its folder and roster */
    struct standings standings;
    const struct evaluation *evaluation; /* the exam's newest, or NULL */
    struct arena arena;                  /* which the caller may use too */

    /* The rest is private. */
    struct ledger *ledger;
    const char *queue;
    struct filing *entries; /* the exam's, in order of arrival */
    size_t entry_count;
    struct roster roster;   /* if it has students, it is to be freed */
    struct directory files; /* the exam's, once a sub-folder's corrections have needed them */
};

void loading_begin(struct loading *loading, struct ledger *ledger, const char *folder);

/* The same for the exam that a file in `folder` would be part of, even if it is empty. */
void loading_begin_around(struct loading *loading, struct ledger *ledger, const char *folder,
                          const char *queue);

/* Adds a file's corrections to the exam's. It lies in `folder`, which is at or below the exam's. */
bool loading_add_corrections(struct loading *loading, const char *folder, struct bytes document,
                             struct error *error);

/* The key that an evaluation in `folder` would make. It is empty until its answers come. */
bool loading_evaluate(struct loading *loading, const struct evaluation *evaluation,
                      const char *folder, struct key *key, struct error *error);

/* What a correction in `folder` is about, as the exam's sheets have it. */
const char *loading_source(struct loading *loading, const char *folder, const char *source);

/* Whether all has been read so far, pictures included. */
bool loading_is_whole(const struct loading *loading, struct error *error);

/* Frees everything, and fails if anything couldn't be read. */
bool loading_end(struct loading *loading, struct error *error);

#endif
