#include "grading/model/rubric.h"

#include "lib/directory.h"
#include <string.h>

static const double ROUNDING = 1e-6; /* points, by which a sum of tenths may be out */

const struct rubric_item *rubric_find(struct rubric rubric, const char *question, const char *name)
{
    for (size_t i = 0; i < rubric.count; i++) {
        if (strcasecmp(rubric.items[i].question, question) == 0 &&
            strcasecmp(rubric.items[i].name, name) == 0) {
            return &rubric.items[i];
        }
    }
    return NULL;
}

struct rubric rubric_replace(struct rubric older, struct rubric newer, struct arena *arena)
{
    struct rubric_item *items = ARENA_NEW(arena, struct rubric_item, older.count + newer.count);
    struct rubric both = {items, 0};
    struct directory questions = {.arena = arena};
    for (; both.count < newer.count; both.count++) {
        items[both.count] = newer.items[both.count];
        directory_add(&questions, items[both.count].question, NULL);
    }
    for (size_t i = 0; i < older.count; i++) {
        if (directory_find(&questions, older.items[i].question) == NULL) {
            items[both.count++] = older.items[i];
        }
    }
    directory_close(&questions);
    return both;
}

bool rubric_deducts(struct rubric rubric, const char *question)
{
    bool adds = false;
    for (size_t i = 0; i < rubric.count; i++) {
        adds |= rubric.items[i].points > 0 && strcasecmp(rubric.items[i].question, question) == 0;
    }
    return !adds;
}

static void add_item(struct written_mark *mark, struct rubric rubric, const char *name,
                     struct arena *arena)
{
    const struct rubric_item *item = rubric_find(rubric, mark->decision->question, name);
    if (item == NULL) {
        mark->flaw = arena_format(arena, "\"%.*s\" is neither points nor an item of its rubric",
                                  error_excerpt(name), name);
        return;
    }
    for (size_t i = 0; i < mark->item_count; i++) {
        mark->flaw = mark->items[i] == item ? arena_format(arena, "it has %s twice", item->name)
                                            : mark->flaw;
    }
    mark->items = arena_extend(arena, mark->items, mark->item_count, sizeof(struct rubric_item *));
    mark->items[mark->item_count++] = item;
    mark->points += item->points;
}

/* Spaces part items too, unless a name has them. */
static void add_items(struct written_mark *mark, struct rubric rubric, struct arena *arena)
{
    char *rest = arena_copy_text(arena, mark->decision->value);
    while (rest != NULL && mark->flaw == NULL) {
        char *part = plaintext_trim(strsep(&rest, RUBRIC_JOINERS), " ", " ");
        bool is_one = rubric_find(rubric, mark->decision->question, part) != NULL;
        while (part != NULL && mark->flaw == NULL) {
            const char *name = strsep(&part, is_one ? "" : " ");
            if (*name != '\0') {
                add_item(mark, rubric, name, arena);
            }
        }
    }
    mark->flaw = mark->flaw == NULL && mark->item_count == 0 ? "it names no item" : mark->flaw;
}

struct written_mark rubric_weigh(struct rubric rubric, const struct decision *decision, double most,
                                 struct arena *arena)
{
    struct written_mark mark = {.decision = decision};
    char *whole = arena_copy_text(arena, decision->value);
    const char *points = plaintext_trim(strsep(&whole, "/"), " ", " ");
    double out_of = most;
    if (!key_number(points, &mark.points)) {
        mark.points = rubric_deducts(rubric, decision->question) ? most : 0;
        add_items(&mark, rubric, arena);
    } else if (whole != NULL &&
               (!key_number(plaintext_trim(whole, " ", " "), &out_of) || out_of != most)) {
        mark.flaw = arena_format(arena, "it is out of %g; write the points alone", most);
    }
    if (mark.flaw == NULL && (mark.points < -ROUNDING || mark.points > most + ROUNDING)) {
        mark.flaw = arena_format(arena, "%g is outside its range of 0 to %g", mark.points, most);
    }
    return mark;
}
