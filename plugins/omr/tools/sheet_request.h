/* What the person asked of `graderd omr sheet`. Its strings are those of the command line. */
#ifndef OMR_TOOLS_SHEET_REQUEST_H
#define OMR_TOOLS_SHEET_REQUEST_H

#include "print/design.h"

struct sheet_request {
    bool wants_help; /* then nothing else counts */
    struct design design;
    const char *output;
    const char *layout; /* or NULL */
    const char *roster; /* or NULL */
};

extern const char SHEET_HELP[];

/* On success, the design is a checked one. */
bool sheet_request_parse(int argc, char **argv, struct sheet_request *request, struct error *error);

#endif
