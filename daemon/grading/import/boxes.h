/* Where a reading's boxes are in its scan, from the plugin's account of it. */
#ifndef GRADING_IMPORT_BOXES_H
#define GRADING_IMPORT_BOXES_H

#include "lib/records/codec.h"

struct box {
    int64_t part; /* its sheet's */
    const char *question;
    char label; /* its one character; or else 0 */
    double x;   /* of its middle */
    double y;
    double reach; /* half of its shorter side */
};

/* In the account's order, which is that of pages, sheets, questions and options. */
struct boxes {
    struct box *items;
    size_t count;
};

/* None if the account has none, or is damaged. */
struct boxes boxes_read(struct bytes json, struct arena *arena);

#endif
