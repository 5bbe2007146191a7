/* A problem that asks for the sum of two numbers, and programs for it. */
#ifndef JUDGE_SUPPORT_H
#define JUDGE_SUPPORT_H

#include "harness/harness.h"

#define RIGHT_C                                                                                    \
    "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a " \
    "+ b); }\n"
#define RIGHT_PY "print(sum(map(int, input().split())))\n"
#define HALF_PY "print(3)\n"
#define WRONG_PY "print(0)\n"

/* The second test's answer. */
#define SECRET "987654"

/* Writes its two tests in a folder. */
void write_sum(const char *folder);

/* Runs `graderd judge` with a cache of the test's own, and returns all that it says. */
#define judge(status, ...) judge_run(status, GRADERD_COMMAND("judge", __VA_ARGS__))
const char *judge_run(int status, const char *const command[]);

/* Makes a ZIP file of what is in a folder. */
void zip_up(const char *folder, const char *zip);

/* Runs a line of shell, which must succeed, and returns its output. */
const char *shell(const char *line);

#endif
