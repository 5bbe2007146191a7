#include "intake/settle.h"

enum {
    /* The kernel sends the close event just before it lets go of the file, so look again soon. */
    SHORTEST_WRITER_WAIT = 2,
    LONGEST_WRITER_WAIT = 1000,
    /* No event tells of a change on a share, so only looking often dates it well. */
    LONGEST_REMOTE_WAIT = 1000,
    /* A close event is sure to come. This many times `grace` is only in case it somehow doesn't. */
    OPEN_FILE_PATIENCE = 60
};

/* How long the file must have been quiet, for the longest of the reasons that it gives. */
struct demand {
    enum wait_reason reason;
    uint64_t quiet;
};

static void demand(struct demand *strictest, enum wait_reason reason, uint64_t quiet)
{
    if (quiet > strictest->quiet) {
        *strictest = (struct demand){reason, quiet};
    }
}

static struct demand demands_of(const struct settle_facts *facts,
                                const struct config_limits *limits)
{
    struct demand strictest = {WAIT_NONE, 0};
    bool closed = facts->evidence == EVIDENCE_CLOSED;
    bool no_writer = facts->writers == FILE_WRITERS_NONE;

    /* With no writer, a file that a scan found has been closed just as surely. */
    bool finished = closed || (no_writer && facts->evidence == EVIDENCE_NONE);
    if (facts->remote || !finished) {
        demand(&strictest, WAIT_SETTLING, limits->settle);
    }
    demand(&strictest, WAIT_MIN_AGE, limits->min_age);
    if (facts->impatient) {
        return strictest;
    }
    if (facts->empty || facts->cut_off) {
        demand(&strictest, facts->empty ? WAIT_EMPTY : WAIT_CUT_OFF, limits->grace);
    }
    if (!closed && !no_writer && facts->evidence == EVIDENCE_OPEN) {
        demand(&strictest, WAIT_WRITER, limits->grace * OPEN_FILE_PATIENCE);
    } else if (!closed && !no_writer) {
        demand(&strictest, WAIT_UNSURE, limits->grace);
    }
    return strictest;
}

struct settle_verdict settle_judge(const struct settle_facts *facts,
                                   const struct config_limits *limits)
{
    if (facts->writers == FILE_WRITERS_SOME) {
        int64_t wait = facts->quiet + SHORTEST_WRITER_WAIT;
        if (facts->evidence != EVIDENCE_CLOSED || wait > LONGEST_WRITER_WAIT) {
            wait = LONGEST_WRITER_WAIT;
        }
        return (struct settle_verdict){WAIT_WRITER, wait};
    }
    struct demand strictest = demands_of(facts, limits);
    int64_t wait = (int64_t)strictest.quiet - facts->quiet;
    if (wait <= 0) {
        return (struct settle_verdict){WAIT_NONE, 0};
    }
    if (facts->remote && wait > LONGEST_REMOTE_WAIT) {
        wait = LONGEST_REMOTE_WAIT;
    }
    return (struct settle_verdict){strictest.reason, wait};
}

enum evidence settle_after_write(enum evidence evidence)
{
    bool open = evidence == EVIDENCE_CREATED || evidence == EVIDENCE_OPEN;
    return open ? EVIDENCE_OPEN : EVIDENCE_TOUCHED;
}

const char *settle_explain(enum wait_reason reason)
{
    static const char *const EXPLANATIONS[] = {
        [WAIT_NONE] = "it is in line for a worker",
        [WAIT_SETTLING] = "it changed a moment ago (settle)",
        [WAIT_WRITER] = "a program still has it open for writing",
        [WAIT_UNSURE] = "nothing tells whether it is complete, so it must stay unchanged (grace)",
        [WAIT_EMPTY] = "it is empty, and its writer may still fill it (grace)",
        [WAIT_CUT_OFF] = "it ends too soon, and its writer may still add the rest (grace)",
        [WAIT_MIN_AGE] = "it is too new (min_age)",
        [WAIT_HELD] = "it waits for another file",
        [WAIT_UNREADABLE] = "the daemon can't read it",
        [WAIT_UNMOVABLE] = "the daemon can't move it out of its folder",
        [WAIT_NOT_A_FILE] = "it is a link, pipe or device, and those are never opened",
    };
    return EXPLANATIONS[reason];
}
