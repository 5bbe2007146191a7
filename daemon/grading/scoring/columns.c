/* Chooses the gradebook's question columns. */
#include "grading/scoring/steps.h"

#include "lib/directory.h"

struct column {
    const char *id;
    bool is_shown;
    size_t place;
};

/* A form's questions among the columns. */
struct view {
    const struct form *form;
    struct column **columns; /* per question */
    size_t *places;          /* per column that is shown */
};

struct chooser {
    struct arena *arena;
    struct directory ids;
    struct column **columns; /* in order of their first mention */
    size_t column_count;
    struct view *views; /* with room for one per row */
    size_t view_count;
};

static struct column *column_for(struct chooser *chooser, const char *id)
{
    const struct listing *listing = directory_find(&chooser->ids, id);
    if (listing != NULL) {
        return listing->item;
    }
    struct column *column = ARENA_NEW(chooser->arena, struct column, 1);
    column->id = id;
    directory_add(&chooser->ids, id, column);
    chooser->columns = arena_extend(chooser->arena, chooser->columns, chooser->column_count,
                                    sizeof(struct column *));
    chooser->columns[chooser->column_count++] = column;
    return column;
}

static struct view *view_of(struct chooser *chooser, const struct form *form)
{
    for (size_t i = 0; i < chooser->view_count; i++) {
        if (chooser->views[i].form == form) {
            return &chooser->views[i];
        }
    }
    struct view *view = &chooser->views[chooser->view_count++];
    *view = (struct view){form, ARENA_NEW(chooser->arena, struct column *, form->count), NULL};
    for (size_t i = 0; i < form->count; i++) {
        view->columns[i] = column_for(chooser, form->questions[i].id);
    }
    return view;
}

static const size_t *places_in(struct view *view, size_t column_count, struct arena *arena)
{
    if (view->places == NULL) {
        view->places = ARENA_NEW(arena, size_t, column_count);
        for (size_t i = 0; i < column_count; i++) {
            view->places[i] = NO_QUESTION;
        }
        for (size_t i = 0; i < view->form->count; i++) {
            if (view->columns[i]->is_shown) {
                view->places[view->columns[i]->place] = i;
            }
        }
    }
    return view->places;
}

static void list_shown(const struct chooser *chooser, struct grades *grades)
{
    grades->columns = ARENA_NEW(chooser->arena, const char *, chooser->column_count);
    for (size_t i = 0; i < chooser->column_count; i++) {
        struct column *column = chooser->columns[i];
        if (column->is_shown) {
            column->place = grades->column_count++;
            grades->columns[column->place] = column->id;
        }
    }
}

void columns_choose(struct grades *grades, const struct keyring *keyring, struct arena *arena)
{
    struct chooser chooser = {.arena = arena, .ids.arena = arena};
    chooser.views = ARENA_NEW(arena, struct view, grades->row_count);
    const struct row *end = grades->rows + grades->row_count;
    for (const struct row *row = grades->rows; row < end; row++) {
        const struct view *view = row->marked != NULL ? view_of(&chooser, row->sheet->form) : NULL;
        for (size_t i = 0; view != NULL && i < view->form->count; i++) {
            view->columns[i]->is_shown |= keyring->count == 0 || row->marked[i][0] != '\0';
        }
    }
    for (size_t i = 0; i < keyring->count; i++) {
        for (size_t j = 0; j < keyring->versions[i]->count; j++) {
            column_for(&chooser, keyring->versions[i]->questions[j].id)->is_shown = true;
        }
    }
    list_shown(&chooser, grades);
    for (struct row *row = grades->rows; row < end; row++) {
        if (row->marked != NULL) {
            row->columns =
                places_in(view_of(&chooser, row->sheet->form), grades->column_count, arena);
        }
    }
    directory_close(&chooser.ids);
}
