#include "judge/programs/cache.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/tree.h"
#include "lib/text.h"

#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const int64_t SIZE_LIMIT = 2048 * MEBIBYTE; /* 100,000 programs in C, or 1,500 in Go */

enum {
    TRIM_PERIOD = 64 /* entries that are kept, on average */
};

struct cache_key cache_key_of(struct pack contents)
{
    unsigned char digest[crypto_generichash_BYTES];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest);
    for (const struct packed *each = contents.items; each < contents.items + contents.count;
         each++) {
        uint64_t length = each->bytes.length;
        crypto_generichash_update(&state, (const void *)each->path, strlen(each->path) + 1);
        crypto_generichash_update(&state, (const void *)&length, sizeof length);
        crypto_generichash_update(&state, (const void *)each->bytes.data, length);
    }
    crypto_generichash_final(&state, digest, sizeof digest);
    struct cache_key key;
    sodium_bin2hex(key.text, sizeof key.text, digest, sizeof digest);
    return key;
}

/* Its path, once it is made; or NULL. */
static const char *folder_of(struct judge *judge, const char *kind)
{
    const char *top = json_member_text(judge->settings, "cache");
    const char *path = arena_format(&judge->arena, "%s/%s", top, kind);
    struct sync_set changes = {0};
    struct error ignored;
    bool is_made = *top != '\0' && tree_make_root(path, S_IRWXU, &changes, &ignored);
    sync_flush(&changes, &ignored);
    return is_made ? path : NULL;
}

bool cache_find(struct judge *judge, const char *kind, struct cache_key key, struct pack *found)
{
    const char *folder = folder_of(judge, kind);
    struct bytes mapping;
    int fd = folder != NULL ? open(arena_format(&judge->arena, "%s/%s", folder, key.text),
                                   O_RDONLY | O_CLOEXEC)
                            : -1;
    bool is_there = fd >= 0 && pack_map(fd, &mapping) &&
                    pack_read(mapping, &judge->arena, found, &(struct error){0});
    if (is_there) {
        futimens(fd, NULL);
    }
    file_close(&fd);
    return is_there;
}

struct trimming {
    int64_t size;
    int64_t greatest_age; /* that may stay */
    int64_t oldest;
};

static bool trim_entry(const struct tree_item *item, void *context)
{
    struct trimming *trimming = context;
    int64_t age = clock_age(item->status->st_mtim);
    if (age <= trimming->greatest_age || unlinkat(item->folder_fd, item->name, 0) != 0) {
        trimming->size += item->status->st_size;
        trimming->oldest = age > trimming->oldest ? age : trimming->oldest;
    }
    return false;
}

static void trim(const char *folder)
{
    struct trimming trimming = {.size = INT64_MAX, .oldest = INT64_MAX};
    while (trimming.size > SIZE_LIMIT && trimming.oldest > 1) {
        trimming = (struct trimming){.greatest_age = trimming.oldest / 2};
        tree_walk(folder, "", trim_entry, &trimming, &(struct error){0});
        trimming.oldest =
            trimming.oldest < trimming.greatest_age ? trimming.oldest : trimming.greatest_age;
    }
}

/* It is synced before it has its name, or a power cut could leave a program that is half zeros. */
void cache_keep(struct judge *judge, const char *kind, struct cache_key key, struct pack pack)
{
    const char *folder = folder_of(judge, kind);
    char *draft = arena_format(&judge->arena, "%s/.XXXXXX", folder != NULL ? folder : "");
    int fd = folder != NULL ? mkostemp(draft, O_CLOEXEC) : -1;
    if (fd < 0) {
        return;
    }
    if (!pack_write(pack, fd) || fdatasync(fd) != 0 ||
        rename(draft, arena_format(&judge->arena, "%s/%s", folder, key.text)) != 0) {
        unlink(draft);
    }
    file_close(&fd);
    if (text_equal(kind, CACHE_PROGRAMS) && arc4random_uniform(TRIM_PERIOD) == 0) {
        trim(folder);
    }
}

int cache_lock_limits(struct judge *judge)
{
    const char *folder = folder_of(judge, CACHE_LIMITS);
    return folder != NULL ? file_lock(folder, LOCK_EX, &(struct error){0}) : -1;
}
