/* A progress bar on the terminal's last line, with the log scrolling above it. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdint.h>

/* Takes over the log. The lines that only say "done" are left out, since the bar counts them. */
void progress_begin(void);

void progress_show(uint64_t finished, uint64_t left);

/* Leaves the bar on the screen as it last was. */
void progress_end(void);

#endif
