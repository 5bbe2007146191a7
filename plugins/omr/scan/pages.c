#include "scan/pages.h"

#include "lib/text.h"
#include "marks/answers.h"
#include "report/report.h"
#include "scan/choice.h"
#include "scan/several.h"

#include <graderd/output.h>
#include <graderd/sheets.h>

#include <malloc.h>
#include <string.h>

#define FIELD_TITLE "title"
#define FIELD_LAYOUT "layout"

enum {
    /* Enough to repay opening the file again, and few enough for any timeout and core count. */
    PAGES_PER_PART = 8,
    SHORTEST_RIVAL = 5,           /* digits; a version or a class has fewer */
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

static struct answer *find_field(const struct reading *reading, const char *name)
{
    struct answer *found = NULL;
    for (size_t i = 0; i < reading->field_count; i++) {
        found = strcmp(reading->fields[i].name, name) == 0 ? &reading->fields[i] : found;
    }
    return found;
}

/* Makes the field if the form has none. */
static void doubt_field(struct reading *reading, const char *name, struct arena *arena)
{
    if (find_field(reading, name) == NULL) {
        answers_set_field(reading, name, "", arena);
    }
    find_field(reading, name)->doubt = true;
}

/* Another grid that was taken for a number has one in it that might be the student's. */
static bool has_rival(const struct reading *reading, const struct answer *student)
{
    bool has = false;
    for (const struct answer *each = reading->fields; each < reading->fields + reading->field_count;
         each++) {
        size_t length = strspn(each->value, "0123456789");
        has |= text_starts_with(each->name, FIELD_SPARE) && !each->doubt && length > 0 &&
               (length >= SHORTEST_RIVAL || length >= strlen(student->value));
    }
    return has;
}

static void warn(const struct graderd_host *host, size_t number, const char *text)
{
    graderd_diagnose(host, GRADERD_WARNING, (struct graderd_place){0}, "page %zu: %s", number,
                     text);
}

/* Adds the doubts that concern the whole sheet, each with a warning. */
static void add_doubts(const struct graderd_host *host, size_t number,
                       const struct location *location, struct reading *reading,
                       struct arena *arena)
{
    bool is_answered = false;
    for (size_t i = 0; i < reading->question_count; i++) {
        is_answered |= reading->questions[i].value[0] != '\0' || reading->questions[i].doubt;
    }
    const struct answer *student = find_field(reading, FIELD_STUDENT);
    if (student != NULL && student->value[0] != '\0' && !is_answered &&
        reading->question_count > 0) {
        reading->questions[0].doubt = true;
        warn(host, number, "it has a number but no answers, so its first question is in doubt");
    }
    if (student != NULL && student->value[0] != '\0' && has_rival(reading, student)) {
        /* The roster may yet bear this one out, so it is offered as a spare too. */
        answers_set_field(reading, FIELD_SPARE, student->value, arena);
        find_field(reading, FIELD_SPARE)->doubt = student->doubt;
        doubt_field(reading, FIELD_STUDENT, arena);
    }
    if (location->has_unread_code) {
        /* It may be one of our own sheets, whose code has the number. */
        doubt_field(reading, FIELD_STUDENT, arena);
        warn(host, number, "its QR code is unreadable, so its layout was guessed");
    }
    if (location->is_unproven) {
        doubt_field(reading, FIELD_LAYOUT, arena);
        warn(host, number,
             arena_format(arena,
                          "the layout %s: %zu questions, which no printed numbers bear out. Check "
                          "them against the form.",
                          location->is_guessed ? "was guessed" : "is unsure",
                          reading->question_count));
    }
    reading->is_all_in_doubt = location->is_irregular || location->either_way_up;
    if (reading->is_all_in_doubt) {
        for (size_t i = 0; i < reading->question_count; i++) {
            reading->questions[i].doubt = true;
        }
        warn(host, number,
             location->is_irregular
                 ? "the boxes that were found are irregular, so every question is in doubt"
                 : "little shows which way up this form is, so every question is in doubt");
    }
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
    reading.is_unproven = location->is_unproven;
    reading.proposal = sheet->proposal;
    add_doubts(host, number.page, location, &reading, arena);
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
