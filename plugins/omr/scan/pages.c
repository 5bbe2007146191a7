#include "scan/pages.h"

#include "marks/answers.h"
#include "report/report.h"
#include "scan/choice.h"
#include "scan/misgivings.h"
#include "scan/several.h"

#include <graderd/output.h>
#include <graderd/sheets.h>

#include <malloc.h>
#include <string.h>

#define FIELD_TITLE "title"

enum {
    /* Enough to repay opening the file again, and few enough for any timeout and core count. */
    PAGES_PER_PART = 4,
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

static void report(const struct graderd_host *host, struct sheet_number number,
                   const struct sheet *sheet, struct arena *arena)
{
    const struct location *location = &sheet->location;
    struct reading reading =
        answers_read(&sheet->page.image, &location->placement, sheet->lacks_greys, arena);
    if (location->student != NULL) {
        answers_set_field(&reading, FIELD_STUDENT, location->student, arena);
    }
    if (location->title != NULL) {
        answers_set_field(&reading, FIELD_TITLE, location->title, arena);
    }
    reading.proposal = sheet->proposal;
    misgivings_add(host, number.page, location, &reading, arena);
    report_sheet(host, number, &sheet->page, &sheet->view, &reading, arena);
}

static bool asks_for_student(const struct layout *layout)
{
    bool asks = false;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        asks |= block->role == ROLE_FIELD && strcmp(block->names[0], FIELD_STUDENT) == 0;
    }
    return asks;
}

/* Returns false if the whole file fails. */
static bool read_page(const struct graderd_host *host, struct document *document, size_t index,
                      const struct expectation *expected, struct error *error)
{
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    struct arena arena = {0};
    struct sheet sheet = {0};
    struct sheet several[SEVERAL_LIMIT];
    enum sheet_outcome outcome =
        choice_find(document, index, WHOLE_PAGE, expected, &arena, &sheet, error);
    size_t count =
        sheet.location.is_crowded ? several_find(document, index, expected, &arena, several) : 0;
    if (count > 0) {
        for (size_t i = 0; i < count; i++) {
            /* With no number of its own, a part may as well be a section of one sheet. */
            several[i].location.is_unproven =
                several[i].location.is_guessed &&
                !asks_for_student(several[i].location.placement.layout);
            report(host, (struct sheet_number){index + 1, i}, &several[i], &arena);
        }
    } else if (outcome == SHEET_FOUND) {
        sheet.location.is_unproven |= sheet.location.is_crowded && sheet.location.title != NULL;
        report(host, (struct sheet_number){index + 1, 0}, &sheet, &arena);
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
