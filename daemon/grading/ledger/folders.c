#include "grading/ledger/folders.h"

#include "base/clock.h"
#include "base/document.h"
#include "lib/text.h"

#include <string.h>

const char *folder_above(const char *folder, const char *queue, struct arena *arena)
{
    if (folder[0] == '\0' || text_equal(folder, queue)) {
        return NULL;
    }
    const char *slash = strrchr(folder, '/');
    return arena_copy(arena, folder, slash != NULL ? (size_t)(slash - folder) : 0);
}

const char *folder_queue(struct ledger *ledger, const char *folder, struct arena *arena)
{
    sqlite3_stmt *rows =
        QUERY(ledger, "SELECT queue FROM folders WHERE path = ?1", value_text(folder));
    return database_next(ledger, rows) ? column_copy(rows, 0, arena).data : "";
}

static bool has_key(struct ledger *ledger, const char *folder)
{
    return RUN(ledger,
               "SELECT 1 FROM entries INDEXED BY entries_by_kind"
               " WHERE folder = ?1 AND kind IN (?2, ?3) AND answered",
               value_text(folder), value_number(DOCUMENT_TYPED_KEY),
               value_number(DOCUMENT_SCANNED_KEY)) != 0;
}

const char *folder_exam(struct ledger *ledger, const char *folder, const char *queue,
                        struct arena *arena)
{
    /* A pinned key is every folder's own. */
    if (RUN(ledger, "SELECT key IS NOT NULL FROM pins WHERE queue = ?1", value_text(queue))) {
        return folder;
    }
    for (const char *each = folder; each[0] != '\0' && !text_equal(each, queue);
         each = folder_above(each, queue, arena)) {
        if (has_key(ledger, each)) {
            return each;
        }
    }
    return folder;
}

static void mark(struct ledger *ledger, const char *folder, const char *queue)
{
    RUN(ledger,
        "INSERT INTO folders(path, queue) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET changes = changes + 1, queue = ?2",
        value_text(folder), value_text(queue));
}

void folder_touch(struct ledger *ledger, const char *folder, const char *queue)
{
    struct arena arena = {0};
    /* In a queue with tests, the folders are students, and the one gradebook is the queue's. */
    bool has_tests =
        RUN(ledger, "SELECT tests IS NOT NULL FROM pins WHERE queue = ?1", value_text(queue));
    mark(ledger, folder, queue);
    mark(ledger, has_tests ? queue : folder_exam(ledger, folder, queue, &arena), queue);
    arena_free(&arena);
}

void folder_touch_all(struct ledger *ledger, const char *folder, const char *queue)
{
    folder_touch(ledger, folder, queue);
    RUN(ledger, "UPDATE folders SET changes = changes + 1 WHERE ?1 = '' OR " AT_OR_BELOW("path"),
        value_text(folder));
}

struct pins folder_pins(struct ledger *ledger, const char *queue, struct arena *arena,
                        int64_t *roster_seen)
{
    sqlite3_stmt *rows =
        QUERY(ledger, "SELECT key_name, key, roster, tests, roster_seen FROM pins WHERE queue = ?1",
              value_text(queue));
    if (!database_next(ledger, rows)) {
        *roster_seen = 0;
        return (struct pins){.queue = queue};
    }
    *roster_seen = column_number(rows, 4);
    return (struct pins){queue, column_copy(rows, 0, arena).data, column_copy(rows, 1, arena),
                         column_copy(rows, 2, arena), column_copy(rows, 3, arena)};
}

bool ledger_pin(struct ledger *ledger, const struct pins *pins, size_t count, struct error *error)
{
    database_begin_writing(ledger);
    for (size_t i = 0; i < count; i++) {
        bool differs =
            RUN(ledger,
                "INSERT INTO pins VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE"
                " SET key_name = ?2, key = ?3, roster = ?4, tests = ?5,"
                " roster_seen = iif(roster IS ?4, roster_seen, ?6)"
                " WHERE (key_name, key, roster, tests) IS NOT (?2, ?3, ?4, ?5) RETURNING 1",
                value_text(pins[i].queue), value_text(pins[i].key_name), value_bytes(pins[i].key),
                value_bytes(pins[i].roster), value_bytes(pins[i].tests),
                value_number(clock_next_moment(0)));
        if (differs) {
            RUN(ledger, "UPDATE folders SET changes = changes + 1 WHERE queue = ?1",
                value_text(pins[i].queue));
        }
    }
    return database_end(ledger, error);
}

bool ledger_list_changes(struct ledger *ledger, struct arena *arena, struct changes *changes,
                         struct error *error)
{
    database_begin_reading(ledger);
    size_t most =
        (size_t)RUN(ledger, "SELECT count(*) FROM folders WHERE changes > settled", NO_VALUES);
    *changes = (struct changes){ARENA_NEW(arena, struct change, most), 0};
    sqlite3_stmt *rows = QUERY(ledger,
                               "SELECT path, changes FROM folders WHERE changes > settled"
                               " ORDER BY (SELECT sum(pages) FROM entries WHERE folder = path)",
                               NO_VALUES);
    while (changes->count < most && database_next(ledger, rows)) {
        changes->items[changes->count++] =
            (struct change){column_copy(rows, 0, arena).data, column_number(rows, 1)};
    }
    return database_end(ledger, error);
}

bool ledger_settle_change(struct ledger *ledger, const struct change *change, struct error *error)
{
    /* If a power cut undoes this, the same grades are written again, so it needs no sync. */
    database_run_script(ledger, "PRAGMA synchronous = NORMAL");
    RUN(ledger, "UPDATE folders SET settled = ?2 WHERE path = ?1", value_text(change->folder),
        value_number(change->serial));
    bool good = database_end(ledger, error);
    database_run_script(ledger, "PRAGMA synchronous = FULL");
    return database_end(ledger, error) && good;
}
