#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

bool library_load(const char *file, const char *names, void *functions, const char *need,
                  struct problem *problem)
{
    /* GLib's types can't be registered twice, so whatever uses it must never be unloaded. */
    void *library = dlopen(file, RTLD_NOW | RTLD_NODELETE);
    bool loaded = library != NULL;
    char *member = functions;
    for (const char *name = names; loaded && *name != '\0'; name += strlen(name) + 1) {
        /* ISO C has no cast from dlsym's result to a function. */
        void *address = dlsym(library, name);
        memcpy(member, &address, sizeof address);
        member += sizeof address;
        loaded = address != NULL;
    }
    if (!loaded) {
        problem_set(problem, GRADERD_FAILED, "%s, which can't be loaded: %s", need, dlerror());
    }
    if (library != NULL) {
        dlclose(library);
    }
    return loaded;
}
