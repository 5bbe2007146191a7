/* An exam's decisions. One about a question follows its boxes when the scan is read again. */
#include "grading/model/loading.h"

#include "base/result.h"
#include "grading/import/boxes.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

struct following {
    struct loading *loading;
    struct directory
        reread; /* the latest entries of the files that have others, by their files' ids */
    struct directory
        sheets; /* struct boxes, by sheet_name; a reading that was opened is listed too */
    struct arena arena;
};

static const char *sheet_name(struct following *following, int64_t reading, int64_t part)
{
    return arena_format(&following->arena, "%" PRId64 "-%" PRId64, reading, part);
}

static void list_sheets(struct following *following, const struct record_entry *entry)
{
    struct arena *arena = &following->arena;
    struct record record;
    struct error missing;
    record_files_open(following->loading->ledger->roots[FOLDER_DONE],
                      record_files_path(entry->folder, entry->label.id, arena), &record, &missing);
    struct bytes json = record_find(&record, RESULT_SHEETS);
    struct boxes all = json.data != NULL ? boxes_read(json, arena) : (struct boxes){0};
    record_close(&record);
    struct boxes *sheet = NULL;
    for (size_t i = 0; i < all.count; i++) {
        if (sheet == NULL || all.items[i].part != sheet->items->part) {
            sheet = ARENA_NEW(arena, struct boxes, 1);
            sheet->items = &all.items[i];
            directory_add(&following->sheets,
                          sheet_name(following, entry->label.id, all.items[i].part), sheet);
        }
        sheet->count++;
    }
}

static struct boxes boxes_of(struct following *following, const struct record_entry *entry,
                             int64_t part)
{
    const char *whole = sheet_name(following, entry->label.id, WHOLE_FILE);
    if (directory_find_exactly(&following->sheets, whole) == NULL) {
        directory_add(&following->sheets, whole, ARENA_NEW(&following->arena, struct boxes, 1));
        list_sheets(following, entry);
    }
    const struct listing *found =
        directory_find_exactly(&following->sheets, sheet_name(following, entry->label.id, part));
    return found != NULL ? *(struct boxes *)found->item : (struct boxes){0};
}

static const struct box *find_same(struct boxes boxes, const struct box *old)
{
    for (const struct box *each = boxes.items; each < boxes.items + boxes.count; each++) {
        if (hypot(each->x - old->x, each->y - old->y) < fmax(each->reach, old->reach)) {
            return each;
        }
    }
    return NULL;
}

/* Returns false if its boxes are no longer one question's. */
static bool move(struct decision *decision, struct boxes before, struct boxes now,
                 struct arena *arena)
{
    char *value = arena_copy_text(arena, decision->value);
    const char *question = NULL;
    for (const struct box *old = before.items; old < before.items + before.count; old++) {
        if (strcasecmp(old->question, decision->question) != 0) {
            continue;
        }
        const struct box *same = find_same(now, old);
        for (size_t i = 0; !decision->is_undoing && value[i] != '\0'; i++) {
            if (toupper((unsigned char)decision->value[i]) == toupper((unsigned char)old->label)) {
                if (same == NULL || same->label == '\0') {
                    return false;
                }
                value[i] = same->label;
            }
        }
        if (same != NULL && question != NULL && !text_equal(question, same->question)) {
            return false;
        }
        question = same != NULL ? same->question : question;
    }
    decision->question = question != NULL ? arena_copy_text(arena, question) : NULL;
    decision->value = value;
    return question != NULL;
}

/* `made` is its record's id. Where either reading has no boxes, it goes by the question's id. */
static bool follow(struct following *following, struct decision *decision, int64_t made)
{
    const struct listing *listed =
        decision->kind == DECIDE_QUESTION
            ? directory_find_exactly(&following->reread, record_name(decision->page.file).text)
            : NULL;
    const struct record_entry *latest = listed != NULL ? listed->item : NULL;
    if (latest == NULL || latest->label.id < made) {
        return true;
    }
    struct entries readings = entries_of_file(following->loading->ledger, latest->folder,
                                              latest->label.file, &following->arena);
    size_t then = 0;
    while (then + 1 < readings.count && readings.items[then].label.id > made) {
        then++;
    }
    struct boxes before = readings.count > 0
                              ? boxes_of(following, &readings.items[then], decision->page.part)
                              : (struct boxes){0};
    struct boxes now = boxes_of(following, latest, decision->page.part);
    return before.count == 0 || now.count == 0 ||
           move(decision, before, now, &following->loading->arena);
}

void load_decisions(struct loading *loading)
{
    struct following following = {
        loading, {.arena = &following.arena}, {.arena = &following.arena}, {0}};
    struct record_entry *entries = loading->entries.items;
    for (struct record_entry *each = entries; each < entries + loading->entries.count; each++) {
        if (each->label.kind == DOCUMENT_SHEETS && each->label.id != each->label.file) {
            directory_add(&following.reread,
                          arena_copy_text(&following.arena, record_name(each->label.file).text),
                          each);
        }
    }
    struct buffer all = {0};
    for (const struct record_entry *each = entries; each < entries + loading->entries.count;
         each++) {
        struct contents file = each->label.kind == DOCUMENT_CORRECTIONS
                                   ? loading_contents(loading, each)
                                   : (struct contents){0};
        for (size_t i = 0; i < file.decision_count; i++) {
            file.decisions[i].file = each->label.name;
            file.decisions[i].time = each->label.filed;
            if (follow(&following, &file.decisions[i], each->label.id)) {
                buffer_append(&all, &file.decisions[i], sizeof *file.decisions);
            }
        }
    }
    loading->exam.decisions = (void *)arena_copy(&loading->arena, all.data, all.length);
    loading->exam.decision_count = all.length / sizeof(struct decision);
    buffer_free(&all);
    directory_close(&following.reread);
    directory_close(&following.sheets);
    arena_free(&following.arena);
}
