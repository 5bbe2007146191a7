/* What a student means to say on a sheet, and where the marking goes wrong. This is the truth. */
#ifndef SIMULATOR_RESPONSE_H
#define SIMULATOR_RESPONSE_H

#include "layout/layout.h"
#include "lib/arena.h"
#include "simulator/dice.h"

enum flaw {
    FLAW_NONE,
    /* In a box that isn't meant. */
    FLAW_GOOD_ERASURE,
    FLAW_HALF_ERASURE,
    FLAW_WHITE_OUT,
    FLAW_CROSSED_OUT,
    FLAW_STRAY_STROKE,
    /* In the box that is meant. */
    FLAW_TICK,
    FLAW_CROSS,
    FLAW_FAINT,
    FLAW_HALF_FILLED,
    /* In a number. It has no right reading, so it must be flagged. */
    FLAW_GAP,
    FLAW_DOUBLE_DIGIT,
    FLAW_COUNT
};

extern const char *const FLAW_NAMES[FLAW_COUNT];

/* One group of boxes: a question's options, or a digit's. */
struct choice {
    const struct block *block;
    size_t group;
    uint64_t meant; /* a bit per option */
    enum flaw flaw;
    size_t flawed_option;
};

/* A question or a field. */
struct item {
    const char *name;
    bool is_question;
    struct choice *choices;
    size_t choice_count;
    const char *printed; /* its value, if the sheet came with it filled in; or NULL */
};

/* It borrows the layout, and lives in the arena that it was made in. */
struct response {
    struct item *items; /* in the layout's order */
    size_t item_count;
};

/* How a student tends to go wrong. */
struct habits {
    float flaw_rate; /* the share of questions */
    bool erases;     /* or else corrects with white-out and crossing out */
    bool never_faint;
};

/* With no marks. The groups of one name must follow each other in the layout. */
struct response response_blank(const struct layout *layout, struct arena *arena);

/* Mostly one mark a question, but some have none or two, and some numbers are short or wrong. */
void response_answer_at_random(struct response *response, struct dice *dice);

/* Gives flaws to some of the questions that have one mark. */
void response_spoil(struct response *response, struct habits habits, struct dice *dice);

/* Or NULL. */
struct item *response_find(const struct response *response, const char *name);

/* Marks the options with these labels: any in a single group, or else one a group, or ' '. */
void item_set(struct item *item, const char *labels);

/* The labels of the boxes that are meant. */
const char *item_value(const struct item *item, struct arena *arena);

enum flaw item_flaw(const struct item *item);

#endif
