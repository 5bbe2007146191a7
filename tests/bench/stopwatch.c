/*
 * Times a command: stopwatch FIGURES COMMAND [ARGUMENT...].
 *
 * It writes one line to the file FIGURES: the milliseconds that passed, the milliseconds of CPU
 * that the command and its children took, and the peak megabytes of the largest of them. A shell's
 * `time` would count its own fork and redirections, which take as long as some of the work.
 */
#include "must.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double milliseconds_of(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: stopwatch FIGURES COMMAND [ARGUMENT...]\n", stderr);
        return 2;
    }
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    long long start = microseconds();
    errno = posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environ);
    must(errno == 0 && wait4(child, &status, 0, &usage) == child, argv[2]);
    long long elapsed = microseconds() - start;

    FILE *figures = fopen(argv[1], "w");
    must(figures != NULL, argv[1]);
    fprintf(figures, "%f %f %f\n", (double)elapsed / 1e3,
            milliseconds_of(usage.ru_utime) + milliseconds_of(usage.ru_stime),
            (double)usage.ru_maxrss / 1024);
    must(fclose(figures) == 0, argv[1]);
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
