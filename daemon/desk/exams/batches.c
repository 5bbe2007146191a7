#include "desk/exams/batches.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "desk/folders/inbox.h"
#include "grading/model/naming.h"
#include "lib/text.h"

#include "grading/model/decisions.h"
#include "grading/model/rubric.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    ENTERING_LIMIT = 60000 /* milliseconds for a file that has left the inbox to reach the ledger */
};

static bool is_rubric(const struct batch_file *file)
{
    return document_named(path_name(file->path)).kind == DOCUMENT_RUBRIC;
}

static bool is_in_inbox(const struct desk *desk, const struct batch_file *file)
{
    return tree_look(desk->roots[FOLDER_INBOX], file->path, &(struct stat){0});
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; (text = strchr(text, '\n')) != NULL; text++) {
        count++;
    }
    return count;
}

static void append(struct batches *batches, struct batch_file file)
{
    batches->items = memory_extend(batches->items, batches->count, sizeof file);
    batches->items[batches->count++] = file;
}

static void release(struct batch_file *file)
{
    free(file->path);
    buffer_free(&file->text);
}

static bool note_file(const struct tree_item *item, void *context)
{
    struct batch_file file = {.row_count = NAMING_DESK_ROWS};
    int fd = document_named(item->name).is_from_desk
                 ? file_open_regular(item->folder_fd, item->name, &(struct stat){0})
                 : -1;
    if (fd >= 0 && file_read(fd, PLAINTEXT_SIZE_LIMIT, &file.text)) {
        file.path = path_join(item->folder, item->name);
        append(context, file);
    } else {
        release(&file);
    }
    file_close(&fd);
    return false;
}

static int compare_times(const void *one, const void *other)
{
    return strcmp(strrchr(((const struct batch_file *)one)->path, '-'),
                  strrchr(((const struct batch_file *)other)->path, '-'));
}

void batches_find(struct batches *batches, const struct desk *desk, const char *folder)
{
    struct error ignored; /* they show once the daemon has them */
    tree_walk(desk->roots[FOLDER_INBOX], folder, note_file, batches, &ignored);
    if (batches->count > 0) {
        qsort(batches->items, batches->count, sizeof *batches->items, compare_times);
    }
}

/* Takes the text over. Its name has the time, by which the daemon orders files of one mtime. */
static bool start_file(struct batches *batches, const struct desk *desk, const char *folder,
                       const char *stem, struct buffer text, struct error *error)
{
    struct batch_file file = {text_format("%s/%s" DOCUMENT_FROM_DESK "%" PRId64 ".csv", folder,
                                          stem, clock_calendar() / 1000),
                              text, .row_count = count_lines(text.data) - 1};
    if (!inbox_drop(desk, file.path, bytes_in(&file.text), false, error)) {
        release(&file);
        return false;
    }
    append(batches, file);
    return true;
}

/* The last file, if the daemon has yet to take the corrections before it; or NULL. */
static struct batch_file *find_waiting(struct batches *batches, const struct desk *desk)
{
    if (batches->count < 2) {
        return NULL;
    }
    struct batch_file *last = &batches->items[batches->count - 1];
    return !is_rubric(last) && is_in_inbox(desk, last - 1) ? last : NULL;
}

bool batches_add_rows(struct batches *batches, const struct desk *desk, const char *folder,
                      const char *rows, struct error *error)
{
    struct batch_file *waiting = find_waiting(batches, desk);
    size_t count = count_lines(rows);
    if (waiting != NULL && waiting->row_count + count <= NAMING_DESK_ROWS) {
        size_t length = waiting->text.length;
        buffer_append_text(&waiting->text, rows);
        if (inbox_drop(desk, waiting->path, bytes_in(&waiting->text), true, error)) {
            waiting->row_count += count;
            return true;
        }
        buffer_resize(&waiting->text, length);
    }
    struct buffer text = {0};
    buffer_printf(&text, BATCH_HEADER "%s", rows);
    return start_file(batches, desk, folder, "corrections", text, error);
}

bool batches_add_rubric(struct batches *batches, const struct desk *desk, const char *folder,
                        const char *text, struct error *error)
{
    struct buffer copy = {0};
    buffer_append_text(&copy, text);
    return start_file(batches, desk, folder, "rubric", copy, error);
}

static bool is_entered(const struct batch_file *file, const struct loading *loading)
{
    const char *name = path_name(file->path);
    bool found = false;
    for (size_t i = loading->entries.count; !found && i-- > 0;) {
        found = text_equal(loading->entries.items[i].label.dropped_name, name);
    }
    return found;
}

void batches_settle(struct batches *batches, const struct desk *desk, const struct loading *loading)
{
    size_t kept = 0;
    for (size_t i = 0; i < batches->count; i++) {
        struct batch_file *file = &batches->items[i];
        if (file->missed_since == 0 && !is_in_inbox(desk, file)) {
            file->missed_since = clock_now();
        }
        if (is_entered(file, loading) ||
            (file->missed_since != 0 && clock_now() - file->missed_since > ENTERING_LIMIT)) {
            release(file);
        } else {
            batches->items[kept++] = *file;
        }
    }
    batches->count = kept;
}

struct batches batches_copy(const struct batches *batches, struct arena *arena)
{
    struct batches copy = {ARENA_NEW(arena, struct batch_file, batches->count), batches->count};
    for (size_t i = 0; i < batches->count; i++) {
        const struct batch_file *file = &batches->items[i];
        copy.items[i] =
            (struct batch_file){arena_copy_text(arena, file->path),
                                .text = {arena_copy_text(arena, buffer_text(&file->text)),
                                         .length = file->text.length}};
    }
    return copy;
}

static void dismiss_held(struct exam *exam, const struct decision *decision)
{
    for (size_t i = 0; decision->kind == DECIDE_IGNORE && i < exam->held_count; i++) {
        if (exam->held[i].id == decision->page.file) {
            ((struct held_file *)exam->held)[i].is_settled = !decision->is_undoing;
        }
    }
}

void batches_apply(const struct batches *batches, struct loading *loading)
{
    struct exam *exam = &loading->exam;
    struct arena *arena = &loading->arena;
    for (size_t i = 0; i < batches->count; i++) {
        const struct batch_file *file = &batches->items[i];
        struct rubric rubric;
        struct error refused;
        if (is_rubric(file)) {
            if (rubric_read(file->text.data, file->text.length, arena, &rubric, &refused)) {
                exam->rubric = rubric_replace(exam->rubric, rubric, arena);
            }
            continue;
        }
        struct contents made = naming_resolve_each(exam, "", bytes_in(&file->text), arena);
        for (size_t j = 0; j < made.decision_count; j++) {
            made.decisions[j].file = path_name(file->path);
            made.decisions[j].time = clock_calendar();
            dismiss_held(exam, &made.decisions[j]);
        }
        *exam = decisions_append(exam, made.decisions, made.decision_count, arena);
    }
}

void batches_free(struct batches *batches)
{
    for (size_t i = 0; i < batches->count; i++) {
        release(&batches->items[i]);
    }
    free(batches->items);
}
