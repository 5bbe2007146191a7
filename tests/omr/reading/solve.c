#include "solve.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

struct arena *lasting(void)
{
    static struct arena arena;
    return &arena;
}

void save_bytes(const char *path, struct graderd_bytes bytes)
{
    make_folders_for(path);
    FILE *file = fopen(path, "wb");
    if (file == NULL || fwrite(bytes.data, 1, bytes.length, file) != bytes.length ||
        fclose(file) != 0) {
        fail_with("can't write %s", path);
    }
}

struct graderd_bytes load_bytes(const char *path, struct arena *arena)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (file == NULL || fstat(fileno(file), &status) != 0) {
        fail_with("can't read %s", path);
    }
    unsigned char *data = arena_raw(arena, (size_t)status.st_size, 1);
    size_t length = fread(data, 1, (size_t)status.st_size, file);
    fclose(file);
    return (struct graderd_bytes){data, length};
}

static void *allocate(size_t size)
{
    return arena_raw(lasting(), size, 1);
}

static void keep(void *block)
{
    (void)block;
}

json_t *parse_json(const char *text)
{
    json_set_alloc_funcs(allocate, keep);
    json_error_t error;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (value == NULL) {
        fail_with("%s in:\n%s", error.text, text);
    }
    return value;
}

/* Under the sanitizers, on a busy machine, a photo can take longer than a job is allowed. */
static struct outcome run(int status, const char *path, const char *layout)
{
    return layout == NULL ? run_graderd(status, "solve", "omr", path, "--json", "-otimeout=10min")
                          : run_graderd(status, "solve", "omr", path, "--json", "-otimeout=10min",
                                        "-o", formatted("layout=%s", layout));
}

json_t *solve(const char *path, const char *layout)
{
    return parse_json(run(0, path, layout).out);
}

json_t *solve_sheet(const char *path, const char *layout)
{
    json_t *result = solve(path, layout);
    assert_string_equal(pages_of(result, "rejected"), "");
    assert_string_equal(pages_of(result, "sheets"), "1");
    return item_of(result, "sheets", 0);
}

void expect_failure(const char *path, const char *layout, const char *words)
{
    struct outcome outcome = run(1, path, layout);
    assert_string_equal(outcome.out, "");
    expect_contains(outcome.err, words);
}

const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    if (text == NULL) {
        fail_with("there is no string \"%s\"", key);
    }
    return text;
}

json_t *item_of(const json_t *object, const char *key, size_t index)
{
    json_t *item = json_array_get(json_object_get(object, key), index);
    if (item == NULL) {
        fail_with("\"%s\" has no item %zu", key, index);
    }
    return item;
}

const char *pages_of(const json_t *result, const char *key)
{
    const char *pages = "";
    for (size_t i = 0; i < json_array_size(json_object_get(result, key)); i++) {
        json_t *page = json_object_get(item_of(result, key, i), "page");
        pages = formatted("%s%s%lld", pages, i > 0 ? " " : "", json_integer_value(page));
    }
    return pages;
}

bool is_doubted(const json_t *question)
{
    return json_is_true(json_object_get(question, "doubt"));
}

bool doubts_field(const json_t *sheet, const char *field)
{
    for (size_t i = 0; i < json_array_size(json_object_get(sheet, "doubts")); i++) {
        if (strcmp(json_string_value(item_of(sheet, "doubts", i)), field) == 0) {
            return true;
        }
    }
    return false;
}
