/* What the person asked of `graderd omr learn`. It borrows the command line and an arena. */
#ifndef OMR_TOOLS_LEARN_REQUEST_H
#define OMR_TOOLS_LEARN_REQUEST_H

#include "layout/layout.h"
#include "lib/arena.h"
#include "lib/error.h"

#include <graderd/plugin.h>

/* The way that one group's options run. */
enum direction {
    DIRECTION_UNSAID,
    DIRECTION_ACROSS,
    DIRECTION_DOWN
};

/* What one block is said to be. */
struct correction {
    size_t number;
    enum block_role role;
    const char *field; /* its name, if it is one */
    enum direction direction;
};

struct learn_request {
    bool wants_help; /* then nothing else counts */
    const char *blank;
    const char *output;
    const char *picture; /* or NULL */
    struct point down;   /* on the picture, from the form's top to its bottom; or zero */
    bool says_order;
    bool numbers_across;
    bool lists_questions; /* then only the corrections' are questions, in their order */
    const char *digits;
    struct correction *corrections; /* no two of one block */
    size_t correction_count;
};

extern const char LEARN_HELP[];

bool learn_request_parse(int argc, char **argv, struct arena *arena, struct learn_request *request,
                         struct error *error);

#endif
