#include "outside.h"

#include "decode/document.h"

#include <stdio.h>
#include <string.h>

bool outside_is_present(void)
{
    bool is_present = exists(OUTSIDE_SCANS);
    if (!is_present) {
        fprintf(stderr, "skipped: there is no %s\n", OUTSIDE_SCANS);
    }
    return is_present;
}

json_t *outside_labels(const char *folder)
{
    return parse_json(read_file(formatted(OUTSIDE_SCANS "%s/expected.json", folder)));
}

struct image outside_image(const char *scan, int least_side, struct arena *arena)
{
    struct error error;
    struct page page;
    struct document *document =
        document_open(load_bytes(formatted(OUTSIDE_SCANS "%s", scan), arena), &error);
    if (document == NULL || !document_decode(document, 0, least_side, arena, &page, &error)) {
        fail_with("%s: %s", scan, error.message);
    }
    document_close(document);
    return page.image;
}

static bool differs(const char *path, const char *name, const char *read, const char *label,
                    bool is_flagged, struct agreement *agreement)
{
    bool is_wrong = strcmp(read, label) != 0;
    if (is_wrong && !is_flagged) {
        print_error("%s: %s is \"%s\", but was read as \"%s\"\n", path, name, label, read);
        agreement->unflagged++;
    }
    return is_wrong;
}

void outside_compare(const char *scan, const char *path, const char *layout,
                     struct agreement *agreement)
{
    int folder_length = (int)(strrchr(scan, '/') - scan);
    json_t *label = json_object_get(outside_labels(formatted("%.*s", folder_length, scan)),
                                    scan + folder_length + 1);
    json_t *answers = json_object_get(label, "questions");
    json_t *sheet = solve_sheet(path, layout);
    size_t count = json_array_size(json_object_get(sheet, "questions"));
    if (count != json_object_size(answers)) {
        fail_with("%s has %zu questions, not %zu", path, json_object_size(answers), count);
    }
    for (size_t i = 0; i < count; i++) {
        json_t *question = item_of(sheet, "questions", i);
        const char *id = text_of(question, "id");
        agreement->questions++;
        agreement->flagged += is_doubted(question);
        agreement->wrong += differs(path, id, text_of(question, "marked"), text_of(answers, id),
                                    is_doubted(question), agreement);
    }
    if (json_object_get(label, "student") != NULL) {
        differs(path, "student", text_of(sheet, "student"), text_of(label, "student"),
                doubts_field(sheet, "student"), agreement);
    }
}

void expect_agreement(const struct agreement *agreement, size_t percent)
{
    assert_int_not_equal(agreement->questions, 0);
    assert_int_equal(agreement->unflagged, 0);
    assert_in_range(agreement->flagged, 0, agreement->questions * percent / 100);
}
