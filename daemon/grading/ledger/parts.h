/* The parts of loading, in the order in which they are needed. */
#ifndef GRADING_LEDGER_PARTS_H
#define GRADING_LEDGER_PARTS_H

#include "base/document.h"
#include "grading/ledger/database.h"
#include "grading/ledger/loading.h"

/* An entry of the ledger. */
struct filing {
    int64_t id;
    const char *folder;
    const char *file; /* below the exam's folder, as people are shown it */
    const char *dropped_name;
    enum document_kind kind;
    int64_t seen;
    bool answered;
    size_t pages; /* erased ones too */
};

/* A name as valid UTF-8 on one line, which stays the same when it is read from a table's cell. */
const char *name_for_people(const char *name, struct arena *arena);

/* A typed file's bytes, in the loading's arena. */
struct bytes load_document(struct loading *loading, const struct filing *entry);

/* Logs that a file which passed its inspection can't be used after all. */
void load_pass_over(const struct loading *loading, const char *file, const struct error *error);

/* Sets the exam's keys, and the loading's evaluation. */
void load_keys(struct loading *loading, const struct pins *pins);

/* The forms that have been unpacked, so that sheets share them. Start with `{.arena = ...}`. */
struct forms {
    struct directory by_id;
    int64_t last_id;
    const struct form *last;
};

/* Fills `sheets`, which has room for the entry's pages, and returns how many it has. */
size_t load_sheets(struct loading *loading, const struct filing *entry, struct forms *forms,
                   struct sheet *sheets);

/* The same, but a file that the evaluation names has none, unless it is no use as the key. */
size_t load_sheets_unless_key(struct loading *loading, const struct filing *entry,
                              struct forms *forms, struct sheet *sheets);

/* Plugins give no number and a blank one alike. A form has a place for it if anybody used that. */
void sheets_share_asking(struct sheet *sheets, size_t count);

/* An exam's `fetch_picture`, whose context is the ledger. */
bool load_picture(void *context, const struct sheet *sheet, const char *subject,
                  struct buffer *picture);

/* Sets the exam's roster, less the students who were forgotten after `seen`. */
bool load_roster(struct loading *loading, struct bytes document, int64_t seen, struct error *error);

/* What the ledger keeps of a forgotten student's number. */
int64_t student_hash(const char *number);

/* Sets the standings, and returns whether anybody is in them. `tests` are as in struct pins. */
bool load_standings(struct loading *loading, struct bytes tests);

#endif
