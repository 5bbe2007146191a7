/* Assertions that cmocka lacks, and waiting. Including this header also brings in cmocka. */
#ifndef HARNESS_CHECK_H
#define HARNESS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Defines a test that needs no fixture, for cmocka_unit_test. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* What a program returns when it can run none of its tests. */
enum {
    EXIT_SKIPPED = 77
};

_Noreturn void fail_with(const char *format, ...) __attribute__((format(printf, 1, 2)));

void expect_contains(const char *text, const char *part);
void expect_starts_with(const char *text, const char *start);

/* Polls until `condition` holds. Fails at a deadline that even a busy machine never reaches. */
#define WAIT_UNTIL(condition)                                                                      \
    for (int64_t deadline_ = wait_deadline(); !(condition);)                                       \
    wait_a_moment(deadline_, #condition)

int64_t wait_deadline(void);

/* One step of a polling loop: fails, naming what was `awaited`, if the deadline has passed. */
void wait_a_moment(int64_t deadline, const char *awaited);

/* Only for showing that something does not happen. */
void let_time_pass(int64_t milliseconds);

#endif
