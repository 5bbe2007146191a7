/*
 * A speaker does best to silence the opponent who would speak next. So all that passes from one
 * speaker to the next is the lead: how many opponents R has yet to silence or, below zero, D has.
 * Each employee moves the lead one step their own way, by speaking or by using up a silencing.
 *
 * Every turn either silences someone or adds to the lead, so there are a few turns per employee
 * in all. They are taken eight at a time, from a table.
 */
#include "election.h"

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    GROUP = 8 /* employees in a byte: the first in the lowest bit, with 1 for R */
};

/* Employees in speaking order. */
struct roll {
    uint8_t *groups;
    size_t count;
    unsigned last_group; /* a copy of the unfinished group, so that appending needn't load it */
};

struct election {
    struct roll roll;
    uint8_t storage[];
};

/* What comes of one group's turns. */
struct outcome {
    uint8_t survivors;
    uint8_t survivor_count;
};

/* By the lead and the group. A lead beyond GROUP has the same outcome as one of GROUP. */
static struct outcome outcomes[2 * GROUP + 1][1 << GROUP];
static int8_t swings[1 << GROUP]; /* how far a group moves the lead */

static struct outcome take_turns(unsigned group, size_t count, int64_t *lead)
{
    struct outcome outcome = {0, 0};
    for (size_t i = 0; i < count; i++) {
        bool is_r = (group >> i & 1) != 0;
        if (is_r ? *lead >= 0 : *lead <= 0) {
            outcome.survivors |= (uint8_t)(is_r << outcome.survivor_count);
            outcome.survivor_count++;
        }
        *lead += is_r ? 1 : -1;
    }
    return outcome;
}

__attribute__((constructor)) static void fill_tables(void)
{
    for (unsigned group = 0; group < 1 << GROUP; group++) {
        for (int64_t before = -GROUP; before <= GROUP; before++) {
            int64_t after = before;
            outcomes[before + GROUP][group] = take_turns(group, GROUP, &after);
            swings[group] = (int8_t)(after - before);
        }
    }
}

/* Appends up to a group. It has no branch, since the counts are as good as random. */
static void append(struct roll *roll, unsigned employees, size_t count)
{
    size_t held = roll->count % GROUP;
    unsigned bits = roll->last_group | employees << held;
    roll->groups[roll->count / GROUP] = (uint8_t)bits;
    roll->last_group = bits >> ((held + count) & GROUP);
    roll->count += count;
}

struct election *election_create(size_t capacity)
{
    struct election *election = malloc(sizeof *election + capacity / GROUP + 1);
    if (election != NULL) {
        election->roll = (struct roll){.groups = election->storage};
    }
    return election;
}

/* Bit 1 is set in 'R' and not in 'D'. The product gathers that bit of every letter in its top. */
static unsigned pack_group(const char *factions)
{
    uint64_t letters;
    memcpy(&letters, factions, sizeof letters);
    return (unsigned)((le64toh(letters) >> 1 & 0x0101010101010101) * 0x0102040810204080 >> 56);
}

void election_add(struct election *election, const char *factions, size_t count)
{
    struct roll roll = election->roll;
    size_t i = 0;
    for (; i + GROUP <= count; i += GROUP) {
        append(&roll, pack_group(factions + i), GROUP);
    }
    for (; i < count; i++) {
        append(&roll, factions[i] == 'R', 1);
    }
    election->roll = roll;
}

/* Keeps the survivors in place, as they never overtake the speakers. Returns the new lead. */
static int64_t hold_round(struct roll *roll, int64_t lead)
{
    const uint8_t *groups = roll->groups;
    size_t whole_groups = roll->count / GROUP;
    struct roll survivors = {.groups = roll->groups};
    for (size_t i = 0; i < whole_groups; i++) {
        uint8_t group = groups[i];
        int64_t capped = lead < GROUP ? lead : GROUP;
        capped = capped > -GROUP ? capped : -GROUP;
        struct outcome outcome = outcomes[capped + GROUP][group];
        append(&survivors, outcome.survivors, outcome.survivor_count);
        lead += swings[group];
    }
    struct outcome rest = take_turns(roll->last_group, roll->count % GROUP, &lead);
    append(&survivors, rest.survivors, rest.survivor_count);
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
