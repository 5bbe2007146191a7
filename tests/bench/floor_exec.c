/* The least that running a program costs: floor_exec PROGRAM COUNT forks, executes and waits. */
#include "must.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    must(argc == 3, "usage: floor_exec PROGRAM COUNT");
    int nothing = open("/dev/null", O_RDWR);
    must(dup2(nothing, STDIN_FILENO) >= 0 && dup2(nothing, STDOUT_FILENO) >= 0, "/dev/null");
    for (long left = strtol(argv[2], NULL, 10); left > 0; left--) {
        pid_t child = fork();
        if (child == 0) {
            _exit(execl(argv[1], argv[1], NULL));
        }
        int status = 0;
        must(waitpid(child, &status, 0) == child && status == 0, argv[1]);
    }
    return 0;
}
