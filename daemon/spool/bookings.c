#include "spool/bookings.h"

#include "base/memory.h"
#include "base/text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct booking {
    char *path;
    unsigned uses;
};

static int compare_paths(const void *one, const void *other)
{
    return strcmp(((const struct booking *)one)->path, ((const struct booking *)other)->path);
}

static void free_booking(void *booking)
{
    free(((struct booking *)booking)->path);
    free(booking);
}

/* Takes over `path`. */
static void book(struct bookings *bookings, char *path, enum booking_use use)
{
    struct booking *fresh = memory_new(1, sizeof *fresh);
    fresh->path = path;
    struct booking **booked = memory_check(tsearch(fresh, &bookings->tree, compare_paths));
    (*booked)->uses |= use;
    if (*booked != fresh) {
        free_booking(fresh);
    }
}

void bookings_add(struct bookings *bookings, const struct item *item)
{
    const char *path = item->final_path;
    book(bookings, text_copy(path), USE_INPUT);
    for (size_t i = 0; i < item->suffix_count; i++) {
        book(bookings, text_format("%s.%s", path, item->suffixes[i]), USE_RESULT);
    }
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        book(bookings, text_copy_part(path, (size_t)(slash - path)), USE_FOLDER);
    }
}

bool bookings_have(const struct bookings *bookings, const char *path, unsigned uses)
{
    struct booking wanted = {.path = (char *)path};
    struct booking **booked = tfind(&wanted, &bookings->tree, compare_paths);
    return booked != NULL && ((*booked)->uses & uses) != 0;
}

void bookings_free(struct bookings *bookings)
{
    tdestroy(bookings->tree, free_booking);
    bookings->tree = NULL;
}
