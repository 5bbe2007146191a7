#include "layout/template_columns.h"

#include "base/order.h"
#include "layout/labels.h"
#include "layout/template_roles.h"

#include <stdlib.h>
#include <string.h>

struct table {
    struct template_blocks *blocks;
    struct template_column *columns;
    size_t count;
    json_t *numbers; /* each column's index, by name */
};

static struct template_label *find_label(const struct template_blocks *blocks, const char *name)
{
    const json_t *number = json_object_get(blocks->numbers, name);
    return number != NULL ? &blocks->labels[json_integer_value(number)] : NULL;
}

static void add_column(struct table *table, const char *name, struct template_label **parts,
                       size_t part_count)
{
    json_object_set_new(table->numbers, name, json_integer((json_int_t)table->count));
    table->columns[table->count++] = (struct template_column){
        .name = name, .parts = parts, .part_count = part_count, .place = SIZE_MAX};
}

static bool read_custom_label(const struct object *custom, const char *key, struct table *table)
{
    const char **names = NULL;
    size_t count = 0;
    if (object_shown(key) != key) {
        return object_refuse(custom, "...", "must be a name of 1 to %d bytes on one line",
                             LAYOUT_TEXT_LIMIT);
    }
    if (!template_names_read(custom, key, &names, &count)) {
        return false;
    }
    const char *name = arena_format(custom->arena, "%s", key);
    struct template_label **parts = ARENA_NEW(custom->arena, struct template_label *, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = find_label(table->blocks, names[i]);
        if (parts[i] == NULL) {
            return object_refuse(custom, key, "has %s, which is in no block", names[i]);
        }
        if (parts[i]->answer != NULL) {
            return object_refuse(custom, key, "has %s, which is already part of \"%s\"", names[i],
                                 parts[i]->answer);
        }
        parts[i]->answer = name;
    }
    if (count > 0) {
        add_column(table, name, parts, count);
    }
    return true;
}

static bool read_columns(const struct object *top, struct table *table)
{
    struct object custom = {object_get(top, "customLabels"), "customLabels: ", top->arena,
                            top->error};
    if (custom.json != NULL && !json_is_object(custom.json)) {
        return object_expected(top, "customLabels", "an object with a list under each name");
    }
    for (void *entry = json_object_iter(custom.json); entry != NULL;
         entry = json_object_iter_next(custom.json, entry)) {
        if (!read_custom_label(&custom, json_object_iter_key(entry), table)) {
            return false;
        }
    }
    struct template_label **alone =
        ARENA_NEW(top->arena, struct template_label *, table->blocks->count);
    for (size_t i = 0; i < table->blocks->count; i++) {
        alone[i] = &table->blocks->labels[i];
        if (alone[i]->answer != NULL) {
            continue;
        }
        if (json_object_get(table->numbers, alone[i]->name) != NULL) {
            return object_refuse(&custom, alone[i]->name, "is also a label in a block; rename one");
        }
        add_column(table, alone[i]->name, &alone[i], 1);
    }
    return true;
}

static bool read_places(const struct object *top, struct table *table)
{
    const char **names = NULL;
    size_t count = 0;
    if (object_get(top, "outputColumns") != NULL &&
        !template_names_read(top, "outputColumns", &names, &count)) {
        return false;
    }
    for (size_t i = count; i-- > 0;) {
        const json_t *number = json_object_get(table->numbers, names[i]);
        if (number != NULL) {
            table->columns[json_integer_value(number)].place = i;
        } else if (find_label(table->blocks, names[i]) == NULL &&
                   json_object_get(object_get(top, "customLabels"), names[i]) == NULL) {
            return object_refuse(top, "outputColumns", "has %s, which is not a label", names[i]);
        }
    }
    return true;
}

/* By the first text that isn't digits, and then by the number after it: q2, q10, roll. */
static int compare_naturally(const char *a, const char *b)
{
    const char *a_text = a + strspn(a, DIGITS);
    const char *b_text = b + strspn(b, DIGITS);
    size_t a_length = strcspn(a_text, DIGITS);
    size_t b_length = strcspn(b_text, DIGITS);
    int order = memcmp(a_text, b_text, a_length < b_length ? a_length : b_length);
    if (order != 0 || a_length != b_length) {
        return order != 0 ? order : ORDER_OF(a_length, b_length);
    }
    unsigned long a_number = strtoul(a_text + a_length, NULL, 10);
    unsigned long b_number = strtoul(b_text + b_length, NULL, 10);
    return a_number != b_number ? ORDER_OF(a_number, b_number) : strverscmp(a, b);
}

static int compare_places(const void *left, const void *right)
{
    const struct template_column *a = left;
    const struct template_column *b = right;
    return a->place != b->place ? ORDER_OF(a->place, b->place)
                                : compare_naturally(a->name, b->name);
}

bool template_columns_read(const struct object *top, struct template_blocks *blocks)
{
    struct table table = {blocks, ARENA_NEW(top->arena, struct template_column, blocks->count), 0,
                          json_object()};
    bool is_read = read_columns(top, &table) && read_places(top, &table);
    json_decref(table.numbers);
    if (!is_read) {
        return false;
    }
    qsort(table.columns, table.count, sizeof *table.columns, compare_places);
    template_roles_assign(table.columns, table.count);
    size_t rank = 0;
    for (size_t i = 0; i < table.count; i++) {
        for (size_t part = 0; part < table.columns[i].part_count; part++) {
            struct template_label *label = table.columns[i].parts[part];
            label->role = table.columns[i].role;
            label->answer = table.columns[i].answer;
            label->rank = ++rank;
        }
    }
    return true;
}
