/* The plugin may have tampered with it. */
#include "grading/import/sheets.h"

#include "grading/import/json_cursor.h"
#include "lib/text.h"

#include <limits.h>
#include <stdlib.h>

#define SPARE_PREFIX "spare"

enum {
    SPARE_LIMIT = 16,           /* fields of one sheet; any more are passed over */
    SHEET_SIZE_LIMIT = 64 << 20 /* bytes of JSON: four kilobytes for each question it may have */
};

struct reader {
    struct json_cursor json;
    struct arena *arena;
    const struct form *last_form; /* which the next sheet is likely to share; or NULL */

    /* Of one sheet. */
    struct sheet *sheet;
    const char *start;
    size_t question_count;
    struct arena scratch;
    struct form_question questions[SHEET_QUESTION_LIMIT]; /* with their texts in `scratch` */
    const char *marked[SHEET_QUESTION_LIMIT];
    bool doubts[SHEET_QUESTION_LIMIT];
    size_t cancellations[SHEET_QUESTION_LIMIT];
    struct spare_field spares[SPARE_LIMIT];
    struct picture *pictures; /* in `scratch` */
};

/* Nearly every mark is a letter, and those take no memory. */
static const char LETTERS[][2] = {"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
                                  "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z"};

static const char *copy_text(const char *text, struct arena *arena)
{
    if (text[0] >= 'A' && text[0] <= 'Z' && text[1] == '\0') {
        return LETTERS[text[0] - 'A'];
    }
    return text[0] != '\0' ? arena_copy_text(arena, text) : "";
}

static const char *keep_text(struct reader *reader)
{
    return copy_text(json_cursor_text(&reader->json), reader->arena);
}

static void add_picture(struct reader *reader, const char *subject, const char *suffix)
{
    size_t *count = &reader->sheet->picture_count;
    reader->pictures =
        arena_extend(&reader->scratch, reader->pictures, *count, sizeof *reader->pictures);
    reader->pictures[(*count)++] = (struct picture){subject, suffix};
}

static size_t count_items(struct json_cursor *json)
{
    size_t count = 0;
    for (json_cursor_open(json, '['); json_cursor_item(json); count++) {
        json_cursor_skip(json);
    }
    return count;
}

static size_t read_labels(struct reader *reader, const char **labels)
{
    size_t count = 0;
    for (json_cursor_open(&reader->json, '['); json_cursor_item(&reader->json);) {
        const char *label = json_cursor_text(&reader->json);
        if (count < UCHAR_MAX) {
            labels[count++] = copy_text(label, &reader->scratch);
        }
    }
    return count;
}

static void *copy_array(const void *items, size_t count, size_t size, struct arena *arena)
{
    return arena_copy(arena, items, count * size);
}

static enum question_kind kind_named(const char *name)
{
    enum question_kind kind = QUESTION_WRITTEN;
    while (kind > QUESTION_CHOICE && !text_equal(name, QUESTION_KINDS[kind])) {
        kind--;
    }
    return kind;
}

static void read_question(struct reader *reader)
{
    struct json_cursor *json = &reader->json;
    size_t place = reader->question_count++;
    place = place < SHEET_QUESTION_LIMIT ? place : 0; /* the sheet will be rejected */
    struct form_question *question = &reader->questions[place];
    const char *labels[UCHAR_MAX];
    const char *crop = NULL;
    size_t box_count = 0;
    bool has_cancellation = false;
    *question = (struct form_question){.id = ""};
    reader->marked[place] = "";
    reader->doubts[place] = false;
    json_cursor_open(json, '{');
    for (const char *name = NULL; (name = json_cursor_member(json)) != NULL;) {
        if (text_equal(name, "id")) {
            question->id = copy_text(json_cursor_text(json), &reader->scratch);
        } else if (text_equal(name, "marked")) {
            reader->marked[place] = keep_text(reader);
        } else if (text_equal(name, "grey") || text_equal(name, "boxes")) {
            box_count = count_items(json);
        } else if (text_equal(name, "doubt")) {
            reader->doubts[place] = json_cursor_truth(json);
        } else if (text_equal(name, "cancellation")) {
            has_cancellation = json_cursor_truth(json);
        } else if (text_equal(name, "kind")) {
            question->kind = kind_named(json_cursor_text(json));
        } else if (text_equal(name, "labels")) {
            question->option_count = read_labels(reader, labels);
        } else if (text_equal(name, "crop")) {
            crop = keep_text(reader);
        } else {
            json_cursor_skip(json);
        }
    }
    /* Beyond Z the options have no agreed names, so they count as unknown. */
    for (bool has_none = question->option_count == 0 && box_count <= COUNT_OF(LETTERS);
         has_none && question->option_count < box_count; question->option_count++) {
        labels[question->option_count] = LETTERS[question->option_count];
    }
    question->labels = copy_array(labels, question->option_count, sizeof *labels, &reader->scratch);
    if (crop != NULL) {
        add_picture(reader, copy_text(question->id, reader->arena), crop);
    }
    if (has_cancellation && reader->question_count <= SHEET_QUESTION_LIMIT) {
        reader->cancellations[reader->sheet->cancellation_count++] = place;
    }
    json->has_failed |= json->next - reader->start > SHEET_SIZE_LIMIT;
}

static void read_fields(struct reader *reader)
{
    struct json_cursor *json = &reader->json;
    json_cursor_open(json, '{');
    for (const char *name = NULL; (name = json_cursor_member(json)) != NULL;) {
        if (text_equal(name, "title")) {
            reader->sheet->title = keep_text(reader);
        } else if (text_starts_with(name, SPARE_PREFIX) &&
                   reader->sheet->spare_count < SPARE_LIMIT) {
            struct spare_field *spare = &reader->spares[reader->sheet->spare_count++];
            *spare = (struct spare_field){.name = arena_copy_text(reader->arena, name)};
            spare->value = keep_text(reader);
        } else {
            json_cursor_skip(json);
        }
    }
}

static void read_doubts(struct reader *reader)
{
    for (json_cursor_open(&reader->json, '['); json_cursor_item(&reader->json);) {
        const char *name = json_cursor_text(&reader->json);
        reader->sheet->student_doubt |= text_equal(name, "student");
        reader->sheet->version_doubt |= text_equal(name, "version");
        reader->sheet->layout_doubt |= text_equal(name, "layout");
        for (size_t i = 0; i < reader->sheet->spare_count; i++) {
            reader->spares[i].doubt |= text_equal(name, reader->spares[i].name);
        }
    }
}

static void read_proposal(struct reader *reader)
{
    struct json_cursor *json = &reader->json;
    json_cursor_open(json, '{');
    for (const char *name = NULL; (name = json_cursor_member(json)) != NULL;) {
        if (text_equal(name, "form")) {
            reader->sheet->proposed_form = keep_text(reader);
        } else if (text_equal(name, "merit")) {
            reader->sheet->merit = (size_t)json_cursor_count(json);
        } else if (text_equal(name, "layout")) {
            add_picture(reader, PICTURE_OF_LAYOUT, keep_text(reader));
        } else {
            json_cursor_skip(json);
        }
    }
}

static void read_side(struct reader *reader)
{
    struct json_cursor *json = &reader->json;
    struct side side = {0};
    json_cursor_open(json, '{');
    for (const char *name = NULL; (name = json_cursor_member(json)) != NULL;) {
        if (text_equal(name, "copy")) {
            side.copy = keep_text(reader);
        } else if (text_equal(name, "number")) {
            side.number = (size_t)json_cursor_count(json);
        } else if (text_equal(name, "count")) {
            side.count = (size_t)json_cursor_count(json);
        } else {
            json_cursor_skip(json);
        }
    }
    json->has_failed |= side.number < 1 || side.number > side.count || side.count > SIDE_LIMIT;
    reader->sheet->side = side.count > 1 ? side : (struct side){0};
}

static void read_crops(struct reader *reader)
{
    struct json_cursor *json = &reader->json;
    json_cursor_open(json, '{');
    for (const char *name = NULL; (name = json_cursor_member(json)) != NULL;) {
        if (text_equal(name, "student")) {
            add_picture(reader, PICTURE_OF_STUDENT, keep_text(reader));
        } else if (text_equal(name, "version")) {
            add_picture(reader, PICTURE_OF_VERSION, keep_text(reader));
        } else if (text_starts_with(name, SPARE_PREFIX)) {
            name = arena_copy_text(reader->arena, name);
            add_picture(reader, name, keep_text(reader));
        } else {
            json_cursor_skip(json);
        }
    }
}

static void read_sheet_member(struct reader *reader, const char *name)
{
    struct json_cursor *json = &reader->json;
    if (text_equal(name, "page")) {
        reader->sheet->id.part = json_cursor_count(json);
    } else if (text_equal(name, "reason")) {
        reader->sheet->rejection = keep_text(reader);
    } else if (text_equal(name, "student")) {
        reader->sheet->student = keep_text(reader);
    } else if (text_equal(name, "version")) {
        reader->sheet->version = keep_text(reader);
    } else if (text_equal(name, "picture")) {
        add_picture(reader, PICTURE_OF_SHEET, keep_text(reader));
    } else if (text_equal(name, "layout")) {
        reader->sheet->is_guessed = text_equal(json_cursor_text(json), "guessed");
    } else if (text_equal(name, "proposal")) {
        read_proposal(reader);
    } else if (text_equal(name, "side")) {
        read_side(reader);
    } else if (text_equal(name, "fields")) {
        read_fields(reader);
    } else if (text_equal(name, "doubts")) {
        read_doubts(reader);
    } else if (text_equal(name, "crops")) {
        read_crops(reader);
    } else if (text_equal(name, "questions")) {
        for (json_cursor_open(json, '['); json_cursor_item(json);) {
            read_question(reader);
        }
    } else {
        json_cursor_skip(json);
    }
}

static bool are_alike(const struct form *one, const struct form *other)
{
    bool alike = one->count == other->count;
    for (size_t i = 0; alike && i < one->count; i++) {
        const struct form_question *a = &one->questions[i];
        const struct form_question *b = &other->questions[i];
        alike =
            text_equal(a->id, b->id) && a->option_count == b->option_count && a->kind == b->kind;
        for (size_t j = 0; alike && j < a->option_count; j++) {
            alike = text_equal(a->labels[j], b->labels[j]);
        }
    }
    return alike;
}

static void keep_responses(struct reader *reader)
{
    struct sheet *sheet = reader->sheet;
    struct arena *arena = reader->arena;
    size_t count = reader->question_count;
    struct form form = {reader->questions, count};
    if (reader->last_form == NULL || !are_alike(reader->last_form, &form)) {
        form.questions = copy_array(form.questions, count, sizeof *form.questions, arena);
        reader->last_form = copy_array(&form, 1, sizeof form, arena);
        arena_adopt(arena, &reader->scratch);
    }
    sheet->form = reader->last_form;
    sheet->marked = copy_array(reader->marked, count, sizeof *reader->marked, arena);
    sheet->doubts = copy_array(reader->doubts, count, sizeof *reader->doubts, arena);
    sheet->pictures =
        copy_array(reader->pictures, sheet->picture_count, sizeof(struct picture), arena);
    sheet->spares = copy_array(reader->spares, sheet->spare_count, sizeof *reader->spares, arena);
    sheet->cancellations =
        copy_array(reader->cancellations, sheet->cancellation_count, sizeof(size_t), arena);
    sheet->asks_for_student = sheet->student[0] != '\0' || sheet->student_doubt;
}

/* A rejected page is read as a sheet is, and has a reason. */
static void read_sheet(struct reader *reader, struct sheet *sheet)
{
    *sheet = (struct sheet){.student = "", .version = "", .title = ""};
    reader->sheet = sheet;
    reader->start = reader->json.next;
    reader->question_count = 0;
    json_cursor_open(&reader->json, '{');
    for (const char *name = NULL; (name = json_cursor_member(&reader->json)) != NULL;) {
        read_sheet_member(reader, name);
    }
    if (reader->question_count > SHEET_QUESTION_LIMIT) {
        sheet->rejection = arena_format(reader->arena, "it has %zu questions; up to %d are graded",
                                        reader->question_count, SHEET_QUESTION_LIMIT);
    }
    if (sheet->rejection == NULL) {
        keep_responses(reader);
    } else {
        *sheet = (struct sheet){.id = sheet->id, .rejection = sheet->rejection};
    }
    arena_free(&reader->scratch);
}

/* Until they are sorted, their place in the JSON stands in for their file. */
static int compare_pages(const void *one, const void *other)
{
    struct part_id a = ((const struct sheet *)one)->id;
    struct part_id b = ((const struct sheet *)other)->id;
    return a.part != b.part ? (a.part > b.part) - (a.part < b.part)
                            : (a.file > b.file) - (a.file < b.file);
}

bool sheets_read(struct bytes json, struct arena *arena, struct sheets *sheets)
{
    struct reader *reader = memory_new(1, sizeof *reader);
    reader->json = (struct json_cursor){.next = json.data, .end = json.data + json.length};
    reader->arena = arena;
    struct sheet *items = NULL;
    size_t count = 0;
    json_cursor_open(&reader->json, '{');
    for (const char *name = NULL; (name = json_cursor_member(&reader->json)) != NULL;) {
        if (!text_equal(name, "sheets") && !text_equal(name, "rejected")) {
            json_cursor_skip(&reader->json);
            continue;
        }
        for (json_cursor_open(&reader->json, '['); json_cursor_item(&reader->json); count++) {
            items = memory_extend(items, count, sizeof *items);
            read_sheet(reader, &items[count]);
            items[count].id.file = (int64_t)count;
        }
    }
    bool is_whole = json_cursor_close(&reader->json);
    sheets->count = is_whole ? count : 0;
    sheets->items = copy_array(items, sheets->count, sizeof *items, arena);
    qsort(sheets->items, sheets->count, sizeof *items, compare_pages);
    for (size_t i = 1; i < sheets->count; i++) {
        sheets->items[i].id.part =
            part_after(sheets->items[i - 1].id.part, sheets->items[i].id.part);
    }
    free(items);
    free(reader);
    return is_whole;
}
