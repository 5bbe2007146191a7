/* A plugin's side of the gate at which a test holds a job. harness/gate.h has the test's side. */
#ifndef TESTS_PLUGINS_GATE_H
#define TESTS_PLUGINS_GATE_H

#include <graderd/plugin.h>

#include <fcntl.h>
#include <unistd.h>

#define GATE_OPTION                                                                                \
    {                                                                                              \
        sizeof(struct graderd_option), "gate", GRADERD_OPTION_TEXT, NULL,                          \
            "A path; jobs wait while it exists"                                                    \
    }

/* The descriptor shows the test who is waiting. With O_PATH it gives no access to the file. */
static inline void wait_at_gate(const struct graderd_host *host)
{
    const char *path = host->option(host, "gate");
    int gate = path != NULL ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (gate >= 0) {
        while (access(path, F_OK) == 0) {
            usleep(2000);
        }
        close(gate);
    }
}

#endif
