/* Whether a file is complete enough to solve, and if not, when to look again. */
#ifndef INTAKE_SETTLE_H
#define INTAKE_SETTLE_H

#include "base/file.h"
#include "config/config.h"

/* What the events so far say about a file. */
enum evidence {
    EVIDENCE_NONE,    /* a scan found it */
    EVIDENCE_CREATED, /* which is all that a hard link ever says */
    EVIDENCE_OPEN,    /* created and written to, and not closed since */
    EVIDENCE_TOUCHED, /* changed, though perhaps only its date */
    EVIDENCE_CLOSED   /* closed after writing, or renamed in */
};

enum wait_reason {
    WAIT_NONE,
    WAIT_SETTLING,
    WAIT_WRITER,
    WAIT_UNSURE,
    WAIT_EMPTY,
    WAIT_CUT_OFF,
    WAIT_MIN_AGE,
    WAIT_HELD, /* it is complete, and whoever took it has asked for it to wait */
    /* From here on, waiting alone won't help. */
    WAIT_UNREADABLE,
    WAIT_UNMOVABLE,
    WAIT_NOT_A_FILE
};

struct settle_facts {
    enum evidence evidence;
    enum file_writers writers;
    bool remote;
    bool empty;
    bool cut_off;   /* the plugin said so of these very bytes */
    bool impatient; /* --once: nobody will be here after `grace` */
    int64_t quiet;  /* for how long it hasn't changed */
};

struct settle_verdict {
    enum wait_reason reason;
    int64_t wait; /* until the next look */
};

struct settle_verdict settle_judge(const struct settle_facts *facts,
                                   const struct config_limits *limits);

/* The evidence after a file was written to. */
enum evidence settle_after_write(enum evidence evidence);

/* Why a file waits, for a person to read. */
const char *settle_explain(enum wait_reason reason);

#endif
