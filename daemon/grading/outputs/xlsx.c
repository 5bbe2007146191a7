#include "grading/outputs/xlsx.h"

#include "base/memory.h"

#include <dlfcn.h>
#include <string.h>

#define XLSX_SLOT(function) {#function, &xlsx.function},

struct xlsx xlsx;

bool xlsx_load(struct error *error)
{
    static const struct {
        const char *name;
        void *member;
    } SLOTS[] = {XLSX_FUNCTIONS(XLSX_SLOT)};

    void *library = dlopen("libxlsxwriter.so." LXW_SOVERSION, RTLD_NOW);
    bool loaded = library != NULL;
    for (size_t i = 0; loaded && i < COUNT_OF(SLOTS); i++) {
        /* ISO C has no cast from dlsym's result to a function. */
        void *address = dlsym(library, SLOTS[i].name);
        memcpy(SLOTS[i].member, &address, sizeof address);
        loaded = address != NULL;
    }
    return loaded || error_set(error, "can't write the workbook: %s", dlerror());
}
