/* The class's figures by section and by topic. */
#include "grading/scoring/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SECTION_LIMIT = 200 /* a column with more values names no sections */
};

/* A topic's points in each section, and last in all. */
struct sums {
    double *earned;
    double *possible;
};

/* With none on the roster, the sub-folders that the sheets came in are sections, if there are two.
 */
static void assign_sections(struct grades *grades, struct arena *arena)
{
    const char *first = NULL;
    bool has_folders = false;
    for (struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        const char *slash = row->marked != NULL ? strchr(row->sheet->file, '/') : NULL;
        row->section = slash != NULL
                           ? arena_copy(arena, row->sheet->file, (size_t)(slash - row->sheet->file))
                           : "";
        first = first == NULL && slash != NULL ? row->section : first;
        has_folders |= slash != NULL && strcmp(first, row->section) != 0;
    }
    for (struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        const char *listed = row->enrolled != NULL ? row->enrolled->section : NULL;
        row->section = listed != NULL ? listed : has_folders ? row->section : "";
    }
}

static int compare_sections(const void *one, const void *other)
{
    return strverscmp(((const struct section_summary *)one)->name,
                      ((const struct section_summary *)other)->name);
}

static struct section_summary *find_section(const struct grades *grades, const char *name)
{
    return bsearch(&(struct section_summary){.name = name}, grades->sections, grades->section_count,
                   sizeof *grades->sections, compare_sections);
}

static bool is_in_section(const struct row *row, const void *name)
{
    return strcmp(row->section, name) == 0;
}

static void list_sections(struct grades *grades, struct arena *arena)
{
    grades->sections = ARENA_NEW(arena, struct section_summary, SECTION_LIMIT + 1);
    for (const struct row *row = grades->rows;
         row < grades->rows + grades->row_count && grades->section_count <= SECTION_LIMIT; row++) {
        if (row_counts(row) && *row->section != '\0' &&
            find_section(grades, row->section) == NULL) {
            grades->sections[grades->section_count++].name = row->section;
            qsort(grades->sections, grades->section_count, sizeof *grades->sections,
                  compare_sections);
        }
    }
    if (grades->section_count < 2 || grades->section_count > SECTION_LIMIT) {
        grades->section_count = 0;
    }
    for (size_t i = 0; i < grades->section_count; i++) {
        grades->sections[i].summary =
            analysis_summarise(grades, is_in_section, grades->sections[i].name, arena);
    }
}

static void add_row(const struct grades *grades, const struct row *row, struct sums *const *sums)
{
    const struct section_summary *section = find_section(grades, row->section);
    for (size_t i = 0; i < row->key->count; i++) {
        const struct key_question *question = &row->key->questions[i];
        if (sums[i] == NULL || row->key_places[i] == NO_QUESTION ||
            (question->traits.kind == QUESTION_WRITTEN && !written_is_marked(&row->written[i]))) {
            continue;
        }
        size_t places[] = {grades->section_count,
                           section != NULL ? (size_t)(section - grades->sections) : 0};
        for (size_t j = 0; j < 1U + (section != NULL); j++) {
            sums[i]->earned[places[j]] +=
                credit_for(question, row->marked[row->key_places[i]]).points;
            sums[i]->possible[places[j]] += credit_limit(question);
        }
    }
}

static struct sums *sums_for(struct grades *grades, struct directory *topics, const char *name)
{
    struct arena *arena = topics->arena;
    if (directory_find(topics, name) == NULL) {
        struct sums *sums = ARENA_NEW(arena, struct sums, 1);
        *sums = (struct sums){ARENA_NEW(arena, double, grades->section_count + 1),
                              ARENA_NEW(arena, double, grades->section_count + 1)};
        directory_add(topics, name, sums);
        grades->topics =
            arena_extend(arena, grades->topics, grades->topic_count, sizeof *grades->topics);
        grades->topics[grades->topic_count++] = (struct topic){name, sums->earned};
    }
    return directory_find(topics, name)->item;
}

void breakdown_add(struct grades *grades, struct arena *arena)
{
    assign_sections(grades, arena);
    list_sections(grades, arena);
    struct directory topics = {.arena = arena};
    for (size_t i = 0; i < grades->analysis_count; i++) {
        const struct key_version *key = grades->analyses[i].key;
        struct sums **sums = ARENA_NEW(arena, struct sums *, key->count);
        for (size_t j = 0; j < key->count; j++) {
            const char *topic = key->questions[j].traits.topic;
            sums[j] = topic != NULL ? sums_for(grades, &topics, topic) : NULL;
        }
        for (size_t j = 0; grades->topic_count > 0 && j < grades->row_count; j++) {
            if (grades->rows[j].key == key && row_counts(&grades->rows[j])) {
                add_row(grades, &grades->rows[j], sums);
            }
        }
    }
    for (size_t i = 0; i < grades->topic_count; i++) {
        const struct sums *sums = directory_find(&topics, grades->topics[i].name)->item;
        for (size_t j = 0; j <= grades->section_count; j++) {
            grades->topics[i].shares[j] =
                sums->possible[j] > 0 ? sums->earned[j] / sums->possible[j] : NAN;
        }
    }
    directory_close(&topics);
}
