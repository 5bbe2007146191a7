/* What bears on a grade in the judge's JSON. */
#include "base/json.h"
#include "grading/import/files.h"

static const char *copy_text(const json_t *object, const char *name, struct arena *arena)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text != NULL ? arena_copy_text(arena, text) : NULL;
}

void judgements_import(struct bytes description, struct arena *arena, struct contents *contents)
{
    json_t *all = json_loadb(description.data, description.length, 0, NULL);
    const json_t *problems = json_object_get(all, "problems");
    contents->judgement = (struct judgement){copy_text(all, "verdict", arena),
                                             json_number_value(json_object_get(all, "share")),
                                             copy_text(all, "fault", arena),
                                             json_is_true(json_object_get(all, "isLate")),
                                             json_is_true(json_object_get(all, "hadNoChoice")),
                                             copy_text(all, "digest", arena)};
    contents->test_count = json_array_size(problems);
    contents->tests = ARENA_NEW(arena, struct test, contents->test_count);
    for (size_t i = 0; i < contents->test_count; i++) {
        const json_t *each = json_array_get(problems, i);
        contents->tests[i] = (struct test){arena_copy_text(arena, json_member_text(each, "name")),
                                           json_integer_value(json_object_get(each, "digest")),
                                           copy_text(each, "title", arena),
                                           json_number_value(json_object_get(each, "most"))};
    }
    json_decref(all);
}
