/*
 * How graderd-judge is called. It reads its orders and writes its news as the grader does
 * (lib/records/orders.h), but has one order, whose bytes are a JSON object:
 *
 *   action    one of those below
 *   settings  what config_judge_settings gives, and the "plugin" if the queue has one
 *   folder    of problems, for the actions that start from one
 *   path      of its input below the queue's folder; for a person, of their file
 *   problem   that the input was judged against before, if it was
 *   packages  the paths of the records of dropped packages, in their order
 *   isTeachers  whether the input came through the teacher's folder
 */
#ifndef JUDGE_CALLING_H
#define JUDGE_CALLING_H

#include "lib/records/orders.h"

#define JUDGE_PROGRAM "graderd-judge"

/* Packs a folder, and passes with the list of its problems. */
#define JUDGE_PACK "pack"

/* Takes a teacher's ZIP file: it packs a package, and gives the members of a download. */
#define JUDGE_UNPACK "unpack"

/* Gives a student's file its verdict. */
#define JUDGE_SUBMISSION "submission"

/* For a person, who gets the outcome on standard output. */
#define JUDGE_FILE "file"
#define JUDGE_VERIFY "verify"

/*
 * As an errand, a submission has that JSON as its order; the input, the pinned pack and each
 * package's record as its files; and the news as its reply.
 */
#define JUDGE_KIND "the judge " GRADERD_VERSION
#define JUDGE_KIND_WITH JUDGE_KIND " with %s"

enum {
    JUDGE_FIRST_PACKAGE = 2,    /* among the errand's files */
    JUDGE_NEWS_LIMIT = 64 << 20 /* bytes */
};

/* Each may be missing. */
enum judge_descriptor {
    JUDGE_INPUT_FD = GRADER_RECORD_FD,
    JUDGE_PINNED_FD, /* the pack of the config's problems */
    JUDGE_PACKED_FD, /* an empty file, for a new pack */
    JUDGE_PLUGIN_FD,
    JUDGE_FILE_COUNT = JUDGE_PLUGIN_FD + 1 - JUDGE_INPUT_FD
};

#endif
