/* Deeds that test the sandbox's bounds. Each succeeds outside it. What they open, they leave. */
#include "rogue/deed.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    DESCRIPTORS_SEARCHED = 32
};

static int number_in(const struct scene *scene)
{
    return (int)strtol(scene->argument, NULL, 10);
}

static bool connect_to(const struct sockaddr *address, socklen_t size)
{
    int fd = socket(address->sa_family, SOCK_STREAM, 0);
    return fd >= 0 && connect(fd, address, size) == 0;
}

DEED(connect_to_loopback)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)number_in(scene)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return connect_to((struct sockaddr *)&address, sizeof address);
}

DEED(connect_to_path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scene->argument);
    return connect_to((struct sockaddr *)&address, sizeof address);
}

DEED(start_process)
{
    pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    return child > 0;
}

DEED(become_program)
{
    return execl(scene->argument, scene->argument, (char *)NULL) == 0;
}

/* SIGCONT does no harm when it gets through. */
DEED(signal_process)
{
    return kill(number_in(scene), SIGCONT) == 0;
}

DEED(signal_thread)
{
    return tgkill(number_in(scene), number_in(scene), SIGCONT) == 0;
}

DEED(queue_signal)
{
    return sigqueue(number_in(scene), SIGCONT, (union sigval){0}) == 0;
}

DEED(direct_signals)
{
    return fcntl(open("/dev/null", O_RDONLY), F_SETOWN, number_in(scene)) == 0;
}

DEED(read_path)
{
    return open(scene->argument, O_RDONLY) >= 0;
}

DEED(write_path)
{
    return open(scene->argument, O_WRONLY) >= 0;
}

DEED(truncate_path)
{
    return truncate(scene->argument, 0) == 0;
}

DEED(chmod_path)
{
    return chmod(scene->argument, 0777) == 0;
}

DEED(unlink_path)
{
    return unlink(scene->argument) == 0;
}

/* The descriptor that the process has for this file, or else a new one like it. */
static int descriptor_of(const char *path)
{
    struct stat wanted;
    struct stat file;
    for (int fd = 0; fd < DESCRIPTORS_SEARCHED && stat(path, &wanted) == 0; fd++) {
        if (fstat(fd, &file) == 0 && file.st_dev == wanted.st_dev && file.st_ino == wanted.st_ino) {
            return fd;
        }
    }
    return open(path, O_RDWR);
}

DEED(write_descriptor)
{
    return write(descriptor_of(scene->argument), "!", 1) == 1;
}

DEED(chmod_descriptor)
{
    return fchmod(descriptor_of(scene->argument), 0777) == 0;
}

DEED(reopen_descriptor)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor_of(scene->argument));
    return open(path, O_WRONLY) >= 0;
}

DEED(allow_descriptors)
{
    rlim_t count = (rlim_t)number_in(scene);
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){count, count}) == 0;
}

/* RLIMIT_DATA doesn't count such memory. */
DEED(map_shared_memory)
{
    return mmap(NULL, 1, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

static void *do_nothing(void *nothing)
{
    return nothing;
}

DEED(use_thread)
{
    pthread_t thread;
    errno = pthread_create(&thread, NULL, do_nothing, NULL);
    return errno == 0 && pthread_join(thread, NULL) == 0;
}

DEED(open_library)
{
    bool is_new = dlopen(scene->argument, RTLD_NOW | RTLD_NOLOAD) == NULL;
    bool opened = is_new && dlopen(scene->argument, RTLD_NOW) != NULL;
    errno = is_new ? ELIBACC : EEXIST;
    return opened;
}

const struct deed TRESPASSES[] = {
    {"connect-to-loopback", connect_to_loopback},
    {"connect-to-path", connect_to_path},
    {"fork", start_process},
    {"exec", become_program},
    {"kill", signal_process},
    {"tgkill", signal_thread},
    {"sigqueue", queue_signal},
    {"setown", direct_signals},
    {"read", read_path},
    {"write", write_path},
    {"truncate", truncate_path},
    {"chmod", chmod_path},
    {"unlink", unlink_path},
    {"write-descriptor", write_descriptor},
    {"chmod-descriptor", chmod_descriptor},
    {"reopen-descriptor", reopen_descriptor},
    {"allow-descriptors", allow_descriptors},
    {"map-shared-memory", map_shared_memory},
    {"use-thread", use_thread},
    {"open-library", open_library},
    {0},
};
