/* The commands that omr adds to graderd. Each is the `run` of a struct graderd_tool. */
#ifndef OMR_TOOLS_TOOLS_H
#define OMR_TOOLS_TOOLS_H

#include <graderd/plugin.h>

enum tool_exit {
    TOOL_DONE,
    TOOL_REFUSED, /* an input, or a file that can't be read or written */
    TOOL_MISUSED
};

/* Writes the project's own answer sheet as a PDF. */
int tool_sheet(int argc, char **argv);

/* The same in a worker, for an exam's print.ini. */
graderd_status tool_print_exam(const struct graderd_host *host);

/* Writes the layout of a blank form, and a picture of what was found. */
int tool_learn(int argc, char **argv);

/* Writes an OMRChecker template as a layout file. */
int tool_convert(int argc, char **argv);

#endif
