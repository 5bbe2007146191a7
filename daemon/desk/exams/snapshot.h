/* An exam and its grades at one moment. Once graded it never changes, so any thread may read it. */
#ifndef DESK_EXAMS_SNAPSHOT_H
#define DESK_EXAMS_SNAPSHOT_H

#include "base/json.h"
#include "grading/model/loading.h"
#include "grading/scoring/grades.h"

#include <stdatomic.h>

struct snapshot {
    atomic_size_t holders;
    uint64_t digest; /* of what the ledger had */
    int64_t serial;  /* of the last thing saved that it has */
    struct loading loading;
    struct grades grades; /* its pictures have addresses of the desk's */
    struct course course; /* with no groups, unless its folder is a course's */
    const char *settings; /* the texts of the exam.ini and print.ini in force; or NULL */
    const char *printing;
};

/* Within a transaction. The caller may then add to its exam, and must grade it. */
struct snapshot *snapshot_load(struct ledger *ledger, const char *folder, uint64_t digest);
void snapshot_grade(struct snapshot *snapshot);

/* These take NULL too. */
struct snapshot *snapshot_hold(struct snapshot *snapshot);
void snapshot_release(struct snapshot *snapshot);

/* It differs for any two that do. */
const char *snapshot_version(const struct snapshot *snapshot, struct arena *arena);

/* How far the exam has got, for the caller to release. */
json_t *snapshot_summary(const struct snapshot *snapshot);

/* Where the desk serves an attachment of a record, for the caller to free. */
char *snapshot_address(const struct record_entry *entry, const char *name);

#endif
