/* Every copy of a paper that is printed from a key, as one PDF. */
#ifndef OMR_TOOLS_PAPERS_H
#define OMR_TOOLS_PAPERS_H

#include "print/paging.h"
#include "tools/sheet_request.h"

#include <stdio.h>

/* The teacher's own PDF. */
struct question_paper {
    const char *version; /* or "" */
    struct graderd_bytes file;
};

struct papers_order {
    const struct sheet_request *request;
    const struct key *key;      /* or NULL for the request's count of questions */
    const struct design *named; /* for their students and names */
    size_t named_count;
    const struct question_paper *papers;
    size_t paper_count;
};

struct papers_made {
    struct paging first; /* the first copy's pages */
    size_t named_count;
    size_t count;
};

bool papers_write(const struct papers_order *order, FILE *file, struct arena *arena,
                  struct papers_made *made, struct error *error);

#endif
