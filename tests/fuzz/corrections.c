/* The readers of corrections, and of an exam's settings. */
#include "grading/import/documents.h"

#include "fuzz.h"

#include <math.h>
#include <string.h>

static bool is_one_line(const struct error *error)
{
    return *error->message != '\0' && strchr(error->message, '\n') == NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct corrections corrections;
    struct error error = {0};
    bool was_read = corrections_read(
        data, size, &(struct exam){.tests = size % 2 == 0 ? &(struct form){0} : NULL}, &arena,
        &corrections, &error);
    REQUIRE(was_read || is_one_line(&error));
    for (size_t i = 0; was_read && i < corrections.count; i++) {
        const struct correction *correction = &corrections.items[i];
        REQUIRE(*correction->source != '\0' && strncmp(correction->cell, "cell ", 5) == 0);
        REQUIRE((correction->decision.kind == DECIDE_QUESTION) ==
                (correction->decision.question != NULL));
        REQUIRE(correction->decision.value != NULL && isfinite(correction->decision.points));
    }
    struct settings settings;
    error = (struct error){0};
    REQUIRE(settings_read(data, size, &arena, &settings, &error) || is_one_line(&error));
    struct rubric rubric;
    error = (struct error){0};
    REQUIRE(rubric_read(data, size, &arena, &rubric, &error) || is_one_line(&error));
    struct course course;
    error = (struct error){0};
    REQUIRE(course_read(data, size, &arena, &course, &error) || is_one_line(&error));
    arena_free(&arena);
    return 0;
}
