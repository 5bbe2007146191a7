#include "scan/pages.h"

#include "marks/answers.h"
#include "report/report.h"
#include "scan/choice.h"
#include "scan/misgivings.h"
#include "scan/several.h"

#include <graderd/output.h>
#include <graderd/sheets.h>

#include "report/pictures.h"
#include <malloc.h>
#include <string.h>

#define FIELD_TITLE "title"

enum {
    /* Enough to repay opening the file again, and few enough for any timeout and core count. */
    PAGES_PER_PART = 4,
    WARP_STEPS = 5,
    SHARPEST_SIDE = 2200,         /* pixels across the picture */
    LARGEST_KEPT_BLOCK = 4 << 20, /* bytes: a page at 200 dpi */
    MOST_KEPT_MEMORY = 12 << 20   /* three such blocks */
};

static const float WORTH_DECODING = 1.2F;

size_t pages_count_parts(struct graderd_bytes file)
{
    struct error error;
    struct document *document = document_open(file, &error);
    size_t pages = document != NULL ? document_page_count(document) : 1;
    document_close(document);
    return (pages + PAGES_PER_PART - 1) / PAGES_PER_PART;
}

static bool has_writing(const struct folio *folio)
{
    bool has = false;
    for (size_t i = 0; i < folio->question_count; i++) {
        has |= folio->questions[i].kind == QUESTION_WRITTEN;
    }
    return has;
}

/* Handwriting wants more detail than bubbles do. */
static void sharpen(struct document *document, size_t index, const struct sheet *sheet,
                    struct reading *reading, struct arena *arena)
{
    const struct warp *warp = &sheet->location.placement.warp;
    struct point size = sheet->location.placement.layout->page;
    struct page *page = ARENA_NEW(arena, struct page, 1);
    struct error unused;
    reading->sharp = &sheet->page.image;
    reading->sharp_warp = *warp;
    struct frame unit = warp_frame(warp, point_scale(size, 0.5F), (struct point){2, 2});
    float lack = WRITING_ZOOM / point_length(perspective_frame(&sheet->view, &unit).right);
    if (!sheet->page.has_more_detail || lack < WORTH_DECODING ||
        !document_decode(document, index, (int)lesser(sheet->decoded_side * lack, SHARPEST_SIDE),
                         arena, page, &unused)) {
        return;
    }
    struct warp_fit fit;
    warp_fit_start_page(&fit, size);
    for (int y = 0; y <= WARP_STEPS; y++) {
        for (int x = 0; x <= WARP_STEPS; x++) {
            struct point from = {size.x * (float)x / WARP_STEPS, size.y * (float)y / WARP_STEPS};
            struct point to = perspective_apply(&sheet->view, warp_apply(warp, from));
            warp_fit_add(&fit, from,
                         (struct point){to.x * sheet->page.scale.x / page->scale.x,
                                        to.y * sheet->page.scale.y / page->scale.y});
        }
    }
    reading->sharp = warp_fit_solve(&fit, &reading->sharp_warp) ? &page->image : reading->sharp;
}

static void report(const struct graderd_host *host, struct document *document,
                   struct sheet_number number, const struct sheet *sheet, struct arena *arena)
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
    const struct folio *folio = reading.folio = location->folio;
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    if (folio != NULL) {
        reading.areas = location->plan->areas;
        if (*folio->version != '\0' && !folio->offers_versions) {
            answers_set_field(&reading, FIELD_VERSION, folio->version, arena);
        }
        if (sheets->wanted && has_writing(folio)) {
            sharpen(document, number.page - 1, sheet, &reading, arena);
        }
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
            report(host, document, (struct sheet_number){index + 1, i}, &several[i], &arena);
        }
    } else if (outcome == SHEET_FOUND) {
        sheet.location.is_unproven |= sheet.location.is_crowded && sheet.location.title != NULL;
        report(host, document, (struct sheet_number){index + 1, 0}, &sheet, &arena);
    } else if (outcome == SHEET_EMPTY) {
        sheets->skip(host, index + 1);
    } else if (outcome == SHEET_REJECTED) {
        report_rejected(host, index + 1, &sheet.page.image, &arena);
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
