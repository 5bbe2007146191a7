/* The ledger's file and its format. */
#include "grading/ledger/database.h"

#include "base/file.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/parcel.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define OUTPUTS_LOCK "grades.lock"

enum {
    FORMAT_VERSION = 1,
    PRIVATE_MODE = 0660
};

/* Folders and names are bytes, as on disk. Times are nanoseconds since 1970. */
static const char SCHEMA[] =
    /* Every job that was entered, so that a parcel that outlives a crash isn't entered twice. */
    "CREATE TABLE jobs(id TEXT PRIMARY KEY) WITHOUT ROWID;"
    /* Its outputs are out of date while `changes` is above `settled`. */
    "CREATE TABLE folders(path TEXT PRIMARY KEY, queue TEXT NOT NULL,"
    " changes INTEGER NOT NULL DEFAULT 1, settled INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;"
    "CREATE TABLE pins(queue TEXT PRIMARY KEY, key_name TEXT, key BLOB, roster BLOB, tests BLOB,"
    " roster_seen INTEGER NOT NULL);"
    /* A file. `document` is what was typed, or the first line of a submission's result. */
    "CREATE TABLE entries(id INTEGER PRIMARY KEY, folder TEXT NOT NULL, name TEXT NOT NULL,"
    " dropped_name TEXT NOT NULL, kind INTEGER NOT NULL, seen INTEGER NOT NULL,"
    " modified INTEGER NOT NULL, answered INTEGER NOT NULL, pages INTEGER NOT NULL DEFAULT 0,"
    " document BLOB);"
    "CREATE INDEX entries_by_name ON entries(folder, name);"
    "CREATE INDEX entries_by_kind ON entries(folder, kind);"
    /* packing.h describes `questions`, `flags` and `marks`. */
    "CREATE TABLE forms(id INTEGER PRIMARY KEY, questions BLOB NOT NULL UNIQUE);"
    "CREATE TABLE sheets(id INTEGER PRIMARY KEY,"
    " entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, page INTEGER NOT NULL,"
    " rejection TEXT, form INTEGER, student TEXT, version TEXT, title TEXT, flags INTEGER,"
    " marks BLOB);"
    "CREATE INDEX sheets_by_entry ON sheets(entry, page);"
    "CREATE TABLE pictures(sheet INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,"
    " subject TEXT NOT NULL, suffix TEXT NOT NULL, data BLOB NOT NULL, UNIQUE(sheet, subject));"
    /* What was forgotten, and mustn't come back from a scan or a roster that others share. */
    "CREATE TABLE erased_pages(entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,"
    " page INTEGER NOT NULL, PRIMARY KEY(entry, page)) WITHOUT ROWID;"
    "CREATE TABLE erased_students(folder TEXT NOT NULL, hash INTEGER NOT NULL,"
    " time INTEGER NOT NULL);"
    "PRAGMA user_version = 1;";

static bool check_format(struct ledger *ledger, struct error *error)
{
    int64_t version = RUN(ledger, "PRAGMA user_version", NO_VALUES);
    if (version > FORMAT_VERSION) {
        return error_set(error,
                         "%s has format %" PRId64 ", and this graderd knows only format %d; "
                         "use the later release that wrote it",
                         ledger->path, version, FORMAT_VERSION);
    }
    /* Most of it is pictures, and each page costs two writes. Only a new ledger can be told. */
    RUN(ledger, "PRAGMA page_size = 16384", NO_VALUES);
    /* With a log, an inspection can enter parcels while a long regrade reads. */
    RUN(ledger, "PRAGMA journal_mode = WAL", NO_VALUES);
    RUN(ledger, "PRAGMA synchronous = FULL", NO_VALUES);
    RUN(ledger, "PRAGMA foreign_keys = ON", NO_VALUES);
    RUN(ledger, "PRAGMA secure_delete = ON", NO_VALUES);
    if (version < FORMAT_VERSION) {
        database_begin_writing(ledger);
        database_run_script(ledger, SCHEMA);
    }
    return database_end(ledger, error);
}

/* Returns a descriptor that holds the lock. */
static int take_lock(const char *state, const char *name, struct error *error)
{
    char *path = path_join(state, name);
    int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, PRIVATE_MODE);
    if (fd < 0 || flock(fd, LOCK_EX) != 0) {
        error_system(error, "can't lock %s", path);
        file_close(&fd);
    }
    free(path);
    return fd;
}

static bool open_database(struct ledger *ledger, struct error *error)
{
    /* SQLite would let everybody read it. It gives its other files the mode of this one. */
    int fd = open(ledger->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, PRIVATE_MODE);
    if (fd < 0) {
        return error_system(error, "can't open %s", ledger->path);
    }
    file_close(&fd);
    return database_connect(ledger, error) && check_format(ledger, error);
}

static bool may_exist(const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    bool is_absent = access(path, F_OK) != 0 && errno == ENOENT;
    free(path);
    return !is_absent;
}

bool ledger_is_in_use(const char *state)
{
    return may_exist(state, LEDGER_NAME) || may_exist(state, PARCEL_FOLDER);
}

struct ledger *ledger_open(const char *state, struct error *error)
{
    struct ledger *ledger = memory_new(1, sizeof *ledger);
    ledger->state = text_copy(state);
    ledger->path = path_join(state, LEDGER_NAME);
    ledger->lock = -1;
    /* One at a time, since SQLite doesn't wait when two turn on its log at once. */
    int opening = take_lock(state, LEDGER_NAME ".lock", error);
    bool is_open = opening >= 0 && open_database(ledger, error);
    file_close(&opening);
    if (!is_open) {
        ledger_close(ledger);
        return NULL;
    }
    return ledger;
}

bool ledger_lock_outputs(struct ledger *ledger, struct error *error)
{
    ledger->lock = take_lock(ledger->state, OUTPUTS_LOCK, error);
    return ledger->lock >= 0;
}

void ledger_close(struct ledger *ledger)
{
    database_disconnect(ledger);
    file_close(&ledger->lock);
    free(ledger->path);
    free(ledger->state);
    free(ledger);
}
