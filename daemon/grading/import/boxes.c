#include "grading/import/boxes.h"

#include "grading/import/json_cursor.h"
#include "grading/model/exam.h"
#include "lib/text.h"

#include <math.h>
#include <string.h>

enum {
    MOST_LABELS = 256
};

struct reader {
    struct json_cursor json;
    struct arena *arena;
    struct boxes boxes;
    int64_t part;
};

static void read_box(struct reader *reader, const char *question, char label)
{
    double sides[4] = {0};
    size_t count = 0;
    for (json_cursor_open(&reader->json, '['); json_cursor_item(&reader->json); count++) {
        sides[count % COUNT_OF(sides)] = (double)json_cursor_integer(&reader->json);
    }
    struct boxes *boxes = &reader->boxes;
    boxes->items = arena_extend(reader->arena, boxes->items, boxes->count, sizeof *boxes->items);
    boxes->items[boxes->count++] = (struct box){reader->part,
                                                question,
                                                label,
                                                sides[0] + sides[2] / 2,
                                                sides[1] + sides[3] / 2,
                                                fmin(sides[2], sides[3]) / 2};
}

/* The host writes its id and labels before its boxes. */
static void read_question(struct reader *reader)
{
    struct json_cursor *json = &reader->json;
    const char *id = "";
    char labels[MOST_LABELS] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    json_cursor_open(json, '{');
    for (const char *name = NULL; (name = json_cursor_member(json)) != NULL;) {
        size_t count = 0;
        if (text_equal(name, "id")) {
            id = arena_copy_text(reader->arena, json_cursor_text(json));
        } else if (text_equal(name, "labels")) {
            for (json_cursor_open(json, '['); json_cursor_item(json); count++) {
                const char *label = json_cursor_text(json);
                labels[count % MOST_LABELS] = (char)(strlen(label) == 1 ? label[0] : 0);
            }
        } else if (text_equal(name, "boxes")) {
            for (json_cursor_open(json, '['); json_cursor_item(json); count++) {
                read_box(reader, id, labels[count % MOST_LABELS]);
            }
        } else {
            json_cursor_skip(json);
        }
    }
}

static void read_sheet(struct reader *reader)
{
    struct json_cursor *json = &reader->json;
    json_cursor_open(json, '{');
    for (const char *name = NULL; (name = json_cursor_member(json)) != NULL;) {
        if (text_equal(name, "page")) {
            reader->part = part_after(reader->part, json_cursor_count(json));
        } else if (text_equal(name, "questions")) {
            for (json_cursor_open(json, '['); json_cursor_item(json);) {
                read_question(reader);
            }
        } else {
            json_cursor_skip(json);
        }
    }
}

struct boxes boxes_read(struct bytes json, struct arena *arena)
{
    struct reader reader = {
        {.next = json.data, .end = json.data + json.length}, arena, .part = WHOLE_FILE};
    json_cursor_open(&reader.json, '{');
    for (const char *name = NULL; (name = json_cursor_member(&reader.json)) != NULL;) {
        if (!text_equal(name, "sheets")) {
            json_cursor_skip(&reader.json);
            continue;
        }
        for (json_cursor_open(&reader.json, '['); json_cursor_item(&reader.json);) {
            read_sheet(&reader);
        }
    }
    return json_cursor_close(&reader.json) ? reader.boxes : (struct boxes){0};
}
