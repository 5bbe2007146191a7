/* A key that is a filled sheet for each version. */
#include "grading/import/documents.h"

#include "lib/keys/key_draft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool add_marks(const struct sheet *sheet, const char *version, struct key_draft *draft,
                      struct error *error)
{
    size_t before = draft->count;
    for (size_t i = 0; i < sheet->form->count; i++) {
        const char *id = sheet->form->questions[i].id;
        if (sheet->doubts[i]) {
            return error_set(error,
                             "page %zu has a doubtful mark in %s; fill it in or rub it out "
                             "fully and scan it again, or type the key",
                             part_page(sheet->id.part), id);
        }
        struct key_row row = {.version = version,
                              .id = arena_copy(draft->arena, id, strlen(id)),
                              .answer.text = sheet->marked[i],
                              .is_verbatim = true,
                              .points = 1};
        snprintf(row.answer.name.text, sizeof row.answer.name.text, "page %zu",
                 part_page(sheet->id.part));
        if (sheet->marked[i][0] != '\0' && !key_draft_add(draft, row, error)) {
            return false;
        }
    }
    return draft->count > before ||
           error_set(error, "page %zu has no marks; fill in the right answers, or leave it out",
                     part_page(sheet->id.part));
}

static bool version_of(const struct sheet *sheet, size_t page_count, const struct key_draft *draft,
                       const char **version, struct error *error)
{
    const char *named = draft->named_version;
    const char *marked = cell_capitals(sheet->version, strlen(sheet->version), draft->arena);
    if (sheet->version_doubt && *named == '\0') {
        return error_set(error,
                         "page %zu has a doubtful version; mark it clearly and scan it again, or "
                         "put the version in the file's name, like key-B",
                         part_page(sheet->id.part));
    }
    if (!sheet->version_doubt && *named != '\0' && *marked != '\0' && strcmp(named, marked) != 0) {
        return error_set(error,
                         "page %zu is marked as version %s, but the file's name says %s; correct "
                         "one of them",
                         part_page(sheet->id.part), marked, named);
    }
    *version = *named != '\0' ? named : marked;
    return **version != '\0' || page_count == 1 ||
           error_set(error,
                     "page %zu has no version, though the key has several pages; mark each "
                     "page's version, or scan each into a file of its own, like key-B",
                     part_page(sheet->id.part));
}

static bool add_pages(const struct sheet *sheets, size_t count, struct key_draft *draft,
                      struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (sheets[i].rejection != NULL) {
            return error_set(
                error, "page %zu couldn't be read (%s); scan it again, or type the key",
                sheets[i].id.part > 0 ? part_page(sheets[i].id.part) : 1, sheets[i].rejection);
        }
    }
    const char **versions = ARENA_NEW(draft->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        if (!version_of(&sheets[i], count, draft, &versions[i], error)) {
            return false;
        }
        for (size_t j = 0; j < i; j++) {
            if (strcmp(versions[j], versions[i]) == 0) {
                return error_set(error, "pages %zu and %zu are both version %s; leave one out",
                                 part_page(sheets[j].id.part), part_page(sheets[i].id.part),
                                 versions[i]);
            }
        }
        if (!add_marks(&sheets[i], versions[i], draft, error)) {
            return false;
        }
    }
    return true;
}

bool key_from_sheets(const struct sheet *sheets, size_t count, const char *version,
                     struct arena *arena, struct key *key, struct error *error)
{
    if (count == 0 || count > KEY_VERSION_LIMIT) {
        return error_set(error,
                         "a scanned key needs 1 to %d sheets, one per version, and this has %zu",
                         KEY_VERSION_LIMIT, count);
    }
    struct key_draft draft = {.arena = arena,
                              .named_version = cell_capitals(version, strlen(version), arena)};
    bool good = add_pages(sheets, count, &draft, error) && key_draft_finish(&draft, key, error);
    free(draft.rows);
    return good;
}
