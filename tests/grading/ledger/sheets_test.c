/* From a plugin's JSON to a sheet, by way of a record's body. */
#include "posting.h"

#include "grading/store/contents.h"
#include "lib/memory.h"

#include <stdlib.h>
#include <string.h>

static const char WHOLE[] =
    "{\"sheets\": [\n{\"page\":3,\"layout\":\"a]}\\\"\",\"student\":\"0042\",\"version\":\"B\","
    "\"fields\":{\"course\":\"x\",\"title\":\"Caf\\u00e9 \xC3\xA9\"},\"doubts\":[\"version\"],"
    "\"questions\":[{\"id\":\"q1\",\"marked\":\"AC\",\"grey\":[1,2,3],\"doubt\":false,"
    "\"boxes\":[[-1,2,3,4],[1,2,3,4],[1,2,3,4]]},"
    "{\"doubt\":true,\"labels\":[\"T\",\"F\"],\"marked\":\"\",\"id\":\"q2\"}]}\n"
    "], \"rejected\": [\n{\"page\": 4, \"reason\": \"torn\"}]}";

struct reading {
    struct arena arena;
    struct sheet *sheets;
    size_t count;
};

/* From a copy of just that length, so that a sanitizer sees a read beyond it. */
static bool read_json(const char *json, size_t length, struct reading *reading)
{
    char *copy = memcpy(memory_new(length, 1), json, length);
    *reading = (struct reading){0};
    struct contents contents = {0};
    bool good = sheets_read((struct bytes){copy, length}, &reading->arena, &contents.sheets);
    free(copy);
    assert_true(contents_decode(contents_encode(&contents, &reading->arena), &(struct forms){0},
                                &reading->arena, &contents));
    reading->sheets = contents.sheets.items;
    reading->count = contents.sheets.count;
    return good;
}

TEST(a_sheet_keeps_all_that_grading_needs)
{
    struct reading reading;
    assert_true(read_json(WHOLE, strlen(WHOLE), &reading));
    const struct sheet *sheet = reading.sheets;
    assert_int_equal(reading.count, 2);
    assert_int_equal(sheet->id.part, 3);
    assert_string_equal(sheet->student, "0042");
    assert_string_equal(sheet->title, "Caf\xC3\xA9 \xC3\xA9");
    assert_true(sheet->version_doubt && !sheet->student_doubt);
    assert_string_equal(sheet->marked[0], "AC");
    assert_true(!sheet->doubts[0] && sheet->doubts[1]);
    assert_int_equal(sheet->form->questions[0].option_count, 3);
    assert_string_equal(sheet->form->questions[0].labels[2], "C");
    assert_string_equal(sheet->form->questions[1].id, "q2");
    assert_string_equal(sheet->form->questions[1].labels[1], "F");
    assert_string_equal(sheet[1].rejection, "torn");
    arena_free(&reading.arena);
}

TEST(json_that_is_cut_off_anywhere_is_refused)
{
    for (size_t length = 1; length < strlen(WHOLE); length++) {
        struct reading reading;
        assert_false(read_json(WHOLE, length, &reading));
        arena_free(&reading.arena);
    }
}

TEST(text_that_is_not_utf8_or_holds_a_nul_is_refused)
{
    const char *const students[] = {"\xFF", "a\\u0000b", "\\ud800", "a\nb"};
    for (size_t i = 0; i < COUNT_OF(students); i++) {
        struct reading reading;
        const char *json = scan_json(sheet_json(1, students[i], "A"));
        assert_false(read_json(json, strlen(json), &reading));
        assert_int_equal(reading.count, 0);
        arena_free(&reading.arena);
    }
}

TEST(a_sheet_with_too_many_questions_is_rejected_with_the_limit)
{
    struct reading reading;
    const char *json = scan_json(sheet_json(1, "1", repeated("A", SHEET_QUESTION_LIMIT + 1)));
    assert_true(read_json(json, strlen(json), &reading));
    assert_string_equal(reading.sheets[0].rejection,
                        "it has 16001 questions; up to 16000 are graded");
    arena_free(&reading.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_sheet_keeps_all_that_grading_needs),
        scratch_test(json_that_is_cut_off_anywhere_is_refused),
        scratch_test(text_that_is_not_utf8_or_holds_a_nul_is_refused),
        scratch_test(a_sheet_with_too_many_questions_is_rejected_with_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
