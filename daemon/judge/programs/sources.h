/* From files as a student saved them to what a compiler takes. */
#ifndef JUDGE_PROGRAMS_SOURCES_H
#define JUDGE_PROGRAMS_SOURCES_H

#include "judge/programs/languages.h"
#include "judge/programs/problem.h"

struct sources {
    struct language *language;
    struct pack files; /* text, in UTF-8 */
    struct pack data;  /* those of them that are no code, which the program finds where it runs */
    struct placeholders values;
};

/* Unpacks ZIP files, and leaves out what an editor or a compiler made. */
bool sources_gather(struct judge *judge, struct pack given, struct pack *files,
                    struct error *error);

/* Finds the language and where the program starts. With a problem, its rules for submissions apply.
 */
bool sources_prepare(struct judge *judge, struct pack files, const struct problem *problem,
                     struct sources *sources, struct error *error);

#endif
