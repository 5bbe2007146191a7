#include "desk/http/throttle.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum {
    START = 1000000,
    SECOND = 1000,
    MINUTE = 60 * SECOND
};

static int admitted(const char *address, int64_t now)
{
    int count = 0;
    while (count <= THROTTLE_REQUESTS_AT_ONCE && throttle_request(address, now)) {
        count++;
    }
    return count;
}

static void a_flood_is_held_to_the_rate_and_holds_up_nobody_else(void **state)
{
    (void)state;
    assert_in_range(admitted("192.0.2.1", START), THROTTLE_REQUESTS_AT_ONCE,
                    THROTTLE_REQUESTS_AT_ONCE + 1);
    assert_int_equal(admitted("192.0.2.1", START + SECOND), THROTTLE_REQUESTS_A_SECOND);
    assert_true(throttle_request("192.0.2.2", START + SECOND));
}

static void after_a_few_wrong_passwords_there_is_one_try_a_minute(void **state)
{
    (void)state;
    int tries = 0;
    while (tries < 100 && throttle_guess("192.0.2.1", "guessed", START) == 0) {
        tries++;
    }
    assert_int_equal(tries, 5);
    assert_in_range(throttle_guess("192.0.2.1", "guessed", START), 1, MINUTE);
    assert_int_equal(throttle_guess("192.0.2.1", "guessed", START + MINUTE), 0);
    assert_int_not_equal(throttle_guess("192.0.2.1", "guessed", START + MINUTE), 0);
    assert_int_equal(throttle_guess("192.0.2.2", "guessed", START + MINUTE), 0);
}

static void right_passwords_are_never_held_up(void **state)
{
    (void)state;
    for (int tries = 0; tries < 100; tries++) {
        assert_int_equal(throttle_guess("192.0.2.3", "known", START), 0);
        throttle_forgive("192.0.2.3", "known");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_is_held_to_the_rate_and_holds_up_nobody_else),
        cmocka_unit_test(after_a_few_wrong_passwords_there_is_one_try_a_minute),
        cmocka_unit_test(right_passwords_are_never_held_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
