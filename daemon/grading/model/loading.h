/* Reads from the store all that one exam's outputs are made from. */
#ifndef GRADING_MODEL_LOADING_H
#define GRADING_MODEL_LOADING_H

#include "grading/store/entries.h"
#include "lib/directory.h"

enum {
    LOADING_OPEN_RECORDS = 64
};

/* It must stay where it is from loading_begin to loading_end. */
struct loading {
    const char *folder;
    bool has_contents; /* if not, it has no outputs */
    struct exam exam;
    struct entries entries;              /* the exam's files, in order of arrival */
    const struct evaluation *evaluation; /* the exam's newest, or NULL */
    const struct record_entry *course;   /* if its folder is a course's; or NULL */
    struct arena arena;                  /* which the caller may use too */

    /* The rest is private. */
    struct ledger *ledger;
    bool has_tests;
    struct forms forms;
    struct record pictures[LOADING_OPEN_RECORDS]; /* the last that any were fetched from */
    const struct record_entry *pictures_of[LOADING_OPEN_RECORDS];
    size_t opened_count;
};

/*
 * Loads, within a transaction, the exam that a file in `folder` is part of, or would be. The exam
 * and its pictures can still be used once that has ended.
 */
void loading_begin(struct loading *loading, struct ledger *ledger, const char *folder);
void loading_end(struct loading *loading);

/* A folder or a file of the exam's, as people are shown it. `name` may be "". */
const char *loading_name(struct loading *loading, const char *folder, const char *name);

/* The exam's own newest, or else that of the nearest folder above; or NULL. */
const struct record_entry *loading_nearest(struct loading *loading, enum document_kind kind);

/* Whether a folder's files are the exam's. */
bool loading_includes(struct loading *loading, const char *folder);

struct contents loading_contents(struct loading *loading, const struct record_entry *entry);

/* From load_roster.c. Each needs the exam's decisions, and its sheets unless it has tests. */

/* What bears out a roster's choice of column. */
struct roster_evidence {
    size_t numbers; /* that sheets, files and people have given */
    size_t matches;
    size_t rival_column; /* that has as many, for other people; or TABLE_NONE */
};

/* Gives a roster its students, by the column that matches the exam's numbers best. */
struct roster_evidence load_roster_number(struct loading *loading, struct roster *roster);

/* Sets the exam's roster, and its doubt. */
void load_roster(struct loading *loading);

/* From load_fields.c: settles the sheets' numbers and versions. It needs the roster and the keys.
 */
void load_fields(struct loading *loading);

/* From load_decisions.c: sets the exam's decisions, as they bear on the latest readings. */
void load_decisions(struct loading *loading);

/* From load_held.c: sets the exam's held files. It needs its decisions and keys. */
void load_held(struct loading *loading);

/* From load_keys.c. */

/* Sets the exam's keys and arrangement, and the loading's evaluation. */
void load_keys(struct loading *loading);

/* The key that an evaluation in `folder` would make. It is empty until its answers come. */
bool load_keys_evaluate(struct loading *loading, const struct evaluation *evaluation,
                        const char *folder, struct key *key, struct error *error);

/* Whether the exam's evaluation names this file as its answers or its picture. */
bool load_keys_is_named(const struct loading *loading, const struct record_entry *entry);

/* A file's sheets. One that the evaluation names has none, unless it is no use as the key. */
struct sheets load_keys_sheets_unless_key(struct loading *loading,
                                          const struct record_entry *entry);

/* From load_pages.c. */

typedef struct sheets load_pages_reader(struct loading *loading, const struct record_entry *entry);

/* One reading's sheets, with their ids and names: all of them, or those that are graded. */
load_pages_reader load_pages_of;
load_pages_reader load_pages_that_count;

/* Sets the exam's sheets; with `tests`, from its answer files, and its key too. */
void load_pages(struct loading *loading, load_pages_reader *pages_of);
void load_pages_of_answers(struct loading *loading, const struct contents *tests);

/* A page with only its id and names. A file that has lost its name is "scan.pdf (earlier 1)". */
struct sheet load_pages_named(struct loading *loading, const struct record_entry *entry);

/* Makes each test or problem a question of the exam's, and gives it a key. */
void load_pages_tests(struct loading *loading, const struct contents *tests);

/* The tests by their names, for load_pages_test. End with directory_close. */
struct directory load_pages_list_tests(const struct contents *tests, struct arena *arena);

/* The test that an answer file is for, or NULL. */
const struct test *load_pages_test(const struct directory *tests,
                                   const struct record_entry *answer);

/* An exam's `fetch_picture`, whose context is the loading. */
bool load_pages_picture(void *context, const struct sheet *sheet, const char *subject,
                        struct buffer *picture);

/* Likewise its `locate_picture`, from its folder in the outbox. */
char *load_pages_address(void *context, const struct sheet *page, const char *suffix);

/* From load_programs.c. */

/* What a queue's config pins. Where it judges, the problems that were dropped are among its tests.
 */
struct contents load_programs_problems(struct ledger *ledger, const struct record_entry *pinned,
                                       struct arena *arena);

/* Whether a program's record is of other tests than those that it would be judged by now. */
bool load_programs_is_stale(struct ledger *ledger, const struct contents *problems,
                            const struct record_entry *program);

/* The name that a file has come under: its first folder's or, at the top, its own. */
const char *load_programs_sender(struct loading *loading, const struct record_entry *entry);

/* Sets the exam's contest, and a page for each attempt. It needs the settings and the roster. */
void load_programs(struct loading *loading, struct contents *problems);

#endif
