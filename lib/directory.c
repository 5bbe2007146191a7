#include "lib/directory.h"

#include "lib/memory.h"
#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <search.h>

static int compare_listings(const void *one, const void *other)
{
    return student_number_compare_loosely(((const struct listing *)one)->name,
                                          ((const struct listing *)other)->name);
}

void directory_add(struct directory *directory, const char *name, void *item)
{
    struct listing *listing = ARENA_NEW(directory->arena, struct listing, 1);
    *listing = (struct listing){name, item, NULL};
    struct listing **latest = memory_check(tsearch(listing, &directory->tree, compare_listings));
    if (*latest != listing) {
        listing->next = *latest;
        *latest = listing;
    }
}

const struct listing *directory_find(const struct directory *directory, const char *name)
{
    struct listing *const *latest =
        tfind(&(struct listing){.name = name}, &directory->tree, compare_listings);
    return latest != NULL ? *latest : NULL;
}

const struct listing *directory_find_exactly(const struct directory *directory, const char *name)
{
    const struct listing *listing = directory_find(directory, name);
    while (listing != NULL && !text_equal(listing->name, name)) {
        listing = listing->next;
    }
    return listing;
}

const struct listing *directory_find_closest(const struct directory *directory, const char *name)
{
    const struct listing *exact = directory_find_exactly(directory, name);
    return exact != NULL ? exact : directory_find(directory, name);
}

static void leave_to_arena(void *listing)
{
    (void)listing;
}

void directory_close(struct directory *directory)
{
    tdestroy(directory->tree, leave_to_arena);
    directory->tree = NULL;
}
