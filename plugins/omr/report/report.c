#include "report/report.h"

#include "layout/file.h"
#include "report/pictures.h"
#include "report/proposal.h"

#include <graderd/sheets.h>

#include <string.h>

enum {
    CROP_LIMIT = 40 /* a sheet with more doubts than this is better checked whole */
};

struct report {
    const struct graderd_host *host;
    const struct graderd_sheets *sheets;
    struct sheet_number number;
    const struct page *page;
    const struct perspective *view;
    const struct reading *reading;
    struct arena *arena;
    size_t crop_count;
};

static const char *verdict(const struct reading *reading, const struct answer *question)
{
    size_t filled = 0;
    for (size_t i = 0; i < question->box_count; i++) {
        filled += mark_is_filled(reading->marks[question->boxes[i]]);
    }
    return filled == 1 || (filled > 1 && question->group_count > 1) ? question->value : "*";
}

/* With the written ones, which have no boxes. */
static size_t count_questions(const struct reading *reading)
{
    return reading->folio != NULL ? reading->folio->question_count : reading->question_count;
}

static bool is_written(const struct reading *reading, size_t place)
{
    return reading->folio != NULL && reading->folio->questions[place].kind == QUESTION_WRITTEN;
}

static void write_lines(const struct graderd_host *host, const struct reading *reading)
{
    for (size_t i = 0, next = 0; i < count_questions(reading); i++) {
        const char *line =
            is_written(reading, i) ? "*" : verdict(reading, &reading->questions[next++]);
        host->write(host, line, strlen(line));
        host->write(host, "\n", 1);
    }
}

/* Returns the suffix. */
static const char *attach(const struct report *report, const char *end, struct graderd_bytes bytes)
{
    struct sheet_number number = report->number;
    const char *place =
        number.place > 0 ? arena_format(report->arena, ".%zu", number.place + 1) : "";
    const char *suffix = arena_format(report->arena, "page-%zu%s.%s", number.page, place, end);
    report->host->attach(report->host, suffix, bytes.data, bytes.length);
    return suffix;
}

static const struct graderd_proposal *propose(const struct report *report,
                                              const struct layout *layout)
{
    const char *text = layout_format(layout, report->arena);
    struct graderd_proposal *proposal = ARENA_NEW(report->arena, struct graderd_proposal, 1);
    *proposal = (struct graderd_proposal){
        sizeof *proposal,
        attach(report, "layout", (struct graderd_bytes){(const void *)text, strlen(text)}),
        proposal_form(layout, report->arena), proposal_merit(layout)};
    return proposal;
}

/* A crop is named by its place, since the names in a layout can be any text. */
static const char *crop_if_doubtful(struct report *report, const struct answer *answer,
                                    const char *kind, size_t index)
{
    if (!answer->doubt || answer->box_count == 0 || report->crop_count == CROP_LIMIT) {
        return NULL;
    }
    report->crop_count++;
    return attach(report, arena_format(report->arena, "%s%zu.jpg", kind, index + 1),
                  picture_of_answer(&report->page->image, report->reading, answer, report->arena));
}

static const struct graderd_field *list_fields(struct report *report)
{
    const struct reading *reading = report->reading;
    /* The student's comes first, whether or not the layout has one, and an empty one last. */
    struct graderd_field *fields =
        ARENA_NEW(report->arena, struct graderd_field, reading->field_count + 2);
    const char *crop =
        reading->folio != NULL && reading->folio->number > 1
            ? NULL
            : attach(report, FIELD_STUDENT ".jpg",
                     picture_of_student(&report->page->image, reading, report->arena));
    fields[0] = (struct graderd_field){sizeof *fields, FIELD_STUDENT, "", false, crop};
    size_t count = 1;
    for (size_t i = 0; i < reading->field_count; i++) {
        const struct answer *field = &reading->fields[i];
        if (strcmp(field->name, FIELD_STUDENT) == 0) {
            fields[0].value = field->value;
            fields[0].doubt = field->doubt;
        } else {
            fields[count++] =
                (struct graderd_field){sizeof *fields, field->name, field->value, field->doubt,
                                       crop_if_doubtful(report, field, "field", i)};
        }
    }
    return fields;
}

static bool is_lettered(const struct answer *question)
{
    for (size_t i = 0; i < question->box_count; i++) {
        const char *label = question->labels[i];
        if (i > 'Z' - 'A' || label[0] != (char)('A' + i) || label[1] != '\0') {
            return false;
        }
    }
    return true;
}

/* Sets x, y, width and height. */
static void bound_box(const struct frame *box, struct point scale, int32_t bounds[4])
{
    struct point reach = {fabsf(box->right.x) + fabsf(box->down.x),
                          fabsf(box->right.y) + fabsf(box->down.y)};
    bounds[0] = (int32_t)lrintf((box->centre.x - reach.x) * scale.x);
    bounds[1] = (int32_t)lrintf((box->centre.y - reach.y) * scale.y);
    bounds[2] = (int32_t)lrintf(2 * reach.x * scale.x);
    bounds[3] = (int32_t)lrintf(2 * reach.y * scale.y);
}

/* Whether a cancellation is all that the answer is doubted for. */
static bool is_only_cancelled(const struct reading *reading, const struct answer *answer)
{
    bool is = false;
    for (size_t i = 0; i < answer->box_count; i++) {
        struct mark mark = reading->marks[answer->boxes[i]];
        if (mark.doubt && !mark.is_cancelled) {
            return false;
        }
        is |= mark.is_cancelled;
    }
    return is && !reading->is_all_in_doubt;
}

static void report_question(struct report *report, size_t index)
{
    const struct reading *reading = report->reading;
    const struct answer *answer = &reading->questions[index];
    uint8_t *grey = ARENA_NEW(report->arena, uint8_t, answer->box_count);
    int32_t *boxes = ARENA_NEW(report->arena, int32_t, 4 * answer->box_count);
    for (size_t i = 0; i < answer->box_count; i++) {
        grey[i] = reading->marks[answer->boxes[i]].grey;
        struct frame box =
            perspective_frame(report->view, &reading->placement.boxes[answer->boxes[i]]);
        bound_box(&box, report->page->scale, &boxes[4 * i]);
    }
    const struct graderd_question question = {
        .size = sizeof question,
        .id = answer->name,
        .marked = answer->value,
        .doubt = answer->doubt,
        .option_count = answer->box_count,
        .grey = grey,
        .boxes = boxes,
        .labels = is_lettered(answer) ? NULL : answer->labels,
        .crop = crop_if_doubtful(report, answer, "q", index),
        .has_cancellation = is_only_cancelled(reading, answer),
        .kind = reading->folio != NULL && answer->group_count > 1 ? GRADERD_NUMBER : GRADERD_CHOICE,
    };
    report->sheets->question(report->host, &question);
}

/* The answers on a page of the teacher's own share its crop, which is `last`. Returns the suffix.
 */
static const char *report_written(struct report *report, size_t place, const char *last)
{
    const struct reading *reading = report->reading;
    struct graderd_question question = {sizeof question, reading->folio->questions[place].id, "",
                                        .crop = last, .kind = GRADERD_WRITTEN};
    if (last == NULL || !reading->folio->is_stamped) {
        question.crop = attach(report, arena_format(report->arena, "written%zu.jpg", place + 1),
                               picture_of_writing(reading, reading->areas[place], report->arena));
    }
    report->sheets->question(report->host, &question);
    return question.crop;
}

void report_rejected(const struct graderd_host *host, size_t page, const struct image *image,
                     struct arena *arena)
{
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    if (sheets->wanted && image->pixels != NULL) {
        attach(&(struct report){host, .number.page = page, .arena = arena}, "jpg",
               picture_of_page(image, arena));
    }
}

void report_sheet(const struct graderd_host *host, struct sheet_number number,
                  const struct page *page, const struct perspective *view,
                  const struct reading *reading, struct arena *arena)
{
    write_lines(host, reading);

    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    struct graderd_sheet sheet = {.size = sizeof sheet, .page = number.page};
    if (!sheets->wanted) {
        sheets->sheet(host, &sheet);
        return;
    }
    struct report report = {host, sheets, number, page, view, reading, arena, 0};
    sheet.layout = reading->placement.layout->name;
    sheet.picture = attach(&report, "jpg", picture_of_sheet(&page->image, reading, arena));
    sheet.fields = list_fields(&report);
    sheet.proposal = reading->proposal != NULL ? propose(&report, reading->proposal) : NULL;
    const struct folio *folio = reading->folio;
    struct graderd_side side;
    if (folio != NULL) {
        side = (struct graderd_side){sizeof side, *folio->copy != '\0' ? folio->copy : NULL,
                                     (size_t)folio->number, (size_t)folio->count};
        sheet.side = &side;
    }
    sheets->sheet(host, &sheet);
    const char *crop = NULL;
    for (size_t i = 0, next = 0; i < count_questions(reading); i++) {
        if (is_written(reading, i)) {
            crop = report_written(&report, i, crop);
        } else {
            report_question(&report, next++);
        }
    }
}
