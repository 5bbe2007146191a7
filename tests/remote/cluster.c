#include "cluster.h"

#include <arpa/inet.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    MACHINE_LIMIT = 16
};

static struct process broker;
static struct process machines[MACHINE_LIMIT];
static size_t machine_count;
static int port;
static int starts;

/* Below the range that the kernel hands out, so that nothing takes it while the broker is down. */
static int find_port(void)
{
    for (int each = 10000 + getpid() % 20000;; each++) {
        struct sockaddr_in address = {.sin_family = AF_INET,
                                      .sin_port = htons((uint16_t)each),
                                      .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
        int fd = socket(AF_INET, SOCK_STREAM, 0);
        bool is_free = bind(fd, (struct sockaddr *)&address, sizeof address) == 0;
        close(fd);
        if (is_free) {
            return each;
        }
    }
}

int cluster_enter(void **state)
{
    port = find_port();
    machine_count = 0;
    return scratch_enter(state);
}

int cluster_leave(void **state)
{
    bool is_sound = true;
    for (struct process *each = machines; each < machines + machine_count; each++) {
        if (each->pid > 0) {
            kill(each->pid, SIGTERM);
            struct outcome outcome = process_end(each);
            is_sound &= outcome.status == 0;
            print_message("%s", outcome.status == 0 ? "" : outcome.err);
        }
    }
    broker_kill();
    return harness_clean_up(state) != 0 || !is_sound;
}

const char *broker_address(void)
{
    return formatted("127.0.0.1:%d", port);
}

void broker_start(const char *config)
{
    write_file("nats.conf", formatted("listen: %s\njetstream { store_dir: store-%d }\n%s",
                                      broker_address(), ++starts, config));
    broker =
        process_start((const char *const[]){"/usr/sbin/nats-server", "-c", "nats.conf", NULL}, "");
    WAIT_UNTIL(strstr(process_errors(&broker), "Server is ready") != NULL);
}

void broker_kill(void)
{
    if (broker.pid > 0) {
        machine_end(&broker, SIGKILL);
    }
}

const char *with_remote(const char *rest)
{
    return formatted("[remote]\nurl = nats://%s\n%s", broker_address(), rest);
}

struct process *machine_start_with(const char *config, const char *sign)
{
    struct process *machine = &machines[machine_count++];
    const char *file = formatted("machine-%zu.ini", machine_count);
    write_file(file, config);
    *machine = process_start(
        (const char *const[]){"env", formatted("XDG_CACHE_HOME=%s", scratch_path("cache")),
                              GRADERD_PROGRAM, "work", "-c", file, NULL},
        "");
    WAIT_UNTIL(strstr(process_errors(machine), sign) != NULL || process_has_exited(machine));
    expect_contains(process_errors(machine), sign);
    return machine;
}

struct process *machine_start(void)
{
    return machine_start_with(with_remote("[daemon]\nworkers = 1\nplugin_path = " FIXTURE_DIR "\n"),
                              "ready");
}

void machine_end(struct process *machine, int signal)
{
    kill(machine->pid, signal);
    process_end(machine);
    machine->pid = 0;
}

bool machine_has_worker(const struct process *machine)
{
    return *shell(formatted("pgrep -P %d -f -- --worker || :", machine->pid)) != '\0';
}
