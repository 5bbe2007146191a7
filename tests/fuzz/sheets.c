/* The grader's reader of a plugin's account of its sheets, and the cursor below it. */
#include "grading/store/contents.h"

#include "fuzz.h"

#include <string.h>

static void check_sheet(const struct sheet *read, const struct sheet *stored)
{
    REQUIRE((read->rejection == NULL) == (stored->rejection == NULL));
    if (read->rejection == NULL) {
        REQUIRE(read->form->count <= SHEET_QUESTION_LIMIT &&
                read->form->count == stored->form->count);
        REQUIRE(strcmp(read->student, stored->student) == 0);
        for (size_t i = 0; i < read->form->count; i++) {
            REQUIRE(strcmp(read->marked[i], stored->marked[i]) == 0);
            REQUIRE(strcmp(read->form->questions[i].id, stored->form->questions[i].id) == 0);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct contents read = {0};
    struct contents stored;
    sheets_read((struct bytes){(const char *)data, size}, &arena, &read.sheets);
    REQUIRE(contents_decode(contents_encode(&read, &arena), &(struct forms){0}, &arena, &stored));
    REQUIRE(read.sheets.count == stored.sheets.count);
    for (size_t i = 0; i < read.sheets.count; i++) {
        check_sheet(&read.sheets.items[i], &stored.sheets.items[i]);
    }
    arena_free(&arena);
    return 0;
}
