/* What one run of the judge has been told, and what all its parts share. */
#ifndef JUDGE_PROGRAMS_JUDGE_H
#define JUDGE_PROGRAMS_JUDGE_H

#include "base/json.h"
#include "judge/runner/messages.h"
#include "judge/runner/pack.h"

/* Whose an error is, as its `status`. One that the system gave is the machine's, whatever that
 * says.
 */
enum fault {
    FAULT_PACKAGE, /* or the judge's own */
    FAULT_STUDENT,
    FAULT_MACHINE /* so it is tried again later */
};

/* In microseconds and bytes. */
#define SECOND INT64_C(1000000)
#define MEBIBYTE (INT64_C(1) << 20)

struct judge {
    const json_t *order;
    const json_t *settings;
    bool reveals;               /* what hidden tests hold */
    struct language *languages; /* see languages.h */
    size_t language_count;
    struct plugin_host *plugin; /* once it has been loaded */
    struct arena arena;         /* which lasts as long as the process */
};

/* A number among the settings; or 0. */
static inline int64_t judge_setting(const struct judge *judge, const char *name)
{
    return json_integer_value(json_object_get(judge->settings, name));
}

#endif
