/*
 * What is costly to find out again, under the folder that the settings name: compiled programs and
 * the plugin's answers, which may go at any time, and time limits, which stay. Nothing fails for
 * want of it.
 */
#ifndef JUDGE_PROGRAMS_CACHE_H
#define JUDGE_PROGRAMS_CACHE_H

#include "judge/programs/judge.h"

#define CACHE_PROGRAMS "programs"
#define CACHE_LIMITS "limits"

/* Returned by value. Nobody can find two packs with one key. */
struct cache_key {
    char text[65];
};

struct cache_key cache_key_of(struct pack contents);

/* Each entry is a pack. Its mapping lasts as long as the process. */
bool cache_find(struct judge *judge, const char *kind, struct cache_key key, struct pack *found);
void cache_keep(struct judge *judge, const char *kind, struct cache_key key, struct pack pack);

/* Waits until no other judge is finding a time limit. Returns the lock, or -1. */
int cache_lock_limits(struct judge *judge);

#endif
