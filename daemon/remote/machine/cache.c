/* The files that errands have needed, by their digests. They have no names, and go with the
 * process. */
#include "base/clock.h"
#include "base/file.h"
#include "lib/text.h"
#include "remote/machine/machine.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_LIMIT = 256,
    LIFE = 10 * 60 * 1000 /* milliseconds since it was last used */
};

static const int64_t SIZE_LIMIT = INT64_C(4) << 30;

static struct entry {
    struct wire_digest digest; /* "" in a vacant one */
    int fd;                    /* -1 while it is being fetched */
    int64_t size;
    int64_t used_at;
} entries[FILE_LIMIT];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t fetched = PTHREAD_COND_INITIALIZER;

static bool is_kept(const struct entry *entry)
{
    return *entry->digest.text != '\0' && entry->fd >= 0;
}

static void vacate(struct entry *entry)
{
    file_close(&entry->fd);
    *entry = (struct entry){0};
}

static struct entry *find(const char *digest)
{
    for (struct entry *each = entries; each < entries + FILE_LIMIT; each++) {
        if (text_equal(each->digest.text, digest)) {
            return each;
        }
    }
    return NULL;
}

/* Drops the oldest until there is room. Returns a vacant entry, or NULL if all are being fetched.
 */
static struct entry *make_room(int64_t size)
{
    for (;;) {
        struct entry *oldest = NULL;
        int64_t total = 0;
        for (struct entry *each = entries; each < entries + FILE_LIMIT; each++) {
            total += each->size;
            oldest = is_kept(each) && (oldest == NULL || each->used_at < oldest->used_at) ? each
                                                                                          : oldest;
        }
        if (oldest == NULL || (total <= SIZE_LIMIT - size && find("") != NULL)) {
            return find("");
        }
        vacate(oldest);
    }
}

static int fetch(struct slot *slot, size_t file, enum call_type *answer, struct error *error)
{
    const struct wire_file *wanted = &slot->claim.files[file];
    struct wire_digest digest = {""};
    int fd = wire_open_scratch(wanted->size);
    bool good = fd >= 0;
    *answer = CALL_GRANTED;
    for (int64_t offset = 0, length = 1; good && length > 0 && offset < wanted->size;
         offset += length) {
        struct arena arena = {0};
        struct call chunk =
            slot_call(slot, (struct call){CALL_FETCH, .file = file, .offset = offset}, &arena);
        *answer = chunk.type;
        length = (int64_t)chunk.bytes.length;
        good = chunk.type == CALL_GRANTED && file_write(fd, chunk.bytes.data, chunk.bytes.length);
        arena_free(&arena);
    }
    good = (good && wire_digest_file(fd, &digest)) || error_system(error, "can't keep a file");
    good = good && (text_equal(digest.text, wanted->digest) ||
                    error_set(error, "a file changed on its way"));
    if (!good) {
        *answer = *answer == CALL_GRANTED ? CALL_DECLINE : *answer;
        file_close(&fd);
    }
    return fd;
}

int cache_open(struct slot *slot, size_t file, enum call_type *answer, struct error *error)
{
    const struct wire_file *wanted = &slot->claim.files[file];
    struct entry *entry = NULL;
    *answer = CALL_DECLINE;
    if (strlen(wanted->digest) != sizeof entry->digest.text - 1 || wanted->size < 0 ||
        wanted->size > INT64_MAX / FILE_LIMIT / 2) {
        error_set(error, "its order makes no sense");
        return -1;
    }
    pthread_mutex_lock(&lock);
    while ((entry = find(wanted->digest)) != NULL ? entry->fd < 0
                                                  : (entry = make_room(wanted->size)) == NULL) {
        pthread_cond_wait(&fetched, &lock);
    }
    if (!is_kept(entry)) {
        *entry = (struct entry){.fd = -1, .size = wanted->size};
        snprintf(entry->digest.text, sizeof entry->digest.text, "%s", wanted->digest);
        pthread_mutex_unlock(&lock);
        int kept = fetch(slot, file, answer, error);
        pthread_mutex_lock(&lock);
        entry->fd = kept;
        pthread_cond_broadcast(&fetched);
    }
    int fd = -1;
    if (is_kept(entry)) {
        char path[32];
        snprintf(path, sizeof path, "/proc/self/fd/%d", entry->fd);
        entry->used_at = clock_now();
        fd = open(path, O_RDONLY | O_CLOEXEC);
        *answer = CALL_DECLINE;
        error_system(error, "can't open a file that it keeps");
    } else {
        vacate(entry);
    }
    pthread_mutex_unlock(&lock);
    return fd;
}

void cache_expire(void)
{
    pthread_mutex_lock(&lock);
    for (struct entry *each = entries; each < entries + FILE_LIMIT; each++) {
        if (is_kept(each) && each->used_at < clock_now() - LIFE) {
            vacate(each);
        }
    }
    pthread_mutex_unlock(&lock);
}
