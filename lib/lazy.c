#include "lib/lazy.h"

#include <string.h>

bool lazy_load(const char *file, const char *names, void *functions)
{
    /* It is never closed: GLib, for one, can't register its types twice. */
    void *library = dlopen(file, RTLD_NOW);
    bool loaded = library != NULL;
    char *member = functions;
    for (const char *name = names; loaded && *name != '\0'; name += strlen(name) + 1) {
        /* ISO C has no cast from dlsym's result to a function. */
        void *address = dlsym(library, name);
        memcpy(member, &address, sizeof address);
        member += sizeof address;
        loaded = address != NULL;
    }
    return loaded;
}
