/* What another machine sends meets the checks that a worker's messages do. */
#include "harness/check.h"
#include "workers/travel.h"

#define TEXT(text) ((struct payload){text, sizeof(text) - 1})

/* Gives how the task ended, or TASK_POSTPONED for nonsense. `cut` bytes of the reply are lost. */
static enum task_end end_of(enum message_type type, struct payload payload, size_t cut)
{
    struct solver solver = {.limits.max_output = 10};
    struct result result = result_in("/nowhere");
    struct task task = {TASK_SOLVE, &solver, .result = &result};
    struct buffer reply = {0};
    travel_add_message(&reply, &(struct message_header){.type = type}, payload);
    travel_add_message(&reply, &(struct message_header){.type = MESSAGE_DONE}, TEXT("D\n"));
    bool is_sound = travel_unpack(&task, (struct bytes){reply.data, reply.length - cut});
    assert_true(is_sound || result.files.piece_count == 0);
    buffer_free(&reply);
    result_free(&result);
    return is_sound ? task.end : TASK_POSTPONED;
}

TEST(only_a_sound_and_whole_reply_is_taken)
{
    assert_int_equal(end_of(MESSAGE_DATA, TEXT("png\0abc"), 0), TASK_RETURNED);
    assert_int_equal(end_of(MESSAGE_DATA, TEXT("png\0more than the limit"), 0), TASK_BROKE);
    assert_int_equal(end_of(MESSAGE_DATA, TEXT("png\0abc"), 1), TASK_POSTPONED);
    assert_int_equal(end_of(MESSAGE_DATA, TEXT("err\0abc"), 0), TASK_POSTPONED);
    assert_int_equal(end_of(MESSAGE_DATA, TEXT("../x\0abc"), 0), TASK_POSTPONED);
    assert_int_equal(end_of(MESSAGE_MEMBER, TEXT("key.csv\0m1\0"), 0), TASK_POSTPONED);
    assert_int_equal(end_of(MESSAGE_UNREADABLE, TEXT(""), 0), TASK_POSTPONED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_sound_and_whole_reply_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
