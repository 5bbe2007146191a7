/* A record's body, as bytes. To change what this writes is to give records a new version. */
#ifndef GRADING_STORE_CONTENTS_H
#define GRADING_STORE_CONTENTS_H

#include "grading/import/files.h"

/* The forms that have been read, so that the sheets of several files share them. `{0}` is none. */
struct forms {
    struct known_form *latest;
};

/* The bytes live in the arena. */
struct bytes contents_encode(const struct contents *contents, struct arena *arena);

/* It points into the body. Its roster has people, but no students until it is numbered. */
bool contents_decode(struct bytes body, struct forms *forms, struct arena *arena,
                     struct contents *contents);

/* Takes out the page, student or decisions of this number. Returns whether there was one. */
bool contents_erase(struct contents *contents, int64_t part);

#endif
