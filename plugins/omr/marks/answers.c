#include "marks/answers.h"

#include "base/order.h"
#include "marks/judge.h"
#include "marks/rings.h"

#include <stdlib.h>
#include <string.h>

struct group {
    const struct block *block;
    const char *name;
    size_t first_box;
    size_t rank;
};

/* The groups of one answer, which are neighbours once all are sorted by name. */
struct run {
    const struct group *groups;
    size_t count;
};

static int compare_places(const struct group *a, const struct group *b)
{
    return a->rank != b->rank ? ORDER_OF(a->rank, b->rank) : ORDER_OF(a->first_box, b->first_box);
}

static int compare_groups(const void *left, const void *right)
{
    const struct group *a = left;
    const struct group *b = right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : compare_places(a, b);
}

static int compare_runs(const void *left, const void *right)
{
    const struct run *a = left;
    const struct run *b = right;
    return compare_places(a->groups, b->groups);
}

static struct answer gather_boxes(struct run run, size_t *value_size, struct arena *arena)
{
    struct answer answer = {.name = run.groups[0].name, .group_count = run.count};
    for (size_t i = 0; i < run.count; i++) {
        answer.box_count += run.groups[i].block->option_count;
    }
    answer.boxes = ARENA_NEW(arena, size_t, answer.box_count);
    answer.labels = ARENA_NEW(arena, const char *, answer.box_count);
    *value_size = run.count + 1;
    size_t box = 0;
    for (size_t i = 0; i < run.count; i++) {
        const struct block *block = run.groups[i].block;
        for (size_t option = 0; option < block->option_count; option++, box++) {
            answer.boxes[box] = run.groups[i].first_box + option;
            answer.labels[box] = block->labels[option];
            *value_size += strlen(block->labels[option]);
        }
    }
    return answer;
}

/* A field of letters alone. A student number with a letter in it is still a number. */
static bool is_name(struct run run)
{
    for (size_t i = 0; i < run.count; i++) {
        const struct block *block = run.groups[i].block;
        if (block->role != ROLE_FIELD ||
            (block->labels[0][0] >= '0' && block->labels[0][0] <= '9')) {
            return false;
        }
    }
    return true;
}

/* Empty groups at the ends are dropped. Inside, one is a name's space or a number's doubt. */
static struct answer read_answer(struct run run, const struct mark *marks, struct arena *arena)
{
    size_t value_size = 0;
    struct answer answer = gather_boxes(run, &value_size, arena);
    char *value = arena_new(arena, value_size, 1);
    char *end = value;
    bool allows_spaces = is_name(run);
    bool after_gap = false;
    for (size_t i = 0; i < run.count; i++) {
        const struct block *block = run.groups[i].block;
        size_t filled = 0;
        for (size_t option = 0; option < block->option_count; option++) {
            const struct mark *mark = &marks[run.groups[i].first_box + option];
            answer.doubt |= mark->doubt;
            if (mark_is_filled(*mark)) {
                bool is_space = after_gap && allows_spaces;
                answer.doubt |= after_gap && !is_space;
                end = stpcpy(stpcpy(end, is_space ? " " : ""), block->labels[option]);
                after_gap = false;
                filled++;
            }
        }
        /* A lone box, such as a decimal point, is there to be left out. */
        after_gap |=
            filled == 0 && end > value && block->option_count > 1 && strcmp(value, "-") != 0;
        answer.doubt |= filled > 1 && (block->role == ROLE_FIELD || run.count > 1);
    }
    answer.value = value;
    return answer;
}

static struct answer *read_role(const struct reading *reading, enum block_role role, size_t *count,
                                struct arena *arena)
{
    const struct layout *layout = reading->placement.layout;
    struct group *groups = arena_raw(arena, reading->placement.box_count, sizeof *groups);
    size_t group_count = 0;
    size_t box = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t group = 0; group < block->group_count; group++, box += block->option_count) {
            if (block->role == role) {
                groups[group_count++] =
                    (struct group){block, block->names[group], box,
                                   block->ranks != NULL ? block->ranks[group] : SIZE_MAX};
            }
        }
    }
    qsort(groups, group_count, sizeof *groups, compare_groups);
    struct run *runs = ARENA_NEW(arena, struct run, group_count);
    *count = 0;
    for (size_t first = 0, end = 0; first < group_count; first = end) {
        while (end < group_count && strcmp(groups[end].name, groups[first].name) == 0) {
            end++;
        }
        runs[(*count)++] = (struct run){groups + first, end - first};
    }
    qsort(runs, *count, sizeof *runs, compare_runs);
    struct answer *answers = ARENA_NEW(arena, struct answer, *count);
    for (size_t i = 0; i < *count; i++) {
        answers[i] = read_answer(runs[i], reading->marks, arena);
    }
    return answers;
}

struct reading answers_read(const struct image *image, const struct placement *placement,
                            bool lacks_greys, struct arena *arena)
{
    struct reading reading = {.placement = *placement};
    if (placement->box_count == 0) {
        return reading;
    }
    struct measure *measures = measure_boxes(image, placement, arena);
    rings_measure(image, placement, measures, arena);
    reading.marks = judge_marks(placement->layout, measures, lacks_greys, arena);
    for (size_t box = 0; placement->is_unsure != NULL && box < placement->box_count; box++) {
        reading.marks[box].doubt |= placement->is_unsure[box];
        reading.marks[box].is_cancelled &= !placement->is_unsure[box];
    }
    reading.questions = read_role(&reading, ROLE_QUESTIONS, &reading.question_count, arena);
    reading.fields = read_role(&reading, ROLE_FIELD, &reading.field_count, arena);
    return reading;
}

void answers_set_field(struct reading *reading, const char *name, const char *value,
                       struct arena *arena)
{
    struct answer *fields = ARENA_NEW(arena, struct answer, reading->field_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < reading->field_count; i++) {
        if (strcmp(reading->fields[i].name, name) != 0) {
            fields[count++] = reading->fields[i];
        }
    }
    fields[count++] = (struct answer){.name = name, .value = value};
    reading->fields = fields;
    reading->field_count = count;
}
