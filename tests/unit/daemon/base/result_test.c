/* The notes of a result, and the text of NAME.err and NAME.warn. */
#include "base/result.h"

#include "harness/scratch.h"

/* Describes the result, and frees it. */
static const char *described(struct result *result, const char *name)
{
    struct buffer text = {0};
    result_describe(result, name, &text);
    result_free(result);
    return scratch_keep(buffer_take(&text));
}

TEST(a_note_gives_as_much_of_its_place_as_is_known)
{
    struct result result = result_in(".");
    result_note(&result, (struct note){NOTE_ERROR, .line = 2, .column = 3}, "both");
    result_note(&result, (struct note){NOTE_ERROR, .line = 2}, "line");
    result_note(&result, (struct note){NOTE_ERROR, .column = 3}, "neither");
    result_note(&result, (struct note){NOTE_REJECTED_PAGE, .line = 4}, "blank");
    assert_string_equal(described(&result, "f"),
                        "f:2:3: both\nf:2: line\nf: neither\nf: page 4 was not read: blank\n");
}

TEST(a_refusal_has_errors_then_warnings_then_advice_and_no_files)
{
    struct result result = result_in(".");
    result.answered = true;
    bundle_add(&result.files, RESULT_ANSWER, 1, "D", 1);
    result_note(&result, (struct note){.kind = NOTE_WARNING}, "odd");
    result_refuse(&result, "wrong", "Fix it.");
    assert_false(result.answered);
    assert_null(bundle_next(&result.files, ""));
    assert_string_equal(described(&result, "f"), "f: wrong\nf: warning: odd\nFix it.\n");
}

TEST(notes_are_in_order_of_rank_without_those_dropped)
{
    struct result result = result_in(".");
    result_note(&result, (struct note){NOTE_WARNING, .rank = 3}, "c");
    result_note(&result, (struct note){NOTE_WARNING, .rank = 1}, "a");
    result_note(&result, (struct note){NOTE_ERROR, .rank = 2}, "first try");
    result_note(&result, (struct note){NOTE_WARNING, .rank = 1}, "b");
    assert_non_null(result_find(&result, NOTE_ERROR));
    result_drop(&result, 2);
    assert_null(result_find(&result, NOTE_ERROR));
    assert_string_equal(described(&result, "f"), "f: warning: a\nf: warning: b\nf: warning: c\n");
}

TEST(a_note_stays_on_one_line)
{
    struct result result = result_in(".");
    result_refuse(&result, "one\ntwo\n", NULL);
    assert_string_equal(described(&result, "a\nb"), "a\\nb: one\\ntwo\n");
}

TEST(a_long_note_is_cut)
{
    struct result result = result_in(".");
    result_refuse(&result, repeated("x", RESULT_NOTE_LENGTH_LIMIT + 1), NULL);
    assert_string_equal(described(&result, "f"),
                        formatted("f: %s\n", repeated("x", RESULT_NOTE_LENGTH_LIMIT)));
}

TEST(too_many_warnings_are_counted_and_leave_room_for_the_error)
{
    struct result result = result_in(".");
    for (int i = 0; i < RESULT_NOTE_LIMIT + 5; i++) {
        result_note(&result, (struct note){.kind = NOTE_WARNING}, "odd");
    }
    result_refuse(&result, "wrong", NULL);
    assert_string_equal(
        described(&result, "f"),
        formatted("f: wrong\n%sf: and 5 more\n", repeated("f: warning: odd\n", RESULT_NOTE_LIMIT)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_note_gives_as_much_of_its_place_as_is_known),
        scratch_test(a_refusal_has_errors_then_warnings_then_advice_and_no_files),
        scratch_test(notes_are_in_order_of_rank_without_those_dropped),
        scratch_test(a_note_stays_on_one_line),
        scratch_test(a_long_note_is_cut),
        scratch_test(too_many_warnings_are_counted_and_leave_room_for_the_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
