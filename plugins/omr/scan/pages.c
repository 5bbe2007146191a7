#include "scan/pages.h"

#include "marks/answers.h"
#include "report/report.h"
#include "scan/sheet.h"

#include <graderd/output.h>
#include <graderd/sheets.h>

#include <malloc.h>

#define FIELD_TITLE "title"

enum {
    /* Enough to repay opening the file again, and few enough for any timeout and core count. */
    PAGES_PER_PART = 8,
    LARGEST_KEPT_BLOCK = 4 << 20, /* bytes: a page at 200 dpi */
    MOST_KEPT_MEMORY = 12 << 20   /* three such blocks */
};

size_t pages_count_parts(struct graderd_bytes file)
{
    struct error error;
    struct document *document = document_open(file, &error);
    size_t pages = document != NULL ? document_page_count(document) : 1;
    document_close(document);
    return (pages + PAGES_PER_PART - 1) / PAGES_PER_PART;
}

static void report(const struct graderd_host *host, size_t number, const struct sheet *sheet,
                   struct arena *arena)
{
    const struct location *location = &sheet->location;
    struct reading reading =
        answers_read(&sheet->page.image, &location->placement, sheet->lacks_greys, arena);
    bool is_unsure = location->is_irregular || location->either_way_up;
    for (size_t i = 0; is_unsure && i < reading.question_count; i++) {
        reading.questions[i].doubt = true;
    }
    if (location->student != NULL) {
        answers_set_field(&reading, FIELD_STUDENT, location->student, arena);
    }
    if (location->has_unread_code) {
        /* It may be one of our own sheets, whose number the guess has passed over. */
        answers_set_field(&reading, FIELD_STUDENT, "", arena);
        reading.fields[reading.field_count - 1].doubt = true;
    }
    if (location->title != NULL) {
        answers_set_field(&reading, FIELD_TITLE, location->title, arena);
    }
    report_sheet(host, number, &sheet->page, &sheet->view, &reading, arena);
    if (location->is_guessed) {
        graderd_diagnose(host, GRADERD_WARNING, (struct graderd_place){0},
                         "page %zu: the layout was guessed: %zu questions, numbered down each "
                         "column. A picture of the blank form, as the layout, makes it certain.",
                         number, reading.question_count);
    }
    if (location->is_irregular) {
        graderd_diagnose(host, GRADERD_WARNING, (struct graderd_place){0},
                         "page %zu: the boxes that were found are irregular, so every question is "
                         "in doubt",
                         number);
    }
    if (location->either_way_up) {
        graderd_diagnose(
            host, GRADERD_WARNING, (struct graderd_place){0},
            "page %zu: little shows which way up this form is, so every question is in doubt",
            number);
    }
}

/* Returns false if the whole file fails. */
static bool read_page(const struct graderd_host *host, struct document *document, size_t index,
                      const struct expectation *expected, struct error *error)
{
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    struct arena arena = {0};
    struct sheet sheet;
    enum sheet_outcome outcome = sheet_find(document, index, expected, &arena, &sheet, error);
    if (outcome == SHEET_FOUND) {
        report(host, index + 1, &sheet, &arena);
    } else if (outcome == SHEET_EMPTY) {
        sheets->skip(host, index + 1);
    } else if (outcome == SHEET_REJECTED) {
        sheets->reject(host, index + 1, error->message);
    }
    arena_free(&arena);
    return outcome != SHEET_FAILED;
}

/* By default malloc gives a page's memory back, and faulting it in takes a tenth of the time. */
static void keep_memory_between_pages(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
    mallopt(M_TRIM_THRESHOLD, MOST_KEPT_MEMORY);
}

graderd_status pages_read(const struct graderd_host *host, const struct graderd_job *job,
                          const struct expectation *expected)
{
    keep_memory_between_pages();
    struct error error;
    struct document *document = document_open(job->input, &error);
    if (document == NULL) {
        graderd_diagnose(host, GRADERD_ERROR, (struct graderd_place){0}, "%s", error.message);
        return error.status;
    }
    graderd_status status = GRADERD_OK;
    size_t count = document_page_count(document);
    size_t end = count * (job->part + 1) / job->parts;
    for (size_t index = count * job->part / job->parts; index < end && status == GRADERD_OK;
         index++) {
        if (!read_page(host, document, index, expected, &error)) {
            status = error.status;
            if (count > 1) {
                graderd_diagnose(host, GRADERD_ERROR, (struct graderd_place){0}, "page %zu: %s",
                                 index + 1, error.message);
            } else {
                graderd_diagnose(host, GRADERD_ERROR, (struct graderd_place){0}, "%s",
                                 error.message);
            }
        }
        host->release(host, job->input.data, job->input.length);
    }
    document_close(document);
    return status;
}
