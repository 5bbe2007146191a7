#include "layout/object.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const double LARGEST_NUMBER = 1e7; /* far beyond any page in pixels, and safe to square */

json_t *object_get(const struct object *object, const char *key)
{
    return json_object_get(object->json, key);
}

bool object_refuse(const struct object *object, const char *key, const char *format, ...)
{
    char message[sizeof object->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return error_status(object->error, GRADERD_BAD_OPTIONS, "%s\"%s\" %s", object->where, key,
                        message);
}

bool object_expected(const struct object *object, const char *key, const char *expected)
{
    return object_refuse(object, key, "%smust be %s",
                         object_get(object, key) == NULL ? "is missing; it " : "", expected);
}

/* Whether the two differ only in case, and in one stretch of at most two letters. */
static bool is_near(const char *typed, const char *known)
{
    size_t typed_length = strlen(typed);
    size_t known_length = strlen(known);
    for (; typed_length > 0 && known_length > 0 && strncasecmp(typed, known, 1) == 0;
         typed_length--, known_length--) {
        typed++;
        known++;
    }
    while (typed_length > 0 && known_length > 0 &&
           strncasecmp(typed + typed_length - 1, known + known_length - 1, 1) == 0) {
        typed_length--;
        known_length--;
    }
    return typed_length <= 2 && known_length <= 2;
}

static bool is_short_line(const char *text)
{
    size_t length = 0;
    while ((unsigned char)text[length] >= ' ' && text[length] != '\x7F') {
        length++;
    }
    return text[length] == '\0' && length > 0 && length <= LAYOUT_TEXT_LIMIT;
}

const char *object_shown(const char *text)
{
    return is_short_line(text) ? text : "...";
}

static bool refuse_unknown(const struct object *object, const char *key, const char *const *known)
{
    const char *shown = object_shown(key);
    const char *list = "";
    for (size_t i = 0; known[i] != NULL; i++) {
        if (is_near(key, known[i])) {
            return object_refuse(object, shown, "is not a key; did you mean \"%s\"?", known[i]);
        }
        list = arena_format(object->arena, "%s%s%s", list, i > 0 ? ", " : "", known[i]);
    }
    return object_refuse(object, shown, "is not a key; the keys are %s", list);
}

bool object_has_only(const struct object *object, const char *const *known)
{
    for (void *entry = json_object_iter(object->json); entry != NULL;
         entry = json_object_iter_next(object->json, entry)) {
        const char *key = json_object_iter_key(entry);
        size_t i = 0;
        while (known[i] != NULL && strcmp(known[i], key) != 0) {
            i++;
        }
        if (known[i] == NULL) {
            return refuse_unknown(object, key, known);
        }
    }
    return true;
}

bool object_count(const struct object *object, const char *key, size_t most, size_t *count)
{
    double number = json_number_value(object_get(object, key));
    if (number < 1 || number > (double)most || number != floor(number)) {
        return object_expected(object, key,
                               arena_format(object->arena, "a whole number from 1 to %zu", most));
    }
    *count = (size_t)number;
    return true;
}

bool object_numbers(const struct object *object, const char *key, const char *form, float *numbers,
                    size_t count)
{
    const json_t *list = object_get(object, key);
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        if (json_array_size(list) != count || !json_is_number(item)) {
            return object_expected(object, key,
                                   arena_format(object->arena, "%zu numbers: %s", count, form));
        }
        if (fabs(json_number_value(item)) > LARGEST_NUMBER) {
            return object_refuse(object, key, "has a number beyond %.0f", LARGEST_NUMBER);
        }
        numbers[i] = (float)json_number_value(item);
    }
    return true;
}

bool object_point(const struct object *object, const char *key, const char *form,
                  struct point *point)
{
    float numbers[2] = {0};
    bool is_read = object_numbers(object, key, form, numbers, COUNT_OF(numbers));
    *point = (struct point){numbers[0], numbers[1]};
    return is_read;
}

bool object_text(const struct object *object, const char *key, const json_t *value,
                 const char **text)
{
    if (!json_is_string(value) || !is_short_line(json_string_value(value))) {
        return object_refuse(object, key,
                             "takes text in quotation marks, of 1 to %d bytes on one line",
                             LAYOUT_TEXT_LIMIT);
    }
    *text = arena_format(object->arena, "%s", json_string_value(value));
    return true;
}

bool object_file_name(const struct object *object, const char *key, const json_t *value,
                      const char **name)
{
    return object_text(object, key, value, name) &&
           ((strchr(*name, '/') == NULL && (*name)[strspn(*name, ".")] != '\0') ||
            object_refuse(object, key, "must be the name of a file in the layout's own folder"));
}

static const char **read_texts(const struct object *object, const char *key, size_t most,
                               bool allows_empty, size_t *count)
{
    const json_t *list = object_get(object, key);
    *count = json_array_size(list);
    if (*count == 0 || *count > most) {
        object_refuse(object, key, "must list 1 to %zu items", most);
        return NULL;
    }
    const char **texts = ARENA_NEW(object->arena, const char *, *count);
    for (size_t i = 0; i < *count; i++) {
        const json_t *item = json_array_get(list, i);
        if (allows_empty && json_is_string(item) && json_string_length(item) == 0) {
            texts[i] = "";
        } else if (!object_text(object, key, item, &texts[i])) {
            return NULL;
        }
    }
    return texts;
}

const char **object_texts(const struct object *object, const char *key, size_t most, size_t *count)
{
    return read_texts(object, key, most, false, count);
}

const char **object_labels(const struct object *object, const char *key, size_t most, size_t *count)
{
    return read_texts(object, key, most, true, count);
}
