/* Moves published parcels into the ledger. */
#include "base/file.h"
#include "base/log.h"
#include "base/tree.h"
#include "grading/ledger/entry.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Parcels and bytes in one transaction: many share a sync, yet nobody waits long for it. */
    BATCH_COUNT = 256,
    BATCH_SIZE = 32 << 20
};

struct waiting {
    char *name;
    uint64_t size;
};

struct pile {
    struct waiting *items;
    size_t count;
};

static bool collect(const struct tree_item *item, void *context)
{
    struct pile *pile = context;
    if (item->name[0] != '.' && S_ISREG(item->status->st_mode)) {
        pile->items = memory_extend(pile->items, pile->count, sizeof *pile->items);
        pile->items[pile->count++] =
            (struct waiting){text_copy(item->name), (uint64_t)item->status->st_size};
    }
    return false;
}

/* Their names are in order of commit, and a later reading of a file replaces an earlier one. */
static int compare_waiting(const void *one, const void *other)
{
    return strcmp(((const struct waiting *)one)->name, ((const struct waiting *)other)->name);
}

static bool set_aside(const struct ledger *ledger, int folder, const char *name, const char *reason,
                      struct error *error)
{
    struct tree state = tree_at(ledger->state);
    struct sync_set changes = {0};
    int aside = tree_make(&state, LEDGER_DAMAGED_FOLDER, &changes, error);
    bool moved = sync_flush(&changes, error) && aside >= 0 &&
                 (renameat(folder, name, aside, name) == 0 ||
                  error_system(error, "can't set aside the damaged parcel %s", name));
    if (moved) {
        log_warning("damaged", "%s/" LEDGER_DAMAGED_FOLDER "/%s is set aside, and not graded: %s",
                    ledger->state, name, reason);
    }
    tree_close(&state);
    return moved;
}

static bool enter_one(struct ledger *ledger, int folder, const char *name, struct error *error)
{
    if (RUN(ledger, "SELECT 1 FROM jobs WHERE id = ?1", value_text(name)) || ledger->has_failed) {
        /* Whoever entered it may have died before its sync. Writing again brings one about. */
        RUN(ledger, "DELETE FROM jobs WHERE id = ?1", value_text(name));
        RUN(ledger, "INSERT INTO jobs VALUES (?1)", value_text(name));
        return true;
    }
    struct stat status;
    int fd = file_open_regular(folder, name, &status);
    if (fd < 0) {
        return errno == ENOENT || error_system(error, "can't read the parcel %s", name);
    }
    struct parcel parcel;
    bool is_whole = parcel_open(fd, &parcel, error);
    file_close(&fd);
    if (!is_whole) {
        struct error damage = *error;
        return damage.code == 0 && set_aside(ledger, folder, name, damage.message, error);
    }
    RUN(ledger, "INSERT INTO jobs VALUES (?1)", value_text(name));
    entry_add(ledger, &parcel);
    parcel_close(&parcel);
    return true;
}

/* Deleting needs no sync: a parcel that comes back is known by its name. */
static bool enter_batch(struct ledger *ledger, int folder, const struct pile *pile, size_t *next,
                        struct error *error)
{
    size_t first = *next;
    uint64_t size = 0;
    database_begin_writing(ledger);
    for (; *next < pile->count && *next - first < BATCH_COUNT && size < BATCH_SIZE; ++*next) {
        size += pile->items[*next].size;
        if (!enter_one(ledger, folder, pile->items[*next].name, error)) {
            database_fail(ledger, error);
        }
    }
    bool good = database_end(ledger, error);
    for (size_t i = first; good && i < *next; i++) {
        good = unlinkat(folder, pile->items[i].name, 0) == 0 || errno == ENOENT ||
               error_system(error, "can't delete the parcel %s", pile->items[i].name);
    }
    return good;
}

bool ledger_enter_parcels(struct ledger *ledger, struct error *error)
{
    struct pile pile = {0};
    struct tree state = tree_at(ledger->state);
    bool good = tree_walk(ledger->state, PARCEL_FOLDER, collect, &pile, error);
    if (good && pile.count > 0) {
        qsort(pile.items, pile.count, sizeof *pile.items, compare_waiting);
        good = tree_enter(&state, PARCEL_FOLDER, error) >= 0;
    }
    for (size_t next = 0; good && next < pile.count;) {
        good = enter_batch(ledger, state.fd, &pile, &next, error);
    }
    for (size_t i = 0; i < pile.count; i++) {
        free(pile.items[i].name);
    }
    free(pile.items);
    tree_close(&state);
    return good;
}
