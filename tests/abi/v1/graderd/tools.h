/* Extension: commands of the plugin's own, run as `graderd tool PLUGIN TOOL ...`. */
#ifndef GRADERD_TOOLS_H
#define GRADERD_TOOLS_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRADERD_TOOLS "tools/1"

struct graderd_tool {
    size_t size;
    const char *name;
    const char *summary; /* one line */

    /*
     * Like main, with the tool's name in argv[0]. It runs as the person who typed the command,
     * outside the sandbox. Returns 0, 1 for a refused input or 2 for a wrong call.
     */
    int (*run)(int argc, char **argv);
};

struct graderd_tools {
    size_t size;
    const char *id;                   /* GRADERD_TOOLS */
    const struct graderd_tool *tools; /* ends with an entry whose size is 0 */
};

#ifdef __cplusplus
}
#endif

#endif
