#include "grading/store/ledger.h"

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/tree.h"
#include "lib/records/orders.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* The last run's number, on one line after its format's. It outlives a ledger that is replaced. */
#define COUNTER_NAME "counter"
#define COUNTER_HEADING "graderd counter 1\n"

/*
 * A ledger takes each step whose format is above its own. Format 1 has none of these tables, so a
 * new ledger starts at 2 as well; grading/upgrade turns the rows of format 1 into records.
 */
static const struct migration {
    int64_t format;
    const char *script;
} MIGRATIONS[] = {
    {2,
     /* Each is a record of done/FOLDER/.records. `label` and `body` are as in that. */
     "CREATE TABLE records(folder TEXT NOT NULL, id INTEGER NOT NULL, file INTEGER NOT NULL,"
     " kind INTEGER NOT NULL, name TEXT NOT NULL, answered INTEGER NOT NULL, label BLOB NOT NULL,"
     " checksum INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE(folder, id));"
     "CREATE INDEX records_by_file ON records(file, folder, id);"
     "CREATE INDEX records_by_name ON records(folder, name, id, file);"
     "CREATE INDEX records_by_kind ON records(folder, kind);"
     /* The folders whose outputs are out of date. `serial` counts their changes. */
     "CREATE TABLE changes(folder TEXT PRIMARY KEY, serial INTEGER NOT NULL) WITHOUT ROWID;"
     /* The files that were written in the outbox. `stamp` tells whether one is still the same. */
     "CREATE TABLE outputs(folder TEXT, name TEXT, stamp INTEGER NOT NULL,"
     " PRIMARY KEY(folder, name)) WITHOUT ROWID;"
     /* The files that wait in the inbox, as the daemon last told of them. */
     "CREATE TABLE waiting(folder TEXT, name TEXT, reason TEXT NOT NULL,"
     " PRIMARY KEY(folder, name)) WITHOUT ROWID;"},
};

static bool migrate(struct ledger *ledger, struct error *error)
{
    int64_t known = MIGRATIONS[COUNT_OF(MIGRATIONS) - 1].format;
    int64_t format = RUN(ledger, "PRAGMA user_version", NO_VALUES);
    if (format > known) {
        return error_set(error,
                         "%s has format %" PRId64 ", and this graderd knows only format %" PRId64
                         "; use the later release that wrote it",
                         ledger->path, format, known);
    }
    ledger->is_new = format == 0;
    /* With no log beside it, it is one file, and can be read on a full disk. Nothing of it may go
     * to the system's temporary folder. */
    database_run_script(ledger, "PRAGMA journal_mode = DELETE; PRAGMA synchronous = NORMAL;"
                                "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
    for (const struct migration *step = MIGRATIONS; step < MIGRATIONS + COUNT_OF(MIGRATIONS);
         step++) {
        if (step->format > format) {
            char *script =
                text_format("BEGIN IMMEDIATE; %s PRAGMA user_version = %" PRId64 "; COMMIT",
                            step->script, step->format);
            database_run_script(ledger, script);
            free(script);
        }
    }
    return database_end(ledger, error);
}

bool ledger_open(struct ledger *ledger, const char *const *roots, struct error *error)
{
    *ledger =
        (struct ledger){.roots = roots, .path = path_join(roots[FOLDER_STATE], GRADER_LEDGER)};
    /* One at a time, so that no two migrate it. */
    char *lock_path = text_format("%s.lock", ledger->path);
    int lock = file_lock(lock_path, LOCK_EX, error);
    /* SQLite would let everybody read it. It gives its other files the mode of this one. */
    int fd = lock >= 0 ? open(ledger->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0660) : -1;
    bool exists = fd >= 0 || (lock >= 0 && error_system(error, "can't open %s", ledger->path));
    file_close(&fd);
    bool is_open =
        exists && database_connect(ledger, ledger->path, true, error) && migrate(ledger, error);
    file_close(&lock);
    free(lock_path);
    return is_open;
}

bool ledger_open_to_read(struct ledger *ledger, const char *const *roots, struct error *error)
{
    *ledger =
        (struct ledger){.roots = roots, .path = path_join(roots[FOLDER_STATE], GRADER_LEDGER)};
    struct stat status;
    if (stat(ledger->path, &status) == 0 ? status.st_size == 0 : errno == ENOENT) {
        return database_connect(ledger, ":memory:", true, error) && migrate(ledger, error);
    }
    if (!database_connect(ledger, ledger->path, false, error)) {
        return false;
    }
    int64_t format = RUN(ledger, "PRAGMA user_version", NO_VALUES);
    return database_end(ledger, error) &&
           (format == MIGRATIONS[COUNT_OF(MIGRATIONS) - 1].format ||
            error_set(error, "the ledger has format %" PRId64 "; restart the daemon and the desk",
                      format));
}

void ledger_close(struct ledger *ledger)
{
    database_disconnect(ledger);
    free(ledger->path);
    *ledger = (struct ledger){0};
}

void ledger_note_damage(struct ledger *ledger, const char *what)
{
    struct error error;
    error_set(&error, "can't use %s: %s", ledger->path, what);
    ledger->is_damaged |= !ledger->has_failed;
    database_fail(ledger, &error);
}

void ledger_check(struct ledger *ledger)
{
    sqlite3_stmt *rows = QUERY(ledger, "PRAGMA integrity_check(1)", NO_VALUES);
    if (database_next(ledger, rows) && !text_equal(column_text(rows, 0), "ok")) {
        ledger_note_damage(ledger, column_text(rows, 0));
    }
}

bool ledger_set_aside(const char *state, const char *path, const char *why, struct error *error)
{
    struct tree tree = tree_at(state);
    struct sync_set changes = {0};
    char *from = path_join(state, path);
    char *name = text_copy(path_name(path));
    int aside = tree_make(&tree, LEDGER_DAMAGED_FOLDER, &changes, error);
    bool good = sync_flush(&changes, error) && aside >= 0;
    for (int number = 2; good && !file_rename_new(AT_FDCWD, from, aside, name); number++) {
        good = errno == EEXIST || error_system(error, "can't set aside %s", from);
        free(name);
        name = text_format("%s~%d", path_name(path), number);
    }
    if (good) {
        log_warning("damaged", "%s/" LEDGER_DAMAGED_FOLDER "/%s is set aside: %s", state, name,
                    why);
    }
    free(name);
    free(from);
    tree_close(&tree);
    return good;
}

int64_t ledger_next_run(struct ledger *ledger)
{
    /* It is overwritten in place, which works on a full disk. The transaction is its lock. */
    char text[sizeof COUNTER_HEADING + 24] = "";
    char *path = path_join(ledger->roots[FOLDER_STATE], COUNTER_NAME);
    int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0660);
    bool good = fd >= 0 && pread(fd, text, sizeof text - 1, 0) >= 0;
    int64_t last = strtoll(text + sizeof COUNTER_HEADING - 1, NULL, 10) & INT32_MAX;
    int64_t indexed = RUN(ledger, "SELECT max(id) FROM records", NO_VALUES) >> RECORD_COUNT_BITS;
    int64_t run = 1 + (last > indexed ? last : indexed);
    int length = snprintf(text, sizeof text, COUNTER_HEADING "%010" PRId64 "\n", run);
    if (!good || !file_write(fd, text, (size_t)length) || fdatasync(fd) != 0) {
        struct error error;
        error_system(&error, "can't write %s", path);
        database_fail(ledger, &error);
    }
    file_close(&fd);
    free(path);
    return run;
}

void ledger_spare_disk(struct ledger *ledger, bool spares)
{
    database_run_script(ledger, spares ? "PRAGMA journal_mode = MEMORY; PRAGMA cache_spill = OFF"
                                       : "PRAGMA journal_mode = DELETE; PRAGMA cache_spill = ON");
}

bool ledger_scrub(struct ledger *ledger, struct error *error)
{
    /* secure_delete clears a row where it is, but not where it was before its page was split. */
    if (ledger->has_remains) {
        database_run_script(ledger, "VACUUM");
    }
    ledger->has_remains = ledger->has_failed;
    return database_end(ledger, error);
}
