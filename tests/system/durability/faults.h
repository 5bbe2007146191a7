/*
 * graderd_faulty and its grader are the real programs, linked so that their Nth I/O call goes
 * wrong. The environment says which call and how, and they say FAULT_FIRED on standard error.
 */
#ifndef DURABILITY_FAULTS_H
#define DURABILITY_FAULTS_H

#define FAULT_AT "FAULT_AT"
#define FAULT_KIND "FAULT_KIND"
#define FAULT_FOLDER "FAULT_FOLDER" /* which the paths below are in */
#define FAULT_COUNT "fault-count"
#define FAULT_GATE "held-rename"
#define FAULT_FIRED "the fault has fired"

/* The folders whose filesystems lose power. */
#define FAULT_DISKS "one", "other"

/* Only FAULT_ERROR counts the calls that change nothing on disk. */
enum fault_kind {
    FAULT_ERROR = 1, /* the call fails */
    FAULT_CRASH,     /* SIGKILL just before it */
    FAULT_POWER_CUT, /* the same, and what wasn't synced is lost */
    FAULT_FREEZE,    /* SIGSTOP just before it */
    FAULT_HOLD,      /* only renames count, and that one waits while FAULT_GATE exists */
    FAULT_TIME_OUT   /* only the grader's time limits count, and that one has run out */
};

/* Makes the ext4 filesystem at `folder` drop every write that hasn't reached its disk. */
int fault_cut_power(const char *folder);

#endif
