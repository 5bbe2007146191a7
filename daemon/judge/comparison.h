/*
 * Compares a submitted answer with the expected one, token by token, as Kattis's default validator
 * does. It makes one pass, and copies no more than a token unless an answer has to be converted.
 */
#ifndef JUDGE_COMPARISON_H
#define JUDGE_COMPARISON_H

#include "lib/buffer.h"

#include <graderd/plugin.h>

#include <stdbool.h>

struct comparison {
    bool reveals;       /* the remark may quote the expected answer */
    bool has_tolerance; /* without one, numbers are compared as text */
    double absolute;    /* a number may be off by either */
    double relative;
    bool minds_case;
    bool minds_space;
};

enum verdict {
    VERDICT_ACCEPTED = 1,
    VERDICT_WRONG,
    VERDICT_TOO_SHORT /* wrong, but right as far as it goes */
};

/* Unless it accepts, appends a printable line to `remark` that says where they first differ. */
enum verdict comparison_run(const struct comparison *comparison, struct graderd_bytes expected,
                            struct graderd_bytes submitted, struct buffer *remark);

/* The text without a byte-order mark and, by way of `storage` if it is UTF-16 or -32, in UTF-8. */
struct graderd_bytes comparison_plain(struct graderd_bytes text, struct buffer *storage);

#endif
