/* The config's languages: which a file is in, where its tools are, and their command lines. */
#ifndef JUDGE_PROGRAMS_LANGUAGES_H
#define JUDGE_PROGRAMS_LANGUAGES_H

#include "judge/programs/judge.h"

struct language {
    const char *name;
    const json_t *keys;

    /* Once languages_is_installed has been asked. */
    bool is_sought;
    bool is_installed;
    const char *path;     /* as PATH has it, in a box */
    struct words folders; /* of its tools, where those aren't the system's */
};

/* What stands for the names in braces. */
struct placeholders {
    struct words sources;
    const char *main;       /* or NULL */
    const char *main_class; /* or NULL */
    int64_t memory;
};

void languages_load(struct judge *judge);

/* By its extension; or NULL. */
struct language *languages_of(struct judge *judge, const char *path);

bool languages_is_installed(struct judge *judge, struct language *language);

/* Those that are installed, and among `allowed` unless that is empty, for people. */
const char *languages_list(struct judge *judge, struct words allowed);

/* Whether its commands have such as "{main}". */
bool languages_needs(const struct language *language, const char *placeholder);

/* Whether a file matches one of its keys, which is a regular expression. */
bool languages_matches(const struct language *language, const char *key, struct bytes text);

/* The words of "compile" or "run", the first as an absolute path; or none. */
struct words languages_command(struct judge *judge, struct language *language, const char *key,
                               const struct placeholders *values);

/* `language` may be NULL, for a script. */
struct words languages_environment(struct judge *judge, const struct language *language,
                                   const struct placeholders *values);

#endif
