/* The grader's reader of a plugin's account of its sheets, and the cursor below it. */
#include "grading/ledger/packing.h"

#include "fuzz.h"

#include <string.h>

static void check_sheet(const struct packed_sheet *packed, void *context)
{
    (void)context;
    struct arena arena = {0};
    struct sheet sheet = {0};
    unpack_sheet(packed, unpack_form(packed->questions, &arena), &sheet, &arena);
    REQUIRE((sheet.rejection == NULL) == (packed->rejection == NULL));
    if (sheet.rejection == NULL) {
        REQUIRE(sheet.form->count <= SHEET_QUESTION_LIMIT);
        REQUIRE(strcmp(sheet.student, packed->student) == 0);
        /* Each question's marks are packed between a sign of doubt and a NUL. */
        size_t length = 0;
        for (size_t i = 0; i < sheet.form->count; i++) {
            length += strlen(sheet.marked[i]) + 2;
        }
        REQUIRE(length == packed->marks.length);
    }
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    packing_read((struct bytes){(const char *)data, size}, check_sheet, NULL);
    return 0;
}
