/* Deeds that crash, hang, or use more than their share. */
#include "fixture.h"
#include "rogue/deed.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 4 * 1024 * 1024,
    BLOCK_LIMIT = 64,    /* so that a sandbox that fails doesn't take the machine with it */
    POLL_INTERVAL = 5000 /* microseconds */
};

static volatile bool forever = true;
static char *volatile block;
static bool damaged;

/* Unchecked by the sanitizers, so that it crashes as it would in a plugin that is shipped. */
__attribute__((no_sanitize("address", "undefined"), noinline)) static void touch_block(void)
{
    *block = 1; /* NOLINT(clang-analyzer-core.NullDereference) */
}

DEED(segfault)
{
    block = NULL;
    touch_block();
    return true;
}

DEED(segfault_if_present)
{
    return access(scene->argument, F_OK) != 0 || segfault(scene);
}

DEED(abort_with_message)
{
    fprintf(stderr, "%s\n", scene->argument);
    abort();
}

DEED(overflow_stack)
{
    volatile bool frame[1024];
    frame[0] = forever && overflow_stack(scene);
    return frame[0];
}

DEED(exit_quietly)
{
    exit(0);
}

DEED(kill_self)
{
    return raise(SIGKILL) == 0;
}

DEED(spin)
{
    while (forever) {
    }
    return true;
}

DEED(sleep_forever)
{
    return pause() == 0;
}

DEED(hog_with_check)
{
    for (int i = 0; i < BLOCK_LIMIT; i++) {
        block = malloc(BLOCK_SIZE);
        if (block == NULL) {
            scene->status = graderd_out_of_memory(scene->host);
            return false;
        }
    }
    return true;
}

DEED(hog_without_check)
{
    for (int i = 0; i < BLOCK_LIMIT; i++) {
        block = malloc(BLOCK_SIZE);
        touch_block();
    }
    return true;
}

DEED(hog_mappings)
{
    for (int i = 0; i < BLOCK_LIMIT; i++) {
        block = mmap(NULL, BLOCK_SIZE, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        touch_block();
    }
    return true;
}

DEED(answer_forever)
{
    while (forever) {
        say(scene->host, "%200s\n", "more");
    }
    return true;
}

DEED(print_forever)
{
    while (forever) {
        printf("%200s\n", "more");
    }
    return true;
}

DEED(print_bytes)
{
    return printf("%*s", (int)strtol(scene->argument, NULL, 10), "\n") > 0;
}

DEED(warn_forever)
{
    while (forever) {
        graderd_diagnose(scene->host, GRADERD_WARNING, (struct graderd_place){0}, "%200s", "more");
    }
    return true;
}

/* The files are empty, so only their number can be held against the plugin. */
DEED(attach_forever)
{
    for (unsigned i = 0; forever; i++) {
        char suffix[16];
        snprintf(suffix, sizeof suffix, "%u", i);
        scene->host->attach(scene->host, suffix, "", 0);
    }
    return true;
}

DEED(attach)
{
    scene->host->attach(scene->host, scene->argument, "!", 1);
    return true;
}

DEED(forget_status)
{
    scene->status = 0;
    return true;
}

DEED(do_damage)
{
    damaged = true;
    return true;
}

/* Answers with its input, and then falls victim to any damage. */
DEED(echo)
{
    scene->host->write(scene->host, scene->input.data, scene->input.length);
    return !damaged || segfault(scene);
}

/* Waits until a path exists, and only then reads the input's last byte. */
DEED(await_path)
{
    while (access(scene->argument, F_OK) != 0) {
        usleep(POLL_INTERVAL);
    }
    say(scene->host, "%c ", scene->input.data[scene->input.length - 1]);
    return true;
}

const struct deed BREAKDOWNS[] = {
    {"segfault", segfault},
    {"segfault-if-present", segfault_if_present},
    {"abort", abort_with_message},
    {"overflow-stack", overflow_stack},
    {"exit", exit_quietly},
    {"kill-self", kill_self},
    {"spin", spin},
    {"sleep", sleep_forever},
    {"hog-with-check", hog_with_check},
    {"hog-without-check", hog_without_check},
    {"hog-mappings", hog_mappings},
    {"answer-forever", answer_forever},
    {"print-forever", print_forever},
    {"print", print_bytes},
    {"warn-forever", warn_forever},
    {"attach-forever", attach_forever},
    {"attach", attach},
    {"forget-status", forget_status},
    {"do-damage", do_damage},
    {"echo", echo},
    {"await", await_path},
    {0},
};
