#include "grading/pages.h"

#include "base/path.h"
#include "grading/shelf.h"
#include "lib/text.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAGES_FOLDER "students"
#define PAGE_ENDING ".html"

enum {
    STEM_LIMIT = 180,     /* bytes, which leaves room for a hash, the ending and a staged prefix */
    WHOLESALE_PAGES = 64, /* from this many on, one syncfs is quicker than an fsync for each */
    UNSURE_WHOSE = CONCERN_UNREADABLE | CONCERN_STUDENT_DOUBT | CONCERN_NO_STUDENT |
                   CONCERN_UNKNOWN_STUDENT | CONCERN_RIVAL
};

struct sweep {
    struct shelf *shelf;
    struct directory current; /* the names of the pages that belong */
    struct error *error;
    bool good;
    bool has_removed;
};

/* The folder may hold results too, or be an exam. Only a page has one dot, and isn't a report. */
static bool is_page(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot != NULL && text_equal(dot, PAGE_ENDING) && !text_equal(name, "report" PAGE_ENDING);
}

/* Different students get different names, which any filesystem takes. */
static const char *page_name(const char *student, struct arena *arena)
{
    struct buffer stem = {0};
    const unsigned char *next = (const unsigned char *)student;
    bool escapes_all = text_equal(student, "report");
    for (; *next != '\0' && (stem.length < STEM_LIMIT || (*next & 0xC0) == 0x80); next++) {
        bool is_safe = isalnum(*next) || *next >= 0x80 || strchr("-_~ ()#", *next) != NULL;
        buffer_printf(&stem, is_safe && !escapes_all ? "%c" : "%%%02X", *next);
    }
    if (*next != '\0') {
        buffer_printf(&stem, "+%016" PRIx64, text_hash(student, strlen(student)));
    }
    const char *name = arena_format(arena, "%s" PAGE_ENDING, buffer_text(&stem));
    buffer_free(&stem);
    return name;
}

static bool stage_page(struct shelf *shelf, const struct grades *grades, const struct row *row,
                       const char *name, struct error *error)
{
    int fd = shelf_stage(shelf, name, error);
    if (fd < 0) {
        return false;
    }
    bool good = output_hand_back(grades, row, fd, error);
    if (good && !shelf_has_same(shelf, name, fd)) {
        shelf_keep(shelf, name, fd);
    } else {
        shelf_drop(shelf, name, fd);
    }
    return good || error_prefix(error, "%s/%s", shelf->path, name);
}

static bool remove_if_stale(const struct tree_item *item, void *context)
{
    struct sweep *sweep = context;
    const char *staged_for = shelf_staged_for(item->name);
    const char *name = staged_for != NULL ? staged_for : item->name;
    if (sweep->good && is_page(name) && directory_find_exactly(&sweep->current, name) == NULL) {
        sweep->good = shelf_remove(sweep->shelf, name, sweep->error);
        sweep->has_removed = true;
    }
    return false;
}

bool pages_publish(struct loading *loading, const struct grades *grades, const char *outbox,
                   const char *folder, struct error *error)
{
    bool is_wanted = grades != NULL && grades->exam->settings.hand_back != HAND_BACK_NONE;
    char *path = path_join(folder, PAGES_FOLDER);
    struct shelf shelf;
    struct sweep sweep = {&shelf, {.arena = &loading->arena}, error, true, false};
    bool good = shelf_open(&shelf, outbox, path, is_wanted, error);
    shelf.changes.wholesale = is_wanted && grades->row_count >= WHOLESALE_PAGES;
    for (size_t i = 0; good && is_wanted && i < grades->row_count; i++) {
        const struct row *row = &grades->rows[i];
        if (row->sheet != NULL && row->sheet->rejection == NULL && row->student[0] != '\0' &&
            (row->concerns & UNSURE_WHOSE) == 0) {
            const char *name = page_name(row->student, &loading->arena);
            directory_add(&sweep.current, name, NULL);
            good = stage_page(&shelf, grades, row, name, error);
        }
    }
    if (good && shelf.fd >= 0) {
        good = loading_is_whole(loading, error) &&
               tree_walk(outbox, path, remove_if_stale, &sweep, error) && sweep.good &&
               shelf_commit(&shelf, error);
    }
    bool was_emptied = good && !is_wanted && shelf.fd >= 0 && sweep.has_removed;
    if (was_emptied && tree_enter(&shelf.tree, folder, error) >= 0) {
        unlinkat(shelf.tree.fd, PAGES_FOLDER, AT_REMOVEDIR); /* unless it holds something else */
    }
    shelf_close(&shelf);
    directory_close(&sweep.current);
    free(path);
    return good;
}
