/*
 * Extension: judge a student's answer, in a queue that has `tests`. Without it, the host compares
 * tokens. Supply it where an input has more than one right answer.
 */
#ifndef GRADERD_CHECK_H
#define GRADERD_CHECK_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRADERD_CHECK "check/1"

/* Zero is neither, so a forgotten verdict is the judge's error. */
typedef int32_t graderd_verdict;
enum {
    GRADERD_ACCEPTED = 1,
    GRADERD_WRONG_ANSWER = 2
};

/* Neither answer has a byte-order mark, and UTF-16 has become UTF-8. `data` is never NULL. */
struct graderd_answers {
    size_t size;
    struct graderd_bytes expected;  /* the test's .ans, or else what `solve` gave */
    struct graderd_bytes submitted; /* the student's, which may be any bytes at all */
    int32_t may_reveal;             /* 0 if the student must learn nothing of the expected answer */
};

struct graderd_check {
    size_t size;
    const char *id; /* GRADERD_CHECK */

    /*
     * Sets `*verdict` and returns GRADERD_OK, however bad the submitted answer is. `job` has the
     * test's input. What the plugin writes is shown to the student, below the verdict. Any other
     * status says that the test or the plugin is broken, and the student gets no verdict.
     */
    graderd_status (*check)(const struct graderd_host *host, const struct graderd_job *job,
                            const struct graderd_answers *answers, graderd_verdict *verdict);
};

#ifdef __cplusplus
}
#endif

#endif
