#include "base/litter.h"

#include "lib/memory.h"

#include <string.h>
#include <strings.h>

/* A dot covers rsync, macOS and our own files; a tilde, Syncthing and Office. */
static const char *const PREFIXES[] = {".", "~$", "~syncthing~"};

static const char *const SUFFIXES[] = {
    "~",         ".part",   ".partial", ".filepart", ".crdownload",
    ".download", ".crswap", ".tmp",     ".temp",     ":Zone.Identifier",
};

static const char *const NAMES[] = {
    "Thumbs.db",  "ehthumbs.db", "desktop.ini",
    "Icon\r",     "__MACOSX",    "$RECYCLE.BIN",
    "lost+found", "@eaDir",      "System Volume Information",
};

bool litter_matches(const char *name)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (strncmp(name, PREFIXES[i], strlen(PREFIXES[i])) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        size_t wanted = strlen(SUFFIXES[i]);
        if (length >= wanted && strcasecmp(name + length - wanted, SUFFIXES[i]) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcasecmp(name, NAMES[i]) == 0) {
            return true;
        }
    }
    return false;
}
