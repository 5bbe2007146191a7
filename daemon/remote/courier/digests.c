#include "base/clock.h"
#include "base/file.h"
#include "remote/courier/courier.h"

enum {
    KNOWN_COUNT = 1024,
    SETTLING_TIME =
        50 /* milliseconds, within which a change may leave a file's times as they are */
};

bool digests_find(int fd, struct arena *arena, struct wire_file *file)
{
    static struct {
        struct stat status;
        struct wire_digest digest;
    } all[KNOWN_COUNT];
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return false;
    }
    size_t place = (status.st_ino ^ status.st_dev) % KNOWN_COUNT;
    struct file_identity known = file_identify(&all[place].status);
    if (all[place].status.st_dev != status.st_dev || !file_is_unchanged(&known, &status)) {
        bool is_settled = clock_age(status.st_ctim) > SETTLING_TIME;
        all[place].status = (struct stat){0};
        if (!wire_digest_file(fd, &all[place].digest)) {
            return false;
        }
        all[place].status = is_settled ? status : all[place].status;
    }
    *file = (struct wire_file){arena_copy_text(arena, all[place].digest.text), status.st_size};
    return true;
}
