#include "grading/scoring/papers.h"

#include <stdlib.h>
#include <string.h>

struct entry {
    const struct sheet *sheet;
    const char *student;
};

size_t form_find(const struct form *form, const char *id, size_t likely)
{
    for (size_t i = 0; i < form->count; i++) {
        size_t place = (likely + i) % form->count;
        if (strcasecmp(form->questions[place].id, id) == 0) {
            return place;
        }
    }
    return NO_QUESTION;
}

int marks_compare(const struct form *one_form, const char *const *one,
                  const struct form *other_form, const char *const *other)
{
    if (one_form->count != other_form->count) {
        return one_form->count < other_form->count ? -1 : 1;
    }
    int order = 0;
    for (size_t i = 0; order == 0 && i < one_form->count; i++) {
        order = strcmp(one[i], other[i]);
    }
    return order;
}

/* "scan.pdf#12" gives "scan#12". */
static const char *name_without_extension(const struct sheet *sheet, struct arena *arena)
{
    const char *slash = strrchr(sheet->file, '/');
    const char *dot = strrchr(slash != NULL ? slash + 1 : sheet->file, '.');
    size_t length = strlen(sheet->file);
    return arena_format(arena, "%.*s%s", (int)(dot != NULL ? (size_t)(dot - sheet->file) : length),
                        sheet->file, sheet->source + length);
}

static int compare_readings(const struct entry *one, const struct entry *other)
{
    const struct sheet *a = one->sheet;
    const struct sheet *b = other->sheet;
    int order = strcmp(one->student, other->student);
    if (order == 0 && (a->rejection != NULL || b->rejection != NULL)) {
        return (a > b) - (a < b);
    }
    order = order != 0 ? order : strcmp(a->version, b->version);
    order = order != 0 ? order : strcmp(a->title, b->title);
    return order != 0 ? order : marks_compare(a->form, a->marked, b->form, b->marked);
}

static int compare_entries(const void *one, const void *other)
{
    const struct entry *a = one;
    const struct entry *b = other;
    int order = compare_readings(a, b);
    return order != 0 ? order : (a->sheet > b->sheet) - (a->sheet < b->sheet);
}

struct papers papers_of(const struct exam *exam, struct arena *arena)
{
    size_t count = exam->sheet_count;
    struct entry *entries = ARENA_NEW(arena, struct entry, count);
    for (size_t i = 0; i < count; i++) {
        const struct sheet *sheet = &exam->sheets[i];
        entries[i] = (struct entry){sheet, ""};
        if (sheet->rejection == NULL) {
            entries[i].student =
                sheet->student[0] != '\0' ? sheet->student : name_without_extension(sheet, arena);
        }
    }
    qsort(entries, count, sizeof *entries, compare_entries);

    struct papers papers = {exam, ARENA_NEW(arena, struct paper, count), 0,
                            ARENA_NEW(arena, struct paper *, count), ARENA_NEW(arena, bool, count)};
    const struct sheet **scans = ARENA_NEW(arena, const struct sheet *, count);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_readings(&entries[i - 1], &entries[i]) != 0) {
            papers.items[papers.count++] =
                (struct paper){.scans = scans + i, .read_student = entries[i].student};
        }
        struct paper *paper = &papers.items[papers.count - 1];
        paper->scans[paper->scan_count++] = entries[i].sheet;
        papers.of_sheet[entries[i].sheet - exam->sheets] = paper;
    }
    return papers;
}

const struct sheet *paper_scan(const struct papers *papers, const struct paper *paper)
{
    for (size_t i = 0; i < paper->scan_count; i++) {
        if (!papers->is_ignored[paper->scans[i] - papers->exam->sheets]) {
            return paper->scans[i];
        }
    }
    return NULL;
}
