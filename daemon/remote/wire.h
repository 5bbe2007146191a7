/*
 * What a daemon's courier and the other machines say through the broker. The number in each name is
 * the protocol's version, so programs of two versions never hear each other.
 *
 * The broker keeps only tickets, in memory: "COURIER.NUMBER", in a work queue with a subject for
 * each kind of errand. A machine that draws one calls that courier to claim the errand, to fetch
 * the files that it lacks, and to deliver the reply. It ends the ticket once the courier has no
 * more need of it.
 */
#ifndef REMOTE_WIRE_H
#define REMOTE_WIRE_H

#include "lib/records/codec.h"

#include <sodium.h>

#define WIRE_STREAM "GRADERD_1"
#define WIRE_TICKETS "graderd.1.tickets."  /* and the digest of a kind */
#define WIRE_COURIER "graderd.1.courier."  /* and its name; for calls */
#define WIRE_MACHINES "graderd.1.machines" /* each says its JSON there: see relay_report */
#define WIRE_ROLL_CALL "graderd.1.roll"    /* has them say it at once */

enum {
    WIRE_CHUNK = 512 << 10, /* bytes; a broker takes messages of 1 MB */
    WIRE_PULSE = 1000,      /* milliseconds between a machine's signs of life */
    WIRE_SILENCE = 6000     /* after which it is gone, and its tickets go to others */
};

struct wire_file {
    const char *digest;
    int64_t size;
};

/* A call or its answer. Each uses the members that its type names, and `number`. */
struct call {
    enum call_type {
        CALL_CLAIM,   /* `is_alone`; answered with `claim`, the `files`, and the order as `bytes` */
        CALL_FETCH,   /* `file`, `offset`; answered with `bytes` */
        CALL_DELIVER, /* `claim`, the reply's `size`, `offset`, `bytes` */
        CALL_DECLINE, /* why, as `bytes` */

        CALL_GRANTED,
        CALL_OVER,      /* nobody wants it any more */
        CALL_GIVE_BACK, /* it is for another to do */
        CALL_RUN_ALONE  /* machines have been lost with it, so claim it with nothing else running */
    } type;
    int64_t number;
    int64_t claim;
    bool is_alone;
    size_t file;
    int64_t offset;
    int64_t size;
    struct wire_file *files;
    size_t file_count;
    struct bytes bytes;
};

/* The bytes live in the arena. */
struct bytes wire_encode(struct call call, struct arena *arena);
bool wire_decode(struct bytes bytes, struct arena *arena, struct call *call);

/* BLAKE2b, in hex. Returned by value. */
struct wire_digest {
    char text[2 * crypto_generichash_BYTES + 1];
};

struct wire_digest wire_digest_of(const char *text);

/* Fails with errno. */
bool wire_digest_file(int fd, struct wire_digest *digest);

/* A nameless file for so many bytes: in memory if they are few. Fails with errno. */
int wire_open_scratch(int64_t size);

#endif
