#include "grading/ledger/packing.h"

#include <string.h>

const char *unpack_text(struct bytes *rest)
{
    const char *text = rest->data;
    size_t length = strlen(text);
    length += length < rest->length;
    *rest = (struct bytes){text + length, rest->length - length};
    return text;
}

static unsigned char unpack_byte(struct bytes *rest)
{
    if (rest->length == 0) {
        return 0;
    }
    rest->length--;
    return (unsigned char)*rest->data++;
}

static struct bytes copy_of(struct bytes bytes, struct arena *arena)
{
    return (struct bytes){arena_copy(arena, bytes.data, bytes.length), bytes.length};
}

const struct form *unpack_form(struct bytes questions, struct arena *arena)
{
    questions = copy_of(questions, arena);
    size_t count = 0;
    for (struct bytes rest = questions; rest.length > 0; count++) {
        unpack_text(&rest);
        for (size_t options = unpack_byte(&rest); options > 0; options--) {
            unpack_text(&rest);
        }
    }
    struct form_question *items = ARENA_NEW(arena, struct form_question, count);
    for (size_t i = 0; i < count; i++) {
        items[i].id = unpack_text(&questions);
        items[i].option_count = unpack_byte(&questions);
        const char **labels = ARENA_NEW(arena, const char *, items[i].option_count);
        for (size_t option = 0; option < items[i].option_count; option++) {
            labels[option] = unpack_text(&questions);
        }
        items[i].labels = labels;
    }
    struct form *form = ARENA_NEW(arena, struct form, 1);
    *form = (struct form){items, count};
    return form;
}

static const char *copy_text(const char *text, struct arena *arena)
{
    return text[0] != '\0' ? arena_copy(arena, text, strlen(text)) : "";
}

void unpack_sheet(const struct packed_sheet *packed, const struct form *form, struct sheet *sheet,
                  struct arena *arena)
{
    sheet->page = (size_t)packed->page;
    if (packed->rejection != NULL) {
        sheet->rejection = copy_text(packed->rejection, arena);
        return;
    }
    struct bytes marks = copy_of(packed->marks, arena);
    const char **marked = ARENA_NEW(arena, const char *, form->count);
    bool *doubts = ARENA_NEW(arena, bool, form->count);
    for (size_t i = 0; i < form->count; i++) {
        doubts[i] = unpack_byte(&marks) == '?';
        marked[i] = unpack_text(&marks);
    }
    sheet->form = form;
    sheet->marked = marked;
    sheet->doubts = doubts;
    sheet->student = copy_text(packed->student, arena);
    sheet->version = copy_text(packed->version, arena);
    sheet->title = copy_text(packed->title, arena);
    sheet->student_doubt = (packed->flags & SHEET_STUDENT_DOUBT) != 0;
    sheet->version_doubt = (packed->flags & SHEET_VERSION_DOUBT) != 0;
    sheet->asks_for_student = (packed->flags & SHEET_ASKS_FOR_STUDENT) != 0;
}
