/* The keys in force, once each has replaced the versions that it covers. */
#ifndef GRADING_SCORING_KEYRING_H
#define GRADING_SCORING_KEYRING_H

#include "grading/scoring/grades.h"

struct keyring {
    const struct key_version **versions; /* in order of their names, so "" is first */
    size_t count;
};

/* `keys` are in order of arrival. */
struct keyring keyring_of(const struct key *keys, size_t count, struct arena *arena);

/* The key for a sheet's version, which may be ""; or NULL. */
const struct key_version *keyring_find(const struct keyring *keyring, const char *version);

/* Whether a sheet's version decides its key. */
bool keyring_has_versions(const struct keyring *keyring);

/* The question of this id, or NULL. The search starts at `place`, where it usually is. */
const struct key_question *keyring_question(const struct key_version *key, const char *id,
                                            size_t place);

/* The place of the last key that changed anything; or 0. */
size_t keyring_last_change(const struct key *keys, size_t count, struct arena *arena);

/* Sets the grades' edits. */
void keyring_compare(const struct keyring *before, const struct keyring *after,
                     struct grades *grades, struct arena *arena);

#endif
