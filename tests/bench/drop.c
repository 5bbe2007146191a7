/*
 * Drops small votes into a hot folder by rename, and times until their answers appear:
 * drop burst|lone ROOT COUNT [copies].
 *
 * `burst` drops them all at once and prints the microseconds until the last answer. `lone` lets
 * the folder go idle before each, and prints each one's microseconds. A wrong or missing answer
 * fails it. With `copies`, an answer is its input, written in place.
 */
#include "hot_folder.h"

#include <poll.h>

enum {
    PATIENCE = 30 * 1000, /* milliseconds without an answer */
    IDLE_TIME = 5 * 1000, /* microseconds; the syncs that follow an answer end well within it */
    DROPS_PER_LOOK = 256  /* keeps the kernel's queue of events from overflowing */
};

static const struct vote {
    const char *question;
    const char *answer;
} VOTES[] = {{"3\nDDR\n", "D\n"}, {"5\nRRDRD\n", "R\n"}, {"6\nDDRRRR\n", "R\n"}};

struct run {
    int staging;
    int inbox;
    int outbox;
    int events;
    bool copies;
    size_t answers;
};

struct name {
    char text[48];
};

static struct name name_of(size_t number, const char *suffix)
{
    struct name name;
    snprintf(name.text, sizeof name.text, "poll-%d-%zu.txt%s", (int)getpid(), number, suffix);
    return name;
}

static const struct vote *vote_of(size_t number)
{
    return &VOTES[number % (sizeof VOTES / sizeof *VOTES)];
}

static void drop(const struct run *run, size_t number)
{
    struct name name = name_of(number, "");
    must(renameat(run->staging, name.text, run->inbox, name.text) == 0, name.text);
}

/* Returns whether anything happened in time. */
static bool count_answers(struct run *run, int milliseconds)
{
    if (poll(&(struct pollfd){.fd = run->events, .events = POLLIN}, 1, milliseconds) != 1) {
        return false;
    }
    _Alignas(struct inotify_event) char bytes[64 * 1024];
    ssize_t length = read(run->events, bytes, sizeof bytes);
    for (ssize_t offset = 0; offset < length;) {
        const struct inotify_event *event = (const void *)(bytes + offset);
        run->answers += event->len > 0 && event->name[0] != '.';
        offset += (ssize_t)(sizeof *event + event->len);
    }
    return true;
}

static void await_answers(struct run *run, size_t count)
{
    while (run->answers < count) {
        errno = ETIMEDOUT;
        must(count_answers(run, PATIENCE), "waiting for an answer");
    }
}

static void time_burst(struct run *run, size_t count)
{
    long long start = microseconds();
    for (size_t i = 0; i < count; i++) {
        drop(run, i);
        if (i % DROPS_PER_LOOK == 0) {
            count_answers(run, 0);
        }
    }
    await_answers(run, count);
    printf("%lld\n", microseconds() - start);
}

static void time_each(struct run *run, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        usleep(IDLE_TIME);
        long long start = microseconds();
        drop(run, i);
        await_answers(run, i + 1);
        printf("%lld\n", microseconds() - start);
    }
}

static void check_answer(const struct run *run, size_t number)
{
    char answer[SMALL_FILE_SIZE];
    struct name name = name_of(number, ".out");
    read_small_file(run->outbox, name.text, answer);
    if (strcmp(answer, run->copies ? vote_of(number)->question : vote_of(number)->answer) != 0) {
        fprintf(stderr, "drop: %s has the wrong answer\n", name.text);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    bool is_burst = argc >= 4 && strcmp(argv[1], "burst") == 0;
    if (!is_burst && (argc < 4 || strcmp(argv[1], "lone") != 0)) {
        fputs("usage: drop burst|lone ROOT COUNT [copies]\n", stderr);
        return 2;
    }
    size_t count = strtoull(argv[3], NULL, 10);
    must(chdir(argv[2]) == 0, argv[2]);
    struct run run = {
        .staging = open_folder("staging"),
        .inbox = open_folder(INBOX),
        .outbox = open_folder(OUTBOX),
        .events = watch_arrivals(OUTBOX, argc > 4),
        .copies = argc > 4,
    };
    for (size_t i = 0; i < count; i++) {
        close(write_small_file(run.staging, name_of(i, "").text, vote_of(i)->question));
    }
    must(syncfs(run.staging) == 0, "syncfs"); /* or the first sync that is timed would do it */

    (is_burst ? time_burst : time_each)(&run, count);
    for (size_t i = 0; i < count; i++) {
        check_answer(&run, i);
    }
    return EXIT_SUCCESS;
}
