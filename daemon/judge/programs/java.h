/* What Java's tools want to know of a source, which students needn't have named after its class. */
#ifndef JUDGE_PROGRAMS_JAVA_H
#define JUDGE_PROGRAMS_JAVA_H

#include "lib/arena.h"

/* Either may be NULL. */
struct java_classes {
    const char *public_class;
    const char *main_class; /* with its package, and any classes around it */
};

struct java_classes java_find_classes(const char *source, struct arena *arena);

#endif
