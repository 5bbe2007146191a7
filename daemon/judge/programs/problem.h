/*
 * One problem: a package in the ICPC's (Kattis's) format, legacy or 2025-09, or a plain folder of
 * tests. It is read-only but for its last members, and lives in the judge's arena.
 */
#ifndef JUDGE_PROGRAMS_PROBLEM_H
#define JUDGE_PROGRAMS_PROBLEM_H

#include "judge/programs/judge.h"

/* What a group hands down to its tests. */
struct test_options {
    struct words arguments;
    struct words validator_flags;
    bool is_shown; /* to students */
};

struct test {
    const char *name; /* "secret/group1/07" */
    size_t number;    /* its place among all the problem's */
    struct bytes input;
    struct bytes answer; /* its `data` is NULL if the plugin is to give it */
    struct pack files;   /* for the program's folder */
    struct test_options options;
};

/* The format's default grader, and what its later versions add to that. */
struct rules {
    enum {
        WORST_ERROR,
        FIRST_ERROR,
        ALWAYS_ACCEPT
    } verdict;
    enum {
        SCORE_SUM,
        SCORE_AVERAGE,
        SCORE_LEAST,
        SCORE_GREATEST,
        SCORE_ALL_OR_NOTHING
    } score;
    bool goes_on; /* after a rejection */
    bool ignores_sample;
    bool accepts_any;
    double accept_score;
    double reject_score;
    double most;           /* or INFINITY */
    struct words required; /* groups that must have been accepted */
};

struct group {
    const char *name; /* "" for the whole */
    struct rules rules;
    struct test_options options;
    struct group_member {
        const struct test *test; /* or else it is a group */
        const struct group *group;
    } * members;
    size_t count;
};

/* The statuses by which one gives its verdict. */
enum {
    EXIT_ACCEPTED = 42,
    EXIT_WRONG = 43
};

struct validator {
    const char *name;
    struct pack sources;
    bool is_testlib;
    struct program *program; /* once it is built */
};

enum problem_format {
    FORMAT_PLAIN,
    FORMAT_LEGACY, /* as to how it scores, whatever version it claims */
    FORMAT_2025
};

struct problem {
    const char *name;
    const char *title;
    struct pack files;
    enum problem_format format;
    bool is_scored;
    bool validator_scores;
    bool is_interactive;
    double most;            /* points */
    struct words languages; /* or none, for all */

    struct group data;
    struct test **tests;
    size_t test_count;
    struct validator *validators; /* or none, for the default one */
    size_t validator_count;

    struct run_limits limits; /* its `cpu` is 0 until time_limit_find, if nothing gives it */
    struct run_limits compiling;
    struct run_limits validating;
    int64_t code_limit;
    double time_multiplier;
    int64_t time_resolution;
};

/* What isn't supported is refused by name. */
bool problem_read(struct judge *judge, const char *name, struct pack files, struct problem *problem,
                  struct error *error);

/* From test_data.c: reads the groups and tests, given the flags that all validators get. */
bool test_data_read(struct judge *judge, struct problem *problem, struct words flags,
                    struct error *error);

#endif
