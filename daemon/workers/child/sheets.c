/*
 * The JSON is written directly. A text file can hold millions of questions, and building a tree
 * for each sheet would take many times as long as reading them does.
 */
#include "workers/child/sheets.h"

#include "lib/text.h"
#include "workers/child/host.h"
#include "workers/child/loader.h"

#define APPEND(json, literal) buffer_append(json, literal, sizeof(literal) - 1)

enum {
    OPTION_LIMIT = 256,
    LONGEST_NUMBER = 11 /* "-2147483648" */
};

static void send_json(struct host *host)
{
    struct buffer *json = &host->sheets.json;
    outlet_write(&host->outlet, &host->outlet.sheets, json->data, json->length);
    buffer_resize(json, 0);
}

static void append_text(struct buffer *json, const char *text)
{
    text_append_json(json, text != NULL ? text : "");
}

static void append_unless_null(struct buffer *json, const char *key, const char *text)
{
    if (text != NULL) {
        buffer_printf(json, ",\"%s\":", key);
        text_append_json(json, text);
    }
}

static char *put_number(char *end, int32_t number)
{
    uint32_t rest = number < 0 ? 0 - (uint32_t)number : (uint32_t)number;
    if (number < 0) {
        *end++ = '-';
    }
    for (uint32_t more = rest / 10; more > 0; more /= 10) {
        end++;
    }
    char *digit = end;
    do {
        *digit-- = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    return end + 1;
}

static void append_numbers(struct buffer *json, const int32_t *numbers, size_t count)
{
    char *end = buffer_reserve(json, 2 + count * (LONGEST_NUMBER + 1));
    *end++ = '[';
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            *end++ = ',';
        }
        end = put_number(end, numbers[i]);
    }
    *end++ = ']';
    buffer_resize(json, (size_t)(end - json->data));
}

static const char *value_of(const struct graderd_sheet *sheet, const char *name)
{
    const struct graderd_field *field = NULL;
    LOADER_FOREACH (field, sheet->fields) {
        if (text_equal(field->name, name)) {
            return field->value;
        }
    }
    return NULL;
}

static void append_fields(struct buffer *json, const struct graderd_sheet *sheet)
{
    APPEND(json, ",\"student\":");
    append_text(json, value_of(sheet, "student"));
    APPEND(json, ",\"version\":");
    append_text(json, value_of(sheet, "version"));

    APPEND(json, ",\"fields\":{");
    const char *separator = "";
    const struct graderd_field *field = NULL;
    LOADER_FOREACH (field, sheet->fields) {
        if (!text_equal(field->name, "student") && !text_equal(field->name, "version")) {
            buffer_append_text(json, separator);
            append_text(json, field->name);
            APPEND(json, ":");
            append_text(json, field->value);
            separator = ",";
        }
    }
    APPEND(json, "},\"doubts\":[");
    separator = "";
    LOADER_FOREACH (field, sheet->fields) {
        if (field->doubt) {
            buffer_append_text(json, separator);
            append_text(json, field->name);
            separator = ",";
        }
    }
    APPEND(json, "]");
}

static void append_crops(struct buffer *json, const struct graderd_sheet *sheet)
{
    bool any = false;
    const struct graderd_field *field = NULL;
    LOADER_FOREACH (field, sheet->fields) {
        if (field->crop != NULL) {
            buffer_append_text(json, any ? "," : ",\"crops\":{");
            append_text(json, field->name);
            APPEND(json, ":");
            append_text(json, field->crop);
            any = true;
        }
    }
    buffer_append_text(json, any ? "}" : "");
}

static void append_proposal(struct buffer *json, const struct graderd_sheet *sheet)
{
    if (GRADERD_HAS(sheet, struct graderd_sheet, proposal) && sheet->proposal != NULL &&
        GRADERD_HAS(sheet->proposal, struct graderd_proposal, merit)) {
        buffer_printf(json, ",\"proposal\":{\"merit\":%zu", sheet->proposal->merit);
        append_unless_null(json, "form", sheet->proposal->form);
        append_unless_null(json, "layout", sheet->proposal->layout);
        APPEND(json, "}");
    }
}

/* Or NULL. */
static const struct graderd_side *side_of(const struct graderd_sheet *sheet)
{
    return GRADERD_HAS(sheet, struct graderd_sheet, side) ? sheet->side : NULL;
}

static void append_side(struct buffer *json, const struct graderd_side *side)
{
    if (side != NULL) {
        buffer_printf(json, ",\"side\":{\"number\":%zu,\"count\":%zu", side->number, side->count);
        append_unless_null(json, "copy", side->copy);
        APPEND(json, "}");
    }
}

static bool sheet_is_whole(const struct graderd_sheet *sheet)
{
    if (!GRADERD_HAS(sheet, struct graderd_sheet, picture)) {
        return false;
    }
    const struct graderd_field *field = NULL;
    LOADER_FOREACH (field, sheet->fields) {
        if (!GRADERD_HAS(field, struct graderd_field, crop) || field->name == NULL) {
            return false;
        }
    }
    return true;
}

static void begin_sheet(const struct graderd_host *table, const struct graderd_sheet *sheet)
{
    struct host *host = host_of(table);
    struct sheets *sheets = &host->sheets;
    if (!sheet_is_whole(sheet)) {
        host_report_misuse(host, "reported a sheet or a field without its size or name");
        return;
    }
    const struct graderd_side *side = side_of(sheet);
    if (side != NULL && (!GRADERD_HAS(side, struct graderd_side, count) || side->number < 1 ||
                         side->number > side->count || side->count > UINT8_MAX)) {
        host_report_misuse(host, "reported a side without its size, or beyond its count or 255");
        return;
    }
    if (sheets->count++ > 0) {
        APPEND(&sheets->json, "]},\n");
    }
    sheets->questions = 0;
    buffer_printf(&sheets->json, "{\"page\":%zu", sheet->page);
    append_unless_null(&sheets->json, "layout", sheet->layout);
    append_unless_null(&sheets->json, "picture", sheet->picture);
    append_fields(&sheets->json, sheet);
    append_crops(&sheets->json, sheet);
    append_proposal(&sheets->json, sheet);
    append_side(&sheets->json, side);
    APPEND(&sheets->json, ",\"questions\":[");
    send_json(host);
}

static void append_labels(struct buffer *json, const struct graderd_question *question)
{
    APPEND(json, ",\"labels\":[");
    for (size_t i = 0; i < question->option_count; i++) {
        buffer_append_text(json, i > 0 ? "," : "");
        append_text(json, question->labels[i]);
    }
    APPEND(json, "]");
}

static void append_measurements(struct buffer *json, const struct graderd_question *question)
{
    if (question->grey != NULL) {
        int32_t grey[OPTION_LIMIT];
        for (size_t i = 0; i < question->option_count; i++) {
            grey[i] = question->grey[i];
        }
        APPEND(json, ",\"grey\":");
        append_numbers(json, grey, question->option_count);
    }
    buffer_append_text(json, question->doubt ? ",\"doubt\":true" : ",\"doubt\":false");
    if (question->boxes != NULL) {
        APPEND(json, ",\"boxes\":[");
        for (size_t i = 0; i < question->option_count; i++) {
            buffer_append_text(json, i > 0 ? "," : "");
            append_numbers(json, &question->boxes[4 * i], 4);
        }
        APPEND(json, "]");
    }
}

static void add_question(const struct graderd_host *table, const struct graderd_question *question)
{
    struct host *host = host_of(table);
    struct buffer *json = &host->sheets.json;
    if (host->sheets.count == 0 || !GRADERD_HAS(question, struct graderd_question, crop) ||
        question->option_count > OPTION_LIMIT) {
        host_report_misuse(host, "reported a question without a sheet, without its size, or with "
                                 "over 256 options");
        return;
    }
    if (host->sheets.questions++ > 0) {
        APPEND(json, ",");
    }
    APPEND(json, "{\"id\":");
    append_text(json, question->id);
    APPEND(json, ",\"marked\":");
    append_text(json, question->marked);
    if (question->labels != NULL) {
        append_labels(json, question);
    }
    append_measurements(json, question);
    append_unless_null(json, "crop", question->crop);
    if (GRADERD_HAS(question, struct graderd_question, has_cancellation) &&
        question->has_cancellation) {
        APPEND(json, ",\"cancellation\":true");
    }
    if (GRADERD_HAS(question, struct graderd_question, kind) && question->kind != GRADERD_CHOICE) {
        append_unless_null(json, "kind", question->kind == GRADERD_NUMBER ? "number" : "written");
    }
    APPEND(json, "}");
    send_json(host);
}

static void reject_page(const struct graderd_host *table, size_t page, const char *reason)
{
    outlet_note(&host_of(table)->outlet, NOTE_REJECTED_PAGE, page, 0, reason);
}

static void skip_page(const struct graderd_host *table, size_t page)
{
    (void)page;
    host_of(table)->sheets.has_skipped = true;
}

static void count_sheet(const struct graderd_host *table, const struct graderd_sheet *sheet)
{
    (void)sheet;
    host_of(table)->sheets.count++;
}

static void drop_question(const struct graderd_host *table, const struct graderd_question *question)
{
    (void)table;
    (void)question;
}

void sheets_begin(struct host *host, bool wanted)
{
    static const struct graderd_sheets writing = {
        sizeof writing, GRADERD_SHEETS, true, begin_sheet, add_question, reject_page, skip_page};
    static const struct graderd_sheets counting = {
        sizeof counting, GRADERD_SHEETS, false, count_sheet, drop_question, reject_page, skip_page};
    host->sheets.table = wanted ? &writing : &counting;
    host->sheets.count = 0;
    host->sheets.has_skipped = false;
}

uint64_t sheets_end(struct host *host)
{
    struct sheets *sheets = &host->sheets;
    if (sheets->count > 0 && sheets->table->wanted) {
        APPEND(&sheets->json, "]}");
        send_json(host);
    }
    sheets->table = NULL;
    return (sheets->count > 0 ? PAGES_READ : 0U) | (sheets->has_skipped ? PAGES_SKIPPED : 0U);
}
