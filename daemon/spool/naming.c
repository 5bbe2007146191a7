#include "spool/naming.h"

#include "base/file.h"
#include "lib/text.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_EXTENSION = 16, /* anything longer is a dot in the middle of a name */
    HASH_LENGTH = 9,        /* "~" and eight digits */
    MOVE_ATTEMPTS = 10000,
    /* Some filesystems, such as eCryptfs, hold less than NAME_MAX. */
    SHORTENING_STEP = 16,
    SHORTEST_ROOM = 64
};

char *naming_variant(const char *name, uint64_t number, size_t reserved)
{
    size_t length = strlen(name);
    const char *extension = strrchr(name, '.');
    if (extension == NULL || extension == name || strlen(extension) > LONGEST_EXTENSION) {
        extension = name + length;
    }
    char copy[24] = "";
    if (number > 1) {
        snprintf(copy, sizeof copy, "~%" PRIu64, number);
    }
    size_t stem = (size_t)(extension - name);
    size_t room = NAME_MAX - reserved - strlen(extension) - strlen(copy);
    if (stem <= room) {
        return text_format("%.*s%s%s", (int)stem, name, copy, extension);
    }
    stem = room - HASH_LENGTH;
    for (int i = 0; i < 3 && ((unsigned char)name[stem] & 0xC0) == 0x80; i++) {
        stem--; /* not in the middle of a UTF-8 character */
    }
    uint64_t hash = text_hash(name, length);
    return text_format("%.*s~%08" PRIx32 "%s%s", (int)stem, name, (uint32_t)(hash ^ hash >> 32),
                       copy, extension);
}

static bool variant_is_taken(const char *name, uint64_t number, size_t reserved,
                             naming_test *is_taken, void *context)
{
    char *variant = naming_variant(name, number, reserved);
    bool taken = is_taken(variant, context);
    free(variant);
    return taken;
}

char *naming_choose(const char *name, size_t reserved, naming_test *is_taken, void *context)
{
    /* A scanner may have sent the same name a million times, so double and then halve. */
    uint64_t taken = 0;
    uint64_t vacant = 1;
    while (vacant < UINT64_MAX / 2 && variant_is_taken(name, vacant, reserved, is_taken, context)) {
        taken = vacant;
        vacant *= 2;
    }
    while (vacant - taken > 1) {
        uint64_t middle = taken + (vacant - taken) / 2;
        if (variant_is_taken(name, middle, reserved, is_taken, context)) {
            taken = middle;
        } else {
            vacant = middle;
        }
    }
    return naming_variant(name, vacant, reserved);
}

void naming_make_portable(char *name)
{
    for (char *next = name; *next != '\0'; next++) {
        bool last = next[1] == '\0';
        if (*next < ' ' || *next > '~' || strchr(last ? "\"*:<>?\\|. " : "\"*:<>?\\|", *next)) {
            *next = '_';
        }
    }
}

char *naming_move(int from_folder, const char *from, int to_folder, const char *name,
                  const char *ending)
{
    bool portable = false;
    size_t reserved = strlen(ending);
    for (uint64_t number = 1; number <= MOVE_ATTEMPTS;) {
        char *variant = naming_variant(name, number, reserved);
        if (portable) {
            naming_make_portable(variant);
        }
        char *to = text_format("%s%s", variant, ending);
        int cause = file_rename_new(from_folder, from, to_folder, to) ? 0 : errno;
        free(to);
        if (cause == 0) {
            return variant;
        }
        free(variant);
        errno = cause;
        if (cause == EEXIST) {
            number++;
        } else if ((cause == EINVAL || cause == EILSEQ) && !portable) {
            portable = true;
        } else if (cause == ENAMETOOLONG && reserved + SHORTEST_ROOM < NAME_MAX) {
            reserved += SHORTENING_STEP;
        } else {
            break;
        }
    }
    return NULL;
}
