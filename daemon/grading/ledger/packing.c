/* From the JSON that workers/child/sheets.c writes, which a plugin may have tampered with. */
#include "grading/ledger/packing.h"

#include "grading/ledger/cursor.h"
#include "lib/text.h"

#include <limits.h>
#include <string.h>

enum {
    LETTER_COUNT = 26,
    PACKED_SIZE_LIMIT = 16 << 20 /* bytes of a sheet: a kilobyte for each question it may have */
};

struct packer {
    struct cursor json;
    struct packed_sheet sheet;
    size_t question_count;
    struct arena texts; /* the sheet's */
    struct buffer questions;
    struct buffer marks;
    struct buffer pictures;

    /* Of one question, whose members may come in any order. */
    struct buffer id;
    struct buffer marked;
    struct buffer labels;
    struct buffer crop;
};

static void pack_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text) + 1);
}

static const char *keep_text(struct packer *packer)
{
    const char *text = cursor_text(&packer->json);
    return arena_copy(&packer->texts, text, strlen(text));
}

static void replace_text(struct packer *packer, struct buffer *buffer)
{
    buffer_resize(buffer, 0);
    buffer_append_text(buffer, cursor_text(&packer->json));
}

static void pack_picture(struct packer *packer, const char *subject, const char *suffix)
{
    pack_text(&packer->pictures, subject);
    pack_text(&packer->pictures, suffix);
    packer->json.has_failed |= packer->pictures.length > PACKED_SIZE_LIMIT;
}

static size_t count_items(struct cursor *json)
{
    size_t count = 0;
    for (cursor_open(json, '['); cursor_item(json); count++) {
        cursor_skip(json);
    }
    return count;
}

static size_t read_labels(struct packer *packer)
{
    size_t count = 0;
    buffer_resize(&packer->labels, 0);
    for (cursor_open(&packer->json, '['); cursor_item(&packer->json);) {
        const char *label = cursor_text(&packer->json);
        if (count < UCHAR_MAX) {
            pack_text(&packer->labels, label);
            count++;
        }
    }
    return count;
}

static void pack_question(struct packer *packer, size_t label_count, size_t box_count, bool doubt)
{
    /* Beyond Z the options have no agreed names, so they count as unknown. */
    unsigned char count = (unsigned char)label_count;
    for (; label_count == 0 && box_count <= LETTER_COUNT && count < box_count; count++) {
        buffer_append(&packer->labels, (char[]){(char)('A' + count), '\0'}, 2);
    }
    pack_text(&packer->questions, buffer_text(&packer->id));
    buffer_append(&packer->questions, &count, 1);
    buffer_append(&packer->questions, buffer_text(&packer->labels), packer->labels.length);
    buffer_append(&packer->marks, doubt ? "?" : ".", 1);
    pack_text(&packer->marks, buffer_text(&packer->marked));
    if (packer->crop.length > 0) {
        pack_picture(packer, buffer_text(&packer->id), buffer_text(&packer->crop));
    }
    packer->json.has_failed |= packer->questions.length + packer->marks.length > PACKED_SIZE_LIMIT;
}

static void read_question(struct packer *packer)
{
    struct cursor *json = &packer->json;
    size_t label_count = 0;
    size_t box_count = 0;
    bool doubt = false;
    buffer_resize(&packer->id, 0);
    buffer_resize(&packer->marked, 0);
    buffer_resize(&packer->labels, 0);
    buffer_resize(&packer->crop, 0);
    cursor_open(json, '{');
    for (const char *name = cursor_member(json); name != NULL; name = cursor_member(json)) {
        if (text_equal(name, "id")) {
            replace_text(packer, &packer->id);
        } else if (text_equal(name, "marked")) {
            replace_text(packer, &packer->marked);
        } else if (text_equal(name, "grey") || text_equal(name, "boxes")) {
            box_count = count_items(json);
        } else if (text_equal(name, "doubt")) {
            doubt = cursor_truth(json);
        } else if (text_equal(name, "labels")) {
            label_count = read_labels(packer);
        } else if (text_equal(name, "crop")) {
            replace_text(packer, &packer->crop);
        } else {
            cursor_skip(json);
        }
    }
    if (++packer->question_count <= SHEET_QUESTION_LIMIT) {
        pack_question(packer, label_count, box_count, doubt);
    }
}

static void read_fields(struct packer *packer)
{
    struct cursor *json = &packer->json;
    cursor_open(json, '{');
    for (const char *name = cursor_member(json); name != NULL; name = cursor_member(json)) {
        if (text_equal(name, "title")) {
            packer->sheet.title = keep_text(packer);
        } else {
            cursor_skip(json);
        }
    }
}

static void read_doubts(struct packer *packer)
{
    for (cursor_open(&packer->json, '['); cursor_item(&packer->json);) {
        const char *name = cursor_text(&packer->json);
        packer->sheet.flags |= text_equal(name, "student") ? SHEET_STUDENT_DOUBT : 0;
        packer->sheet.flags |= text_equal(name, "version") ? SHEET_VERSION_DOUBT : 0;
    }
}

static void read_crops(struct packer *packer)
{
    struct cursor *json = &packer->json;
    cursor_open(json, '{');
    for (const char *name = cursor_member(json); name != NULL; name = cursor_member(json)) {
        if (text_equal(name, "student")) {
            pack_picture(packer, PICTURE_OF_STUDENT, cursor_text(json));
        } else if (text_equal(name, "version")) {
            pack_picture(packer, PICTURE_OF_VERSION, cursor_text(json));
        } else {
            cursor_skip(json);
        }
    }
}

static void read_sheet_member(struct packer *packer, const char *name)
{
    struct cursor *json = &packer->json;
    if (text_equal(name, "page")) {
        packer->sheet.page = cursor_count(json);
    } else if (text_equal(name, "reason")) {
        packer->sheet.rejection = keep_text(packer);
    } else if (text_equal(name, "student")) {
        packer->sheet.student = keep_text(packer);
    } else if (text_equal(name, "version")) {
        packer->sheet.version = keep_text(packer);
    } else if (text_equal(name, "picture")) {
        pack_picture(packer, PICTURE_OF_SHEET, cursor_text(json));
    } else if (text_equal(name, "fields")) {
        read_fields(packer);
    } else if (text_equal(name, "doubts")) {
        read_doubts(packer);
    } else if (text_equal(name, "crops")) {
        read_crops(packer);
    } else if (text_equal(name, "questions")) {
        for (cursor_open(json, '['); cursor_item(json);) {
            read_question(packer);
        }
    } else {
        cursor_skip(json);
    }
}

static struct bytes bytes_of(const struct buffer *buffer)
{
    return (struct bytes){buffer_text(buffer), buffer->length};
}

/* A rejected page is read as a sheet is, and has a reason. */
static void read_sheet(struct packer *packer)
{
    struct cursor *json = &packer->json;
    struct packed_sheet *sheet = &packer->sheet;
    *sheet = (struct packed_sheet){.student = "", .version = "", .title = ""};
    packer->question_count = 0;
    arena_free(&packer->texts);
    buffer_resize(&packer->questions, 0);
    buffer_resize(&packer->marks, 0);
    buffer_resize(&packer->pictures, 0);
    cursor_open(json, '{');
    for (const char *name = cursor_member(json); name != NULL; name = cursor_member(json)) {
        read_sheet_member(packer, name);
    }
    if (packer->question_count > SHEET_QUESTION_LIMIT) {
        sheet->rejection = arena_format(&packer->texts, "it has %zu questions; up to %d are graded",
                                        packer->question_count, SHEET_QUESTION_LIMIT);
    }
    if (sheet->student[0] != '\0' || (sheet->flags & SHEET_STUDENT_DOUBT) != 0) {
        sheet->flags |= SHEET_ASKS_FOR_STUDENT;
    }
    sheet->questions = bytes_of(&packer->questions);
    sheet->marks = bytes_of(&packer->marks);
    sheet->pictures = bytes_of(&packer->pictures);
}

bool packing_read(struct bytes json, sheet_visitor *visit, void *context)
{
    struct packer packer = {.json = {.next = json.data, .end = json.data + json.length}};
    struct cursor *cursor = &packer.json;
    cursor_open(cursor, '{');
    for (const char *name = cursor_member(cursor); name != NULL; name = cursor_member(cursor)) {
        if (!text_equal(name, "sheets") && !text_equal(name, "rejected")) {
            cursor_skip(cursor);
            continue;
        }
        for (cursor_open(cursor, '['); cursor_item(cursor);) {
            read_sheet(&packer);
            if (!cursor->has_failed) {
                visit(&packer.sheet, context);
            }
        }
    }
    arena_free(&packer.texts);
    buffer_free(&packer.questions);
    buffer_free(&packer.marks);
    buffer_free(&packer.pictures);
    buffer_free(&packer.id);
    buffer_free(&packer.marked);
    buffer_free(&packer.labels);
    buffer_free(&packer.crop);
    return cursor_close(cursor);
}
