#include "grading/model/loading.h"

#include "base/path.h"
#include "grading/store/folders.h"
#include "lib/text.h"

#include "grading/model/rubric.h"
#include <stdlib.h>

const char *loading_name(struct loading *loading, const char *folder, const char *name)
{
    const char *below = path_below(loading->folder, folder);
    char *path = path_join(below != NULL ? below : "", name);
    const char *shown = files_name_for_people(path, &loading->arena);
    free(path);
    return shown;
}

struct contents loading_contents(struct loading *loading, const struct record_entry *entry)
{
    return entries_contents(loading->ledger, entry, &loading->forms, &loading->arena);
}

bool loading_includes(struct loading *loading, const char *folder)
{
    return text_equal(folders_exam(loading->ledger, folder, &loading->arena), loading->folder);
}

static void list_entries(struct loading *loading)
{
    bool is_alone = !folders_takes_in_those_below(loading->ledger, loading->folder);
    struct entries all =
        entries_list(loading->ledger, loading->folder, is_alone ? IN_FOLDER : IN_AND_BELOW,
                     ALL_KINDS, &loading->arena);
    const char *folder = loading->folder;
    bool is_member = true;
    loading->entries.items = all.items;
    for (size_t i = 0; i < all.count; i++) {
        if (!loading->has_tests && !text_equal(folder, all.items[i].folder)) {
            folder = all.items[i].folder;
            is_member = loading_includes(loading, folder);
        }
        all.items[loading->entries.count] = all.items[i];
        loading->entries.count += is_member;
    }
}

const struct record_entry *loading_nearest(struct loading *loading, enum document_kind kind)
{
    const struct record_entry *found = NULL;
    for (size_t i = 0; i < loading->entries.count; i++) {
        found = loading->entries.items[i].label.kind == kind ? &loading->entries.items[i] : found;
    }
    for (const char *above = folders_above(loading->folder, &loading->arena);
         found == NULL && above != NULL; above = folders_above(above, &loading->arena)) {
        found = entries_newest(loading->ledger, above, kind, &loading->arena);
    }
    return found;
}

static bool has_contents(struct loading *loading)
{
    /* A roster in a queue's or a course's own folder is there for the exams below. */
    bool is_top =
        folders_above(loading->folder, &loading->arena) == NULL || loading->course != NULL;
    bool has_any = loading->exam.sheet_count > 0 || loading->exam.contest != NULL ||
                   (loading->exam.tests != NULL && loading->exam.roster != NULL);
    for (size_t i = 0; loading->exam.tests == NULL && i < loading->entries.count; i++) {
        const struct record_label *label = &loading->entries.items[i].label;
        has_any |=
            label->reason == NULL &&
            (label->kind == DOCUMENT_TYPED_KEY || label->kind == DOCUMENT_SCANNED_KEY ||
             label->kind == DOCUMENT_CORRECTIONS || (label->kind == DOCUMENT_ROSTER && !is_top));
    }
    return has_any;
}

static void load_rubric(struct loading *loading)
{
    for (size_t i = 0; i < loading->entries.count; i++) {
        const struct record_entry *entry = &loading->entries.items[i];
        if (entry->label.kind == DOCUMENT_RUBRIC) {
            loading->exam.rubric = rubric_replace(
                loading->exam.rubric, loading_contents(loading, entry).rubric, &loading->arena);
        }
    }
}

void loading_begin(struct loading *loading, struct ledger *ledger, const char *folder)
{
    *loading = (struct loading){.exam = {.fetch_picture = load_pages_picture,
                                         .locate_picture = load_pages_address,
                                         .context = loading},
                                .ledger = ledger};
    struct arena *arena = &loading->arena;
    loading->folder = folders_exam(ledger, folder, arena);
    loading->exam.folder = files_name_for_people(loading->folder, arena);
    const struct record_entry *tests =
        entries_newest(ledger, loading->folder, DOCUMENT_TESTS, arena);
    loading->has_tests = tests != NULL;
    list_entries(loading);
    const struct record_entry *damaged = loading_nearest(loading, DOCUMENT_DAMAGED);
    if (damaged != NULL) {
        struct error error;
        error_set(&error, "%s; restore it from a backup, or delete it to go on without it",
                  damaged->label.reason != NULL ? damaged->label.reason : "a record is damaged");
        database_fail(ledger, &error);
    }
    const struct record_entry *settings = loading_nearest(loading, DOCUMENT_SETTINGS);
    if (settings != NULL) {
        loading->exam.settings = loading_contents(loading, settings).settings;
    }
    loading->course = entries_newest(ledger, loading->folder, DOCUMENT_COURSE, arena);
    load_decisions(loading);
    if (tests != NULL) {
        load_roster(loading);
        struct contents contents = load_programs_problems(ledger, tests, arena);
        if (contents.judging != 0) {
            load_programs(loading, &contents);
            load_held(loading);
        } else {
            load_pages_of_answers(loading, &contents);
        }
    } else {
        load_keys(loading);
        load_rubric(loading);
        load_pages(loading, load_pages_that_count);
        load_roster(loading);
        load_fields(loading);
        load_held(loading);
    }
    loading->has_contents = has_contents(loading);
}

void loading_end(struct loading *loading)
{
    for (size_t i = 0; i < LOADING_OPEN_RECORDS; i++) {
        record_close(&loading->pictures[i]);
    }
    arena_free(&loading->arena);
}
