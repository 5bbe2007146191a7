/*
 * Chance that is the same on every run. Roll once per statement: C leaves the order of arguments
 * and initialisers open, and a seed should mean one sheet with every compiler.
 */
#ifndef SIMULATOR_DICE_H
#define SIMULATOR_DICE_H

#include <stdbool.h>
#include <stdint.h>

struct dice {
    uint64_t state; /* any value is a good seed */
};

/* SplitMix64. */
static inline uint64_t dice_roll(struct dice *dice)
{
    uint64_t bits = dice->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* Both ends are possible. */
static inline int dice_whole(struct dice *dice, int low, int high)
{
    return low + (int)(dice_roll(dice) % (uint64_t)(high - low + 1));
}

static inline float dice_real(struct dice *dice, float low, float high)
{
    return low + (high - low) * (float)(dice_roll(dice) >> 40) / (1 << 24);
}

/* Within `reach` of 0, and more often near it. */
static inline float dice_near(struct dice *dice, float reach)
{
    float first = dice_real(dice, 0, reach);
    return first - dice_real(dice, 0, reach);
}

static inline bool dice_chance(struct dice *dice, float probability)
{
    return dice_real(dice, 0, 1) < probability;
}

/* With the given probability a number between `low` and `high`, and otherwise 0. */
static inline float dice_sometimes(struct dice *dice, float probability, float low, float high)
{
    return dice_chance(dice, probability) ? dice_real(dice, low, high) : 0;
}

#define DICE_PICK(dice, array) ((array)[dice_roll(dice) % (sizeof(array) / sizeof((array)[0]))])

#endif
