#include "workers/child/host.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/child/loader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Up to here, copying a file costs less than setting up and tearing down a mapping. */
enum {
    LARGEST_COPIED_INPUT = 64 * 1024
};

struct host *host_of(const struct graderd_host *table)
{
    return CONTAINER_OF(table, struct host, table);
}

void host_report_misuse(struct host *host, const char *what)
{
    if (!host->misused) {
        char *text = text_format("the plugin %s", what);
        outlet_note(&host->outlet, NOTE_ERROR, 0, 0, text);
        free(text);
    }
    host->misused = true;
}

static void write_answer(const struct graderd_host *table, const void *data, size_t length)
{
    struct host *host = host_of(table);
    outlet_write(&host->outlet, &host->outlet.answer, data, length);
}

static void diagnose(const struct graderd_host *table, graderd_severity severity, size_t line,
                     size_t column, const char *message)
{
    enum note_kind kind = severity == GRADERD_WARNING ? NOTE_WARNING : NOTE_ERROR;
    outlet_note(&host_of(table)->outlet, kind, line, column, message);
}

static const struct host_setting *find_setting(const struct host *host, const char *option,
                                               const char *file)
{
    for (size_t i = 0; i < host->setting_count; i++) {
        const struct host_setting *setting = &host->settings[i];
        bool is_file = setting->bytes.data != NULL;
        if (text_equal(setting->option, option) &&
            (file != NULL ? is_file && text_equal(setting->text, file) : !is_file)) {
            return setting;
        }
    }
    return NULL;
}

static const char *read_option(const struct graderd_host *table, const char *name)
{
    const struct host *host = host_of(table);
    const struct host_setting *setting = find_setting(host, name, NULL);
    if (setting != NULL) {
        return setting->text;
    }
    const struct graderd_option *option = NULL;
    LOADER_FOREACH (option, host->plugin->options) {
        if (text_equal(option->name, name)) {
            return option->fallback;
        }
    }
    return NULL;
}

static void attach(const struct graderd_host *table, const char *suffix, const void *data,
                   size_t length)
{
    struct host *host = host_of(table);
    if (suffix != NULL && protocol_allows_attachment(suffix)) {
        outlet_attach(&host->outlet, suffix, data, length);
    } else {
        host_report_misuse(host, "gave a side file a suffix that isn't allowed");
    }
}

static struct graderd_bytes read_file(const struct graderd_host *table, const char *option,
                                      const char *beside)
{
    struct host *host = host_of(table);
    const struct host_setting *setting = find_setting(host, option, beside != NULL ? beside : "");
    if (setting != NULL) {
        return setting->bytes;
    }
    if (beside != NULL && find_setting(host, option, "") != NULL && path_is_plain(beside) &&
        strchr(beside, '/') == NULL && strlen(beside) <= NAME_MAX) {
        outlet_send(&host->outlet, (struct message_header){.type = MESSAGE_WANT}, option,
                    (struct payload){beside, strlen(beside) + 1});
    }
    return (struct graderd_bytes){0};
}

static void release(const struct graderd_host *table, const void *data, size_t length)
{
    const struct host *host = host_of(table);
    size_t start = (uintptr_t)data - (uintptr_t)host->input.data;
    if (host->input_is_mapped && start <= host->input.length &&
        length <= host->input.length - start) {
        /* The pages are the file's, so reading them again would only bring them back. */
        size_t slack = start % (size_t)sysconf(_SC_PAGESIZE);
        madvise((void *)(host->input.data + start - slack), length + slack, MADV_DONTNEED);
    }
}

static const void *find_extension(const struct graderd_host *table, const char *id)
{
    return text_equal(id, GRADERD_SHEETS) ? host_of(table)->sheets.table : NULL;
}

struct host *host_new(void)
{
    struct host *host = memory_new(1, sizeof *host);
    host->table = (struct graderd_host){
        .size = sizeof host->table,
        .write = write_answer,
        .diagnose = diagnose,
        .option = read_option,
        .attach = attach,
        .file = read_file,
        .release = release,
        .extension = find_extension,
    };
    return host;
}

static bool read_bytes(int fd, struct graderd_bytes *bytes, bool *mapped)
{
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return false;
    }
    size_t size = (size_t)status.st_size;
    *mapped = size > LARGEST_COPIED_INPUT;
    if (*mapped) {
        void *mapping = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
        *bytes = (struct graderd_bytes){mapping, size};
        return mapping != MAP_FAILED;
    }
    unsigned char *copy = memory_resize(NULL, size, 1);
    size_t length = 0;
    while (length < size) {
        ssize_t got = pread(fd, copy + length, size - length, (off_t)length);
        if (got < 0) {
            free(copy);
            return false;
        }
        if (got == 0) {
            break; /* it has shrunk, which the daemon will notice */
        }
        length += (size_t)got;
    }
    *bytes = (struct graderd_bytes){copy, length};
    return true;
}

bool host_add_setting(struct host *host, const char *option, const char *text, int fd)
{
    struct graderd_bytes bytes = {0};
    bool mapped = false;
    if (fd >= 0 && !read_bytes(fd, &bytes, &mapped)) {
        return false;
    }
    host->settings = memory_extend(host->settings, host->setting_count, sizeof *host->settings);
    host->settings[host->setting_count++] =
        (struct host_setting){text_copy(option), text_copy(text), bytes};
    return true;
}

bool host_open_input(struct host *host, int fd)
{
    return read_bytes(fd, &host->input, &host->input_is_mapped);
}

void host_close_input(struct host *host)
{
    if (host->input_is_mapped) {
        munmap((void *)host->input.data, host->input.length);
    } else {
        free((void *)host->input.data);
    }
    host->input = (struct graderd_bytes){0};
    host->input_is_mapped = false;
}
