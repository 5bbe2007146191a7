/* What the person asked of `graderd omr sheet`. Its strings are those of the command line. */
#ifndef OMR_TOOLS_SHEET_REQUEST_H
#define OMR_TOOLS_SHEET_REQUEST_H

#include "print/design.h"

enum {
    SHEET_PAPER_LIMIT = 26,
    SHEET_NOT_GIVEN = -1
};

struct sheet_request {
    bool wants_help; /* then nothing else counts */
    struct design design;
    const char *output;
    const char *layout; /* or NULL */
    const char *roster; /* or NULL */
    const char *key;    /* or NULL */
    const char *papers[SHEET_PAPER_LIMIT];
    size_t paper_count;
    int copies; /* or 0 */
    int sides;
    struct words words;
};

extern const char SHEET_HELP[];

/* On success, the design is a checked one. */
bool sheet_request_parse(int argc, char **argv, struct sheet_request *request, struct error *error);

/* The same from a print.ini's lines, as include/graderd/printing.h has them. It cuts them up. */
bool sheet_request_read(char *lines, bool has_key, struct sheet_request *request,
                        struct error *error);

#endif
