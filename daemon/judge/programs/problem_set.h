/* The problems of a queue or a folder, as one pack in which each is a folder. */
#ifndef JUDGE_PROGRAMS_PROBLEM_SET_H
#define JUDGE_PROGRAMS_PROBLEM_SET_H

#include "judge/programs/problem.h"

struct set_problem {
    const char *name;
    struct pack files;
    int64_t digest; /* of all that bears on a verdict */
};

struct problem_set {
    struct set_problem *items;
    size_t count;
};

/* The most that a package's files may have together, in bytes. */
#define PROBLEM_SET_LIMIT (UINT64_C(2) << 30)

/* Finds them among the files of a folder or a ZIP file, which is called `name`. There may be none.
 */
bool problem_set_find(struct pack files, const char *name, struct arena *arena,
                      struct problem_set *set, struct error *error);

/* The same for the folder or the ZIP file at a path. */
bool problem_set_load(const char *path, struct arena *arena, struct problem_set *set,
                      struct error *error);

bool problem_set_write(struct problem_set set, int fd, struct error *error);

/* Adds those that were written so. Each takes the place of any with its name. */
bool problem_set_add(struct problem_set *set, struct bytes pack, struct arena *arena,
                     struct error *error);

/* The one of this name in any case; or NULL. */
const struct set_problem *problem_set_named(struct problem_set set, const char *name);

/* The one that a file's name is or has as a word, such as "vote" in "Vote (1).c"; or NULL. */
const struct set_problem *problem_set_hinted(struct problem_set set, const char *file);

/* Their names, with commas between. */
const char *problem_set_list(struct problem_set set, struct arena *arena);

#endif
