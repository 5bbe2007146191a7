/* The daemon of the running test, and the results that it publishes. */
#ifndef HARNESS_DAEMON_H
#define HARNESS_DAEMON_H

#include "harness/process.h"

#define CONFIG "graderd.ini"

/*
 * Writes CONFIG. `text` continues a [daemon] section that makes the scratch folder the root and
 * finds the plugins of tests/plugins.
 */
void write_config(const char *text);

/* Starts `graderd watch` with these arguments, and waits until it is ready. */
#define daemon_start(...) daemon_start_command(GRADERD_COMMAND("watch", __VA_ARGS__))
void daemon_start_command(const char *const command[]);

/* Writes CONFIG, and starts the daemon with it. */
void daemon_start_with_config(const char *text);

/* The running daemon's process, or 0. */
pid_t daemon_pid(void);

/* What the running daemon has logged so far. */
const char *daemon_log(void);

/* Whether the daemon has this file open, as it does an input while a worker solves it. */
bool daemon_has_open(const char *path);

/* Waits until `graderd status`, with CONFIG, says this. */
void await_status(const char *part);

/* Sends a signal, and waits for the daemon to exit. Another can then be started. */
struct outcome daemon_end(int signal);

/* Ends the daemon with SIGTERM, and fails the test unless it exits with 0. */
void daemon_stop(void);

/* Waits for a file, and returns its contents. Fails at once if the daemon has died. */
const char *wait_for_file(const char *path);

#define expect_file(path, text) assert_string_equal(wait_for_file(path), text)

#endif
