/* graderd as a plugin's author has it: installed, and used from a shell. */
#ifndef AUTHOR_INSTALLATION_H
#define AUTHOR_INSTALLATION_H

#include "harness/harness.h"

/* The absolute paths of an installation's folders. */
struct installation {
    const char *programs;
    const char *libraries;
};

/* Installs this build for some other prefix, and then moves it to `folder`. */
struct installation install_in(const char *folder);

/* Runs a line in the shell, and fails the test unless it exits with 0. Returns what it printed. */
const char *shell(const char *line);

#endif
