/*
 * One page of a paper that is printed from a key. Its QR code describes it whole, so it is read
 * with no key and no other page. Printed papers outlive releases, so a folio's plan must never
 * change.
 */
#ifndef OMR_PRINT_FOLIO_H
#define OMR_PRINT_FOLIO_H

#include "lib/keys/key.h"
#include "print/design.h"

enum {
    FOLIO_PAGE_LIMIT = 255,
    FOLIO_QUESTION_LIMIT = 250,
    FOLIO_DIGIT_LIMIT = 12, /* columns of a number, its point included */
    FOLIO_LINE_LIMIT = 24,
    FOLIO_ANCHORS = 5
};

struct folio_question {
    const char *id;
    enum question_kind kind;
    int size;           /* options, columns or lines */
    const char *labels; /* a character for each option; or NULL for A, B, C and so on */
};

struct folio {
    enum paper paper;
    int number; /* from 1 */
    int count;
    const char *title;    /* read from a code, it is a short stand-in */
    const char *copy;     /* a student's number, a copy's, or "" on a master */
    bool is_named;        /* which of those two */
    const char *version;  /* or "" */
    bool offers_versions; /* each of its characters has a bubble */
    int digits;           /* of the student number that is to be filled in */
    bool is_stamped; /* it is a page of the teacher's own, where all its questions are written */
    const struct folio_question *questions;
    size_t question_count;
};

/* In millimetres. */
struct folio_plan {
    struct layout layout;
    size_t *cluster_ends; /* among the blocks; those of a cluster lie close together */
    size_t cluster_count;
    struct area *areas; /* per question: its boxes or its frame, with its number */
    struct area body;   /* what lies between the margins and below the code */
    struct area code;
    struct point anchors[FOLIO_ANCHORS]; /* the nearest to the code first */
    bool fits;
};

static const float FOLIO_ANCHOR_SIDE = 6.3F;
static const float FOLIO_LINE_PITCH = 9;
static const float FOLIO_LABEL_HEIGHT = 7; /* above a frame or a number's cells */

struct folio_plan folio_plan(const struct folio *folio, struct arena *arena);

/* From folio_code.c. */

bool folio_fits_code(const struct folio *folio, struct arena *arena);

/* With a pixel per module. The folio must fit. */
struct image folio_symbol(const struct folio *folio, struct arena *arena);

/* The modules across the symbol that holds so many bytes. */
int folio_modules(size_t length);

/* Reads what follows a code's signature and format. It fails unless that is a folio that fits. */
bool folio_parse(struct graderd_bytes code, struct arena *arena, struct folio *folio);

#endif
