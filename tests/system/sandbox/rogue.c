#include "rogue.h"

#include "base/file.h"
#include "plugins/rogue/load_order.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rogue_start(const char *settings)
{
    daemon_start_with_config(formatted("workers = 1\n[queue rogue]\nplugin = rogue\n%s", settings));
}

void rogue_configure_at_load(const char *order)
{
    struct buffer library = {0};
    struct error error;
    assert_true(file_load(ROGUE_PLUGIN, INT32_MAX, &library, &error));
    char *mark = memmem(library.data, library.length, LOAD_ORDER_MARK, sizeof LOAD_ORDER_MARK);
    assert_non_null(mark);
    assert_in_range(snprintf(mark, ORDER_SIZE, "%s", order), 1, ORDER_SIZE - 1);

    int copy = open("ordered.so", O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    assert_true(file_write(copy, library.data, library.length));
    file_close(&copy);
    buffer_free(&library);
    write_config("workers = 1\n[queue rogue]\nplugin = ./ordered.so\n");
}

static const char *result_of(const char *name, const char *order, const char *suffix,
                             const char *other_suffix)
{
    const char *expected = formatted(ROGUE_OUTBOX "%s.%s", name, suffix);
    const char *other = formatted(ROGUE_OUTBOX "%s.%s", name, other_suffix);
    drop(formatted(ROGUE_INBOX "%s", name), order);
    WAIT_UNTIL(exists(expected) || exists(other));
    if (exists(other)) {
        fail_with("\"%.80s\" gave %s: %.500s", order, other, read_file(other));
    }
    return read_file(expected);
}

const char *rogue_answer(const char *name, const char *order)
{
    return result_of(name, order, "out", "err");
}

const char *rogue_refusal(const char *name, const char *order)
{
    return result_of(name, order, "err", "out");
}

static bool has_open(pid_t process, const struct stat *wanted)
{
    enum {
        DESCRIPTORS_SEARCHED = 16
    };
    bool found = false;
    for (int fd = 0; !found && fd < DESCRIPTORS_SEARCHED; fd++) {
        char link[64];
        struct stat file;
        snprintf(link, sizeof link, "/proc/%d/fd/%d", process, fd);
        found = stat(link, &file) == 0 && file.st_dev == wanted->st_dev &&
                file.st_ino == wanted->st_ino;
    }
    return found;
}

/* Until it has its name, a child is a mere copy of the daemon, descriptors and all. */
static bool is_worker(pid_t process)
{
    struct buffer name = {0};
    struct error error;
    bool named = file_load(formatted("/proc/%d/comm", process), 64, &name, &error) &&
                 strcmp(buffer_text(&name), "graderd-worker\n") == 0;
    buffer_free(&name);
    return named;
}

static pid_t find_worker_with(const struct stat *file)
{
    const char *children =
        read_file(formatted("/proc/%d/task/%d/children", daemon_pid(), daemon_pid()));
    for (char *rest = NULL;; children = rest) {
        pid_t child = (pid_t)strtol(children, &rest, 10);
        if (child == 0 || (is_worker(child) && has_open(child, file))) {
            return child;
        }
    }
}

pid_t rogue_worker_with(const char *path)
{
    struct stat file;
    pid_t worker = 0;
    assert_int_equal(stat(path, &file), 0);
    WAIT_UNTIL((worker = find_worker_with(&file)) != 0);
    return worker;
}
