/* A package's YAML files, as JSON in which every scalar is a string. */
#ifndef JUDGE_PROGRAMS_YAML_H
#define JUDGE_PROGRAMS_YAML_H

#include "judge/programs/judge.h"

/* Gives a new object, which is empty if the file is or isn't there; or NULL. */
json_t *yaml_read(struct pack files, const char *path, struct error *error);

/* The items of a list, or the words of a string. `value` may be NULL. */
struct words yaml_words(const json_t *value, struct arena *arena);
bool yaml_words_include(struct words words, const char *word);

/* Leaves `*number` as it is if there is no such member. */
bool yaml_number(const json_t *object, const char *member, double *number, struct error *error);

#endif
