#include "fake_host.h"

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

static const char *no_option(const struct graderd_host *table, const char *name)
{
    (void)table;
    (void)name;
    return NULL;
}

static void drop_attachment(const struct graderd_host *table, const char *suffix, const void *data,
                            size_t length)
{
    (void)table;
    (void)suffix;
    (void)data;
    (void)length;
}

static struct graderd_bytes no_file(const struct graderd_host *table, const char *option,
                                    const char *beside)
{
    (void)table;
    (void)option;
    (void)beside;
    return (struct graderd_bytes){NULL, 0};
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
        .table = {sizeof host->table, write_answer, diagnose, no_option, drop_attachment, no_file,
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

void fake_host_free(struct fake_host *host)
{
    log_close(&host->answer);
    log_close(&host->errors);
    log_close(&host->warnings);
    log_close(&host->sheets);
    free((void *)host->job.input.data);
    free(host);
}
