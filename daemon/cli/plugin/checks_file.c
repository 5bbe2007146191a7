/* The checks that only read the library's file. */
#include "cli/plugin/checks.h"

#include "lib/memory.h"
#include "lib/text.h"

#include <string.h>

#define ENTRY_STEM "graderd_plugin_v"
#define ABI_VERSION "1"

enum {
    STRAYS_SHOWN = 5
};

/* The usual ways to a file, a process and the network. Opening works for a few system files. */
static const char *const REFUSED_CALLS[] = {
    "fopen",   "fopen64",   "open",    "open64",    "openat", "openat64", "creat",       "opendir",
    "tmpfile", "tmpfile64", "mkstemp", "mkstemp64", "mkdir",  "rename",   "remove",      "unlink",
    "system",  "popen",     "fork",    "vfork",     "execv",  "execvp",   "posix_spawn", "socket",
};

enum verdict check_abi(struct candidate *candidate, struct buffer *remark)
{
    const char *path = candidate->queue->plugin;
    struct error error;
    if (!symbols_read(&candidate->file, &candidate->symbols, &error)) {
        buffer_printf(remark, "%s: %s", path, error.message);
        return VERDICT_FAILED;
    }
    const char *version = NULL;
    for (size_t i = 0; i < candidate->symbols.count; i++) {
        const struct symbol *symbol = &candidate->symbols.items[i];
        if (symbol->exported && text_starts_with(symbol->name, ENTRY_STEM)) {
            version = symbol->name + strlen(ENTRY_STEM);
            if (text_equal(version, ABI_VERSION)) {
                buffer_append_text(remark, "version " ABI_VERSION);
                return VERDICT_PASSED;
            }
        }
    }
    if (version != NULL) {
        buffer_printf(remark, "%s: it is built for ABI version %s, and this graderd has version %s",
                      path, version, ABI_VERSION);
    } else {
        buffer_printf(remark, "%s: it doesn't export " ENTRY_STEM ABI_VERSION, path);
    }
    return VERDICT_FAILED;
}

/* Names that start with an underscore are the toolchain's, except for those that C++ mangles. */
static bool is_stray(const struct symbol *symbol)
{
    bool toolchains = symbol->name[0] == '_' && symbol->name[1] != 'Z';
    return symbol->exported && !toolchains && !text_starts_with(symbol->name, ENTRY_STEM);
}

/* A call to an exported function goes to the first of that name, which may be another library's. */
enum verdict check_symbols(struct candidate *candidate, struct buffer *remark)
{
    struct buffer strays = {0};
    size_t count = 0;
    for (size_t i = 0; i < candidate->symbols.count; i++) {
        const struct symbol *symbol = &candidate->symbols.items[i];
        if (is_stray(symbol) && count++ < STRAYS_SHOWN) {
            buffer_append_item(&strays, symbol->name);
        }
    }
    if (count == 0) {
        buffer_append_text(remark, "exports only " ENTRY_STEM ABI_VERSION);
        return VERDICT_PASSED;
    }
    if (count > STRAYS_SHOWN) {
        buffer_printf(&strays, " and %zu more", count - STRAYS_SHOWN);
    }
    buffer_printf(remark,
                  "also exports %s, which other libraries' names can replace; link with "
                  "graderd_add_plugin or pkg-config's flags",
                  buffer_text(&strays));
    buffer_free(&strays);
    return VERDICT_FAILED;
}

void checks_list_refused_calls(const struct symbols *symbols, struct buffer *list)
{
    for (size_t call = 0; call < COUNT_OF(REFUSED_CALLS); call++) {
        for (size_t i = 0; i < symbols->count; i++) {
            const struct symbol *symbol = &symbols->items[i];
            if (!symbol->exported && text_equal(symbol->name, REFUSED_CALLS[call])) {
                buffer_append_item(list, symbol->name);
            }
        }
    }
}
