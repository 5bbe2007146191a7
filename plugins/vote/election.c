/*
 * A speaker does best to silence the opponent who would speak next. So all that passes from one
 * speaker to the next is the lead: how many opponents R has yet to silence or, below zero, D has.
 * Each employee moves the lead one step their own way, by speaking or by using up a silencing.
 *
 * Every turn either silences someone or adds to the lead, so there are a few turns per employee
 * in all. They are taken 64 at a time while one faction is well ahead, and otherwise eight at a
 * time, from a table.
 */
#include "election.h"

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* An employee is a bit, with 1 for R. The first to speak is in the lowest. */
enum {
    GROUP = 8, /* employees in a byte */
    WORD = 64  /* and in a word */
};

/* Employees in speaking order. */
struct roll {
    uint64_t *words;
    size_t count;
    uint64_t last_word; /* the unfinished one, which isn't in `words` yet */
};

struct election {
    struct roll roll;
    uint64_t storage[];
};

/* Up to a word of employees. */
struct batch {
    uint64_t employees;
    size_t count;
};

/* What comes of one group's turns. */
struct outcome {
    uint8_t survivors;
    uint8_t survivor_count;
};

/* By the lead and the group. A lead beyond GROUP has the same outcome as one of GROUP. */
static struct outcome outcomes[2 * GROUP + 1][1 << GROUP];
static int8_t swings[1 << GROUP]; /* how far a group moves the lead */

/* Each of the take_ functions moves the lead, and returns the survivors. */
static struct batch take_turns(struct batch speakers, int64_t *lead)
{
    struct batch survivors = {0, 0};
    for (size_t i = 0; i < speakers.count; i++) {
        bool is_r = (speakers.employees >> i & 1) != 0;
        if (is_r ? *lead >= 0 : *lead <= 0) {
            survivors.employees |= (uint64_t)is_r << survivors.count;
            survivors.count++;
        }
        *lead += is_r ? 1 : -1;
    }
    return survivors;
}

__attribute__((constructor)) static void fill_tables(void)
{
    for (unsigned group = 0; group < 1 << GROUP; group++) {
        for (int64_t before = -GROUP; before <= GROUP; before++) {
            int64_t after = before;
            struct batch survivors = take_turns((struct batch){group, GROUP}, &after);
            outcomes[before + GROUP][group] =
                (struct outcome){(uint8_t)survivors.employees, (uint8_t)survivors.count};
            swings[group] = (int8_t)(after - before);
        }
    }
}

static struct batch take_groups(uint64_t word, int64_t *lead)
{
    struct batch survivors = {0, 0};
#pragma GCC unroll 8
    for (size_t i = 0; i < WORD; i += GROUP) {
        uint8_t group = (uint8_t)(word >> i);
        int64_t capped = *lead < GROUP ? *lead : GROUP;
        capped = capped > -GROUP ? capped : -GROUP;
        struct outcome outcome = outcomes[capped + GROUP][group];
        survivors.employees |= (uint64_t)outcome.survivors << survivors.count;
        survivors.count += outcome.survivor_count;
        *lead += swings[group];
    }
    return survivors;
}

/* A lead that can't run out within the word silences one faction, and leaves the other whole. */
static struct batch take_word(uint64_t word, int64_t *lead)
{
    if (llabs(*lead) < WORD) {
        return take_groups(word, lead);
    }
    size_t r_count = (size_t)__builtin_popcountll(word);
    struct batch all_r = {r_count < WORD ? (UINT64_C(1) << r_count) - 1 : UINT64_MAX, r_count};
    struct batch survivors = *lead > 0 ? all_r : (struct batch){0, WORD - r_count};
    *lead += 2 * (int64_t)r_count - WORD;
    return survivors;
}

/* It has no branch, since the counts are as good as random. */
static inline void append(struct roll *roll, struct batch batch)
{
    size_t held = roll->count % WORD;
    uint64_t joined = roll->last_word | batch.employees << held;
    uint64_t excess = batch.employees >> 1 >> (WORD - 1 - held); /* C has no shift by 64 */
    roll->words[roll->count / WORD] = joined;
    roll->last_word = excess | (joined & ((held + batch.count) / WORD - 1));
    roll->count += batch.count;
}

struct election *election_create(size_t capacity)
{
    struct election *election = malloc(sizeof *election + (capacity / WORD + 1) * sizeof(uint64_t));
    if (election != NULL) {
        election->roll = (struct roll){.words = election->storage};
    }
    return election;
}

/* Bit 1 is set in 'R' and not in 'D'. The product gathers that bit of eight letters in its top. */
static uint64_t pack_group(const char *factions)
{
    uint64_t letters;
    memcpy(&letters, factions, sizeof letters);
    return (le64toh(letters) & 0x0202020202020202) * 0x0081020408102040 >> 56;
}

static inline struct batch pack(const char *factions, size_t count)
{
    struct batch batch = {0, 0};
#pragma GCC unroll 8
    for (; batch.count + GROUP <= count; batch.count += GROUP) {
        batch.employees |= pack_group(factions + batch.count) << batch.count;
    }
    for (; batch.count < count; batch.count++) {
        batch.employees |= (uint64_t)(factions[batch.count] == 'R') << batch.count;
    }
    return batch;
}

void election_add(struct election *election, const char *factions, size_t count)
{
    struct roll roll = election->roll;
    size_t i = 0;
    for (; i + WORD <= count; i += WORD) {
        append(&roll, pack(factions + i, WORD));
    }
    append(&roll, pack(factions + i, count - i));
    election->roll = roll;
}

/* Keeps the survivors in place, as they never overtake the speakers. Returns the new lead. */
static int64_t hold_round(struct roll *roll, int64_t lead)
{
    const struct roll speakers = *roll;
    struct roll survivors = {.words = speakers.words};
    for (size_t i = 0; i < speakers.count / WORD; i++) {
        append(&survivors, take_word(speakers.words[i], &lead));
    }
    append(&survivors,
           take_turns((struct batch){speakers.last_word, speakers.count % WORD}, &lead));
    *roll = survivors;
    return lead;
}

char election_decide(struct election *election)
{
    /* A faction has won once its lead is enough to silence everyone who is left. */
    int64_t lead = 0;
    while ((size_t)llabs(lead) < election->roll.count) {
        lead = hold_round(&election->roll, lead);
    }
    return lead > 0 ? 'R' : 'D';
}

void election_free(struct election *election)
{
    free(election);
}
