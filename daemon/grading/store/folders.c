#include "grading/store/folders.h"

#include "base/tree.h"
#include "grading/store/entries.h"
#include "grading/store/layouts.h"
#include "lib/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

const char *folders_above(const char *folder, struct arena *arena)
{
    const char *slash = strrchr(folder, '/');
    return slash != NULL ? arena_copy(arena, folder, (size_t)(slash - folder)) : NULL;
}

const char *folders_queue(const char *folder, struct arena *arena)
{
    return arena_copy(arena, folder, strcspn(folder, "/"));
}

static bool has(struct ledger *ledger, const char *folder, enum document_kind kind)
{
    return RUN(ledger,
               "SELECT 1 FROM records AS own WHERE folder = ?1 AND kind = ?2 AND answered"
               " AND id = (SELECT max(id) FROM records WHERE (file, folder) = (own.file, ?1))",
               value_text(folder), value_number(kind)) != 0;
}

const char *folders_exam(struct ledger *ledger, const char *folder, struct arena *arena)
{
    const char *queue = folders_queue(folder, arena);
    if (has(ledger, queue, DOCUMENT_TESTS)) {
        return queue;
    }
    /* A pinned key is every folder's own. */
    const char *each = has(ledger, queue, DOCUMENT_PINNED_KEY) ? queue : folder;
    for (; !text_equal(each, queue); each = folders_above(each, arena)) {
        if (!text_equal(each, folder) && has(ledger, each, DOCUMENT_COURSE)) {
            break;
        }
        if (has(ledger, each, DOCUMENT_TYPED_KEY) || has(ledger, each, DOCUMENT_SCANNED_KEY)) {
            return each;
        }
    }
    return folder;
}

bool folders_takes_in_those_below(struct ledger *ledger, const char *exam)
{
    return strchr(exam, '/') != NULL || has(ledger, exam, DOCUMENT_TESTS);
}

void names_add(struct names *names, const char *name, struct arena *arena)
{
    names->items = arena_extend(arena, names->items, names->count, sizeof name);
    names->items[names->count++] = name;
}

struct names folders_collect(struct ledger *ledger, sqlite3_stmt *rows, struct arena *arena)
{
    struct names names = {0};
    while (database_next(ledger, rows)) {
        names_add(&names, arena_copy_text(arena, column_text(rows, 0)), arena);
    }
    return names;
}

#define FOLDERS_WHERE(condition)                                                                   \
    "SELECT folder FROM records WHERE " condition                                                  \
    " UNION SELECT folder FROM outputs WHERE " condition

struct names folders_list(struct ledger *ledger, const char *top, struct arena *arena)
{
    const char *sql =
        top[0] != '\0' ? FOLDERS_WHERE(AT_OR_BELOW("folder")) : FOLDERS_WHERE("?1 = ''");
    return folders_collect(
        ledger, database_query(ledger, sql, (struct value[]){value_text(top), NO_VALUES}), arena);
}

const char *folders_course_of(struct ledger *ledger, const char *folder, struct arena *arena)
{
    const struct record_entry *tests =
        entries_newest(ledger, folders_queue(folder, arena), DOCUMENT_TESTS, arena);
    return tests != NULL && *tests->label.test != '\0' ? tests->label.test : NULL;
}

struct names folders_list_with_tests(struct ledger *ledger, struct arena *arena)
{
    return folders_collect(ledger,
                           QUERY(ledger, "SELECT DISTINCT folder FROM records WHERE kind = ?1",
                                 value_number(DOCUMENT_TESTS)),
                           arena);
}

static void mark_courses_above(struct ledger *ledger, const char *folder, struct arena *arena)
{
    const char *other = folders_course_of(ledger, folder, arena);
    for (folder = other != NULL ? other : folders_above(folder, arena); folder != NULL;
         folder = folders_above(folder, arena)) {
        if (has(ledger, folder, DOCUMENT_COURSE)) {
            RUN(ledger,
                "INSERT INTO changes VALUES (?1, 1) ON CONFLICT DO UPDATE SET serial = serial + 1",
                value_text(folder));
        }
    }
}

static void mark(struct ledger *ledger, const char *folder, struct arena *arena)
{
    mark_courses_above(ledger, folder, arena);
    /* A folder that has joined another's exam has outputs to lose. */
    RUN(ledger,
        "INSERT INTO changes SELECT ?1, 1 UNION SELECT folder, 1 FROM outputs WHERE folder = ?2"
        " ON CONFLICT DO UPDATE SET serial = serial + 1",
        value_text(folders_exam(ledger, folder, arena)), value_text(folder));
}

void folders_touch(struct ledger *ledger, const char *folder, unsigned kinds)
{
    const unsigned local = KIND(DOCUMENT_SHEETS) | KIND(DOCUMENT_ANSWER) |
                           KIND(DOCUMENT_CORRECTIONS) | KIND(DOCUMENT_LAYOUT) |
                           KIND(DOCUMENT_WITHDRAWAL) | KIND(DOCUMENT_ARCHIVE) |
                           KIND(DOCUMENT_REFUSED) | KIND(DOCUMENT_RUBRIC) | KIND(DOCUMENT_PRINT) |
                           KIND(DOCUMENT_PAPER) | KIND(DOCUMENT_PROGRAM);
    struct arena arena = {0};
    struct names below =
        (kinds & ~local) != 0 ? folders_list(ledger, folder, &arena) : (struct names){0};
    mark(ledger, folder, &arena);
    for (size_t i = 0; i < below.count; i++) {
        mark(ledger, below.items[i], &arena);
    }
    arena_free(&arena);
}

#define SUM_OF_RECORDS "SELECT sum((id + checksum % 999983) % 1000000007) FROM records WHERE "

uint64_t folders_digest(struct ledger *ledger, const char *exam)
{
    struct arena arena = {0};
    struct buffer parts = {0};
    buffer_printf(&parts, "%" PRId64,
                  RUN(ledger, SUM_OF_RECORDS AT_OR_BELOW("folder"), value_text(exam)));
    for (const char *above = exam; (above = folders_above(above, &arena)) != NULL;) {
        buffer_printf(&parts, " %" PRId64,
                      RUN(ledger, SUM_OF_RECORDS "folder = ?1", value_text(above)));
    }
    sqlite3_stmt *rows =
        QUERY(ledger, "SELECT name || reason FROM waiting WHERE " AT_OR_BELOW("folder"),
              value_text(exam));
    while (database_next(ledger, rows)) {
        buffer_append_text(&parts, column_text(rows, 0));
    }
    uint64_t digest = text_hash(parts.data, parts.length);
    buffer_free(&parts);
    arena_free(&arena);
    return digest;
}

bool folders_has_changed(struct ledger *ledger, const char *exam)
{
    return RUN(ledger, "SELECT 1 FROM changes WHERE folder = ?1", value_text(exam)) != 0;
}

struct names folders_list_changed(struct ledger *ledger, struct arena *arena)
{
    return folders_collect(ledger,
                           QUERY(ledger,
                                 "SELECT folder FROM changes ORDER BY (SELECT sum(length(body))"
                                 " FROM records WHERE records.folder = changes.folder)",
                                 NO_VALUES),
                           arena);
}

static bool note_any(const struct tree_item *item, void *context)
{
    *(bool *)context |= item->name[0] != '.' && !text_equal(item->name, "lost+found");
    return false;
}

/* Whether done has anything in it. If not, it may be unmounted, and can't say what is gone. */
static bool done_is_there(const struct ledger *ledger)
{
    bool has_any = false;
    struct error unused;
    tree_walk(ledger->roots[FOLDER_DONE], "", note_any, &has_any, &unused);
    return has_any;
}

bool folders_is_deleted(const struct ledger *ledger, const char *folder)
{
    struct stat status;
    for (size_t i = FOLDER_OUTBOX; i <= FOLDER_FAILED; i++) {
        if (tree_look(ledger->roots[i], folder, &status) || errno != ENOENT) {
            return false;
        }
    }
    return done_is_there(ledger);
}

void folders_drop(struct ledger *ledger, const char *folder)
{
    struct arena arena = {0};
    mark_courses_above(ledger, folder, &arena);
    arena_free(&arena);
    RUN(ledger, "DELETE FROM outputs WHERE " AT_OR_BELOW("folder"), value_text(folder));
    RUN(ledger, "DELETE FROM changes WHERE " AT_OR_BELOW("folder"), value_text(folder));
    ledger->has_remains |=
        RUN(ledger, "DELETE FROM records WHERE " AT_OR_BELOW("folder") " RETURNING 1",
            value_text(folder)) != 0;
}

void folders_drop_deleted(struct ledger *ledger, const char *top)
{
    struct arena arena = {0};
    struct names folders = folders_list(ledger, top, &arena);
    for (size_t i = 0; i < folders.count; i++) {
        /* A part of an exam that is tidied away loses nobody their grade. */
        const char *folder = folders.items[i];
        if (text_equal(folders_exam(ledger, folder, &arena), folder) &&
            folders_is_deleted(ledger, folder)) {
            layouts_forget(ledger, folder, &arena);
            folders_drop(ledger, folder);
        }
    }
    arena_free(&arena);
}
