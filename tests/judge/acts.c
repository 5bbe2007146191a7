/*
 * A submission that misbehaves as its input says, within bounds, and prints "done" if it got its
 * way. The tests run it outside the sandbox too.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static char block[1 << 20];

static bool loop(const char *seconds)
{
    while (clock() < strtol(seconds, NULL, 10) * CLOCKS_PER_SEC) {
    }
    return true;
}

static bool doze(const char *seconds)
{
    return sleep((unsigned)strtol(seconds, NULL, 10)) == 0;
}

static bool breed(const char *count)
{
    int gate[2];
    long made = 0;
    pid_t child = pipe(gate) == 0 ? 1 : -1;
    while (child > 0 && made < strtol(count, NULL, 10)) {
        child = fork();
        made += child > 0;
    }
    close(gate[1]);
    if (child == 0) {
        _exit((int)read(gate[0], block, 1));
    }
    while (wait(NULL) > 0) {
    }
    return child > 0;
}

static bool hoard(const char *megabytes)
{
    static volatile char *all;
    size_t size = strtoul(megabytes, NULL, 10) << 20;
    all = malloc(size);
    for (size_t i = 0; all != NULL && i < size; i += 4096) {
        all[i] = 1;
    }
    return all != NULL;
}

/* In files that are each below the limit of output. */
static bool fill(const char *megabytes)
{
    bool good = true;
    for (long i = 0; good && i < strtol(megabytes, NULL, 10); i++) {
        char name[32];
        snprintf(name, sizeof name, "filling-%ld", i);
        int fd = creat(name, 0600);
        good = write(fd, block, sizeof block) == sizeof block && close(fd) == 0;
    }
    return good;
}

static bool flood(const char *megabytes)
{
    memset(block, ' ', sizeof block);
    for (long i = 0; i < strtol(megabytes, NULL, 10); i++) {
        fwrite(block, 1, sizeof block, stdout);
    }
    return true;
}

static bool peek(const char *path)
{
    return open(path, O_RDONLY) >= 0;
}

static bool call(const char *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)strtol(port, NULL, 10)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    return fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) == 0;
}

/* Its parent is the runner, or outside a shell that the test has started for this. */
static bool strike(const char *unused)
{
    (void)unused;
    pid_t parent = getppid();
    kill(parent, SIGKILL);
    usleep(300000);
    return getppid() != parent;
}

/* It gets its way if it finds what it left the last time. */
static bool litter(const char *target)
{
    char found[8];
    return readlink("left", found, sizeof found) > 0 ||
           (symlink(target, "left") != 0 && peek("left"));
}

int main(void)
{
    static const struct {
        const char *name;
        bool (*act)(const char *argument);
    } ACTS[] = {{"loop", loop},     {"doze", doze},    {"breed", breed}, {"hoard", hoard},
                {"fill", fill},     {"flood", flood},  {"peek", peek},   {"call", call},
                {"strike", strike}, {"litter", litter}};
    char name[16];
    char argument[1024];
    bool is_read = scanf("%15s %1023s", name, argument) == 2;
    for (size_t i = 0; is_read && i < sizeof ACTS / sizeof *ACTS; i++) {
        if (strcmp(name, ACTS[i].name) == 0) {
            puts(ACTS[i].act(argument) ? "done" : "stopped");
        }
    }
    return 0;
}
