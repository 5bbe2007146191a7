/*
 * What is said to the grader, and what it answers. It reads its orders from one file in memory, and
 * writes its news to another. Each is a list of messages: a kind and its bytes.
 */
#ifndef LIB_RECORDS_ORDERS_H
#define LIB_RECORDS_ORDERS_H

#include "lib/records/record.h"

#define GRADER_PROGRAM "graderd-grader"

/* In the state folder: its ledger, and what release 0.1 left for that. */
#define GRADER_LEDGER "ledger.sqlite"
#define GRADER_PARCELS "parcels"

/* Its first argument, so that a daemon that outlives an upgrade isn't misunderstood. */
#define GRADER_PROTOCOL "--orders=1"

enum grader_descriptor {
    GRADER_ORDERS_FD = 3,
    GRADER_NEWS_FD,
    GRADER_RECORD_FD /* for an inspection */
};

enum grader_message_kind {
    /* The orders have one of these. Its bytes are a folder, unless it says otherwise. */
    ORDER_PIN_KEY,    /* parse the file at this path */
    ORDER_PIN_ROSTER, /* likewise */
    ORDER_SURVEY,     /* bring the whole ledger in line with done, and say what to read again */
    ORDER_OPEN,       /* a file has come to a folder that is nowhere: an exam there starts afresh */
    ORDER_INSPECT,    /* check a file that has yet to be committed, and parse it */
    ORDER_REGRADE,    /* write the outputs that are out of date */
    ORDER_FORGET,
    ORDER_REBUILD,
    ORDER_JUDGE, /* not for the grader: see judge/calling.h */

    /* Its details. */
    ORDER_ROOT,    /* each of the config's folders, in their order */
    ORDER_QUEUE,   /* one that grades */
    ORDER_TEACHER, /* the teacher's folder of the queue in question */
    ORDER_PIN,     /* an entry, of what a config pins; with tests, its name is their course */
    ORDER_CHANGED, /* a folder that has a new record */
    ORDER_WAITING, /* an entry, of a file that waits in the inbox, with the reason */
    ORDER_SKIP,    /* an exam that isn't to be tried yet */
    ORDER_KEEP,    /* expire what is older than this many milliseconds */
    ORDER_STUDENT,
    ORDER_YES,

    NEWS_INFO, /* these two are lines for the log */
    NEWS_WARNING,
    NEWS_TROUBLE, /* with the whole run */
    NEWS_PASSED,  /* with what the file holds, for NAME.out */
    NEWS_REFUSED, /* with what is wrong, in one line; or "" for a stray table */
    NEWS_ENTRY,   /* what was parsed */
    NEWS_FILE,    /* an entry, of a file to read again or to try a layout on */
    NEWS_NAME,    /* of a file to print from, or of an archive's member, whose bytes follow */
    NEWS_BYTES,
    NEWS_LEFT_OUT, /* of an archive, and why */
    NEWS_CUT_OFF,  /* the file that is refused may be unfinished */
    NEWS_PACKAGE,  /* an entry, of problems that were dropped */
    NEWS_RUN,      /* a number for the daemon's run */
    NEWS_LEARNED,  /* a layout, or more to print from, so a survey will find files to read again */
    NEWS_EXAM,     /* it has been begun, and one of the next two follows unless the grader dies */
    NEWS_WRITTEN,
    NEWS_UNWRITTEN
};

struct grader_message {
    enum grader_message_kind kind;
    struct bytes bytes;
};

/* A record without its attachments, and the folder that it belongs to. */
struct record_entry {
    const char *folder;
    struct record_label label;
    struct bytes body;
    size_t former; /* if a later file has taken its name: which of those that had it, from 1 */
};

void orders_add(struct buffer *messages, enum grader_message_kind kind, struct bytes bytes);
void orders_add_text(struct buffer *messages, enum grader_message_kind kind, const char *text);
void orders_add_entry(struct buffer *messages, enum grader_message_kind kind,
                      struct record_entry entry);

/* Takes the next message off `rest`. Returns false if no whole one is left. */
bool orders_next(struct bytes *rest, struct grader_message *message);

/* It points into the bytes. */
struct record_entry orders_entry(struct bytes bytes);

#endif
