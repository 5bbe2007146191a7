#include "fake_host.h"

#include <graderd/prepare.h>
#include <graderd/split.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

/* The table is the first member. */
static struct fake_host *owner(const struct graderd_host *table)
{
    return (struct fake_host *)table;
}

static void log_open(struct fake_log *log)
{
    log->stream = open_memstream(&log->text, &log->length);
    require(log->stream != NULL && fflush(log->stream) == 0);
}

__attribute__((format(printf, 2, 3))) static void log_print(struct fake_log *log,
                                                            const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(log->stream, format, arguments);
    va_end(arguments);
    require(fflush(log->stream) == 0);
}

static void log_close(struct fake_log *log)
{
    fclose(log->stream);
    free(log->text);
}

static void write_answer(const struct graderd_host *table, const void *data, size_t length)
{
    FILE *stream = owner(table)->answer.stream;
    require(fwrite(data, 1, length, stream) == length && fflush(stream) == 0);
}

static void diagnose(const struct graderd_host *table, graderd_severity severity, size_t line,
                     size_t column, const char *message)
{
    struct fake_host *host = owner(table);
    log_print(severity == GRADERD_ERROR ? &host->errors : &host->warnings, "%zu:%zu: %s\n", line,
              column, message);
}

static struct fake_option option_named(const struct graderd_host *table, const char *name)
{
    struct fake_option option = owner(table)->option;
    return option.name != NULL && strcmp(option.name, name) == 0 ? option : (struct fake_option){0};
}

static const char *read_option(const struct graderd_host *table, const char *name)
{
    return option_named(table, name).value;
}

static struct graderd_bytes read_file(const struct graderd_host *table, const char *option,
                                      const char *beside)
{
    return beside == NULL ? option_named(table, option).file : (struct graderd_bytes){NULL, 0};
}

static struct fake_attachment *find_attachment(const struct fake_host *host, const char *suffix)
{
    struct fake_attachment *attachment = host->attachments;
    while (attachment != NULL && strcmp(attachment->suffix, suffix) != 0) {
        attachment = attachment->next;
    }
    return attachment;
}

static void attach(const struct graderd_host *table, const char *suffix, const void *data,
                   size_t length)
{
    struct fake_host *host = owner(table);
    struct fake_attachment *attachment = find_attachment(host, suffix);
    if (attachment == NULL) {
        attachment = calloc(1, sizeof *attachment);
        require(attachment != NULL && strlen(suffix) < sizeof attachment->suffix &&
                suffix[strspn(suffix, "abcdefghijklmnopqrstuvwxyz0123456789.-_")] == '\0');
        memcpy(attachment->suffix, suffix, strlen(suffix));
        log_open(&attachment->content);
        attachment->next = host->attachments;
        host->attachments = attachment;
    }
    FILE *stream = attachment->content.stream;
    require(fwrite(data, 1, length, stream) == length && fflush(stream) == 0);
}

static void release(const struct graderd_host *table, const void *data, size_t length)
{
    struct fake_host *host = owner(table);
    size_t offset = (uintptr_t)data - (uintptr_t)host->job.input.data;
    require(offset <= host->job.input.length && length <= host->job.input.length - offset);
    if (offset + length > host->released) {
        host->released = offset + length;
    }
    if (length > host->largest_release) {
        host->largest_release = length;
    }
}

static void log_sheet(const struct graderd_host *table, const struct graderd_sheet *sheet)
{
    if (owner(table)->wants_sheets) {
        log_print(&owner(table)->sheets, "page %zu\n", sheet->page);
    }
}

static void log_question(const struct graderd_host *table, const struct graderd_question *question)
{
    struct fake_log *log = &owner(table)->sheets;
    log_print(log, "%s [%s]", question->id, question->marked);
    for (size_t i = 0; question->grey != NULL && i < question->option_count; i++) {
        log_print(log, " %d", question->grey[i]);
    }
    log_print(log, "%s%s\n", question->boxes != NULL ? " boxes" : "",
              question->doubt != 0 ? " doubt" : "");
}

static void log_rejection(const struct graderd_host *table, size_t page, const char *reason)
{
    log_print(&owner(table)->sheets, "page %zu rejected: %s\n", page, reason);
}

static void log_skip(const struct graderd_host *table, size_t page)
{
    log_print(&owner(table)->sheets, "page %zu skipped\n", page);
}

static const void *extension(const struct graderd_host *table, const char *id)
{
    struct fake_host *host = owner(table);
    host->sheets_table.wanted = host->wants_sheets;
    return strcmp(id, GRADERD_SHEETS) == 0 ? &host->sheets_table : NULL;
}

struct fake_host *fake_host_create(const void *input, size_t length)
{
    struct fake_host *host = malloc(sizeof *host);
    unsigned char *copy = malloc(length > 0 ? length : 1);
    require(host != NULL && copy != NULL);
    memcpy(copy, input, length);
    *host = (struct fake_host){
        .table = {sizeof host->table, write_answer, diagnose, read_option, attach, read_file,
                  release, extension},
        .sheets_table = {sizeof host->sheets_table, GRADERD_SHEETS, false, log_sheet, log_question,
                         log_rejection, log_skip},
        .job = {.size = sizeof host->job, .input = {copy, length}, .name = "input", .parts = 1},
    };
    log_open(&host->answer);
    log_open(&host->errors);
    log_open(&host->warnings);
    log_open(&host->sheets);
    return host;
}

static const void *extension_of(const struct graderd_plugin *plugin, const char *id)
{
    for (const void *const *next = plugin->extensions; next != NULL && *next != NULL; next++) {
        if (strcmp(((const struct graderd_extension *)*next)->id, id) == 0) {
            return *next;
        }
    }
    return NULL;
}

/* What a plugin prepares is never freed. Holding on to it tells a leak checker as much. */
static void keep_for_ever(void *prepared)
{
    static void **volatile kept;
    static size_t count;
    kept = reallocarray(kept, count + 1, sizeof *kept);
    require(kept != NULL);
    kept[count++] = prepared;
}

graderd_status fake_host_run(struct fake_host *host, const struct graderd_plugin *plugin)
{
    const struct graderd_prepare *prepare = extension_of(plugin, GRADERD_PREPARE);
    const struct graderd_split *split = extension_of(plugin, GRADERD_SPLIT);
    struct graderd_job *job = &host->job;
    graderd_status status = GRADERD_OK;
    if (prepare != NULL) {
        status = prepare->prepare(&host->table, &job->prepared);
        keep_for_ever(job->prepared);
    }
    if (status == GRADERD_OK && split != NULL) {
        size_t parts = 1;
        status = split->split(&host->table, job, &parts);
        job->parts = parts;
    }
    for (job->part = 0; status == GRADERD_OK && job->part < job->parts; job->part++) {
        status = plugin->solve(&host->table, job);
    }
    return status;
}

struct graderd_bytes fake_host_attachment(const struct fake_host *host, const char *suffix)
{
    const struct fake_attachment *found = find_attachment(host, suffix);
    if (found == NULL) {
        return (struct graderd_bytes){NULL, 0};
    }
    return (struct graderd_bytes){(unsigned char *)found->content.text, found->content.length};
}

void fake_host_free(struct fake_host *host)
{
    while (host->attachments != NULL) {
        struct fake_attachment *attachment = host->attachments;
        host->attachments = attachment->next;
        log_close(&attachment->content);
        free(attachment);
    }
    log_close(&host->answer);
    log_close(&host->errors);
    log_close(&host->warnings);
    log_close(&host->sheets);
    free((void *)host->job.input.data);
    free(host);
}
