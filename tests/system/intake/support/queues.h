/* Configs with a vote queue, and what to expect of it. Names are relative to its folder. */
#ifndef SUPPORT_QUEUES_H
#define SUPPORT_QUEUES_H

#define VOTE_QUEUE "[queue vote]\nplugin = vote\n"

/* Neither `grace` nor `rescan` ever runs out, so whatever is answered didn't need them. */
#define PATIENT "settle = 20ms\ngrace = 1h\nrescan = 1h\n" VOTE_QUEUE

/* Every wait runs out within LONGER_THAN_GRACE. */
#define BRISK "settle = 20ms\ngrace = 250ms\nrescan = 100ms\n" VOTE_QUEUE

/* In milliseconds. */
enum {
    LONGER_THAN_SETTLE = 150,
    LONGER_THAN_GRACE = 450
};

/* Waits until the input `name` is answered, and is in done with these contents. */
void expect_answer(const char *name, const char *input, const char *answer);

/* Waits until `name` is in failed, and returns its reason. */
const char *wait_for_refusal(const char *name);

/* Fails unless `name` stays in the inbox for this many milliseconds. */
void expect_waiting(const char *name, int milliseconds);

void wait_for_log(const char *part);

#endif
