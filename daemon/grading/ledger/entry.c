#include "grading/ledger/entry.h"

#include "base/path.h"
#include "grading/ledger/folders.h"
#include "grading/ledger/packing.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    PICTURE_SIZE_LIMIT = 32 << 20, /* bytes; no page could embed a larger one */
    VERDICT_LENGTH_LIMIT = 64      /* bytes of a result's first line */
};

struct entering {
    struct ledger *ledger;
    const struct parcel *parcel;
    int64_t entry;
    int64_t pages;
    int64_t form; /* the last sheet's, which the next one is likely to share; or 0 */
    struct buffer questions;
};

static int64_t form_of(struct entering *entering, struct bytes questions)
{
    struct ledger *ledger = entering->ledger;
    struct buffer *last = &entering->questions;
    if (entering->form != 0 && last->length == questions.length &&
        (questions.length == 0 || memcmp(last->data, questions.data, questions.length) == 0)) {
        return entering->form;
    }
    buffer_resize(last, 0);
    buffer_append(last, questions.data, questions.length);
    RUN(ledger, "INSERT OR IGNORE INTO forms(questions) VALUES (?1)", value_bytes(questions));
    entering->form =
        RUN(ledger, "SELECT id FROM forms WHERE questions = ?1", value_bytes(questions));
    return entering->form;
}

static void add_pictures(const struct entering *entering, int64_t sheet, struct bytes pictures)
{
    while (pictures.length > 0) {
        const char *subject = unpack_text(&pictures);
        const struct parcel_file *file = parcel_find(entering->parcel, unpack_text(&pictures));
        if (file != NULL && file->length <= PICTURE_SIZE_LIMIT) {
            RUN(entering->ledger, "INSERT OR IGNORE INTO pictures VALUES (?1, ?2, ?3, ?4)",
                value_number(sheet), value_text(subject), value_text(file->suffix),
                value_bytes((struct bytes){file->data, file->length}));
        }
    }
}

static void add_sheet(const struct packed_sheet *sheet, void *context)
{
    struct entering *entering = context;
    struct ledger *ledger = entering->ledger;
    struct value entry = value_number(entering->entry);
    struct value page = value_number(sheet->page);
    entering->pages++;
    if (RUN(ledger, "SELECT 1 FROM erased_pages WHERE entry = ?1 AND page = ?2", entry, page)) {
        return;
    }
    if (sheet->rejection != NULL) {
        RUN(ledger, "INSERT INTO sheets(entry, page, rejection) VALUES (?1, ?2, ?3)", entry, page,
            value_text(sheet->rejection));
        return;
    }
    int64_t form = form_of(entering, sheet->questions);
    RUN(ledger,
        "INSERT INTO sheets(entry, page, form, student, version, title, flags, marks)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        entry, page, value_number(form), value_text(sheet->student), value_text(sheet->version),
        value_text(sheet->title), value_number(sheet->flags), value_bytes(sheet->marks));
    add_pictures(entering, database_last_id(ledger), sheet->pictures);
}

static struct bytes file_of(const struct parcel *parcel, const char *suffix)
{
    const struct parcel_file *file = parcel_find(parcel, suffix);
    return file != NULL ? (struct bytes){file->data, file->length} : (struct bytes){0};
}

static void add_sheets(struct ledger *ledger, const struct parcel *parcel, int64_t entry)
{
    struct entering entering = {.ledger = ledger, .parcel = parcel, .entry = entry};
    struct bytes json = file_of(parcel, RESULT_SHEETS);
    const char *rejection = NULL;
    if (!parcel->label.answered) {
        rejection = parcel->label.reason != NULL ? parcel->label.reason : "it failed";
    } else if (json.data != NULL && !packing_read(json, add_sheet, &entering)) {
        rejection = "the plugin's account of its sheets is damaged";
    }
    if (rejection != NULL) {
        struct buffer reason = {0};
        text_append_printable(&reason, rejection);
        RUN(ledger, "DELETE FROM sheets WHERE entry = ?1", value_number(entry));
        entering.pages = 0;
        add_sheet(&(struct packed_sheet){.rejection = buffer_text(&reason)}, &entering);
        buffer_free(&reason);
    }
    RUN(ledger, "UPDATE entries SET pages = ?2 WHERE id = ?1", value_number(entry),
        value_number(entering.pages));
    buffer_free(&entering.questions);
}

static struct bytes document_of(const struct parcel *parcel)
{
    if (parcel->label.kind != DOCUMENT_SUBMISSION) {
        return parcel->label.answered ? file_of(parcel, PARCEL_DOCUMENT) : (struct bytes){0};
    }
    struct bytes answer = file_of(parcel, RESULT_ANSWER);
    size_t length = 0;
    for (bool has_ended = false; !has_ended && length < answer.length; length++) {
        has_ended = answer.data[length] == '\n' || length == VERDICT_LENGTH_LIMIT;
    }
    return (struct bytes){answer.data, length};
}

/* A file that is read again, or retried after it failed, keeps its entry. */
static int64_t make_entry(struct ledger *ledger, const struct parcel *parcel, const char *folder)
{
    const struct parcel_label *label = &parcel->label;
    const char *name = path_name(label->path);
    int64_t entry =
        RUN(ledger,
            "SELECT max(id) FROM entries WHERE folder = ?1 AND name = ?2 AND (?3 OR NOT answered)",
            value_text(folder), value_text(name), value_number(label->is_reread));
    if (entry == 0 || !label->is_reread) {
        entry = RUN(ledger,
                    "INSERT INTO entries(id, folder, name, dropped_name, kind, seen, modified,"
                    " answered) VALUES (nullif(?1, 0), ?2, ?3, ?4, 0, ?5, ?6, 0)"
                    " ON CONFLICT DO UPDATE SET dropped_name = ?4, seen = ?5, modified = ?6"
                    " RETURNING id",
                    value_number(entry), value_text(folder), value_text(name),
                    value_text(label->dropped_name != NULL ? label->dropped_name : name),
                    value_number(label->arrival.seen), value_number(label->arrival.modified));
    }
    RUN(ledger, "DELETE FROM sheets WHERE entry = ?1", value_number(entry));
    RUN(ledger, "UPDATE entries SET kind = ?2, answered = ?3, document = ?4 WHERE id = ?1",
        value_number(entry), value_number(label->kind), value_number(label->answered),
        value_bytes(document_of(parcel)));
    return entry;
}

void entry_add(struct ledger *ledger, const struct parcel *parcel)
{
    const struct parcel_label *label = &parcel->label;
    char *folder = path_folder(label->path);
    bool is_local = label->kind == DOCUMENT_SHEETS || label->kind == DOCUMENT_SUBMISSION ||
                    label->kind == DOCUMENT_CORRECTIONS;
    /* Before and after, since a key moves the folder from one exam to another. */
    folder_touch(ledger, folder, label->queue);
    int64_t entry = make_entry(ledger, parcel, folder);
    if (label->kind == DOCUMENT_SHEETS || label->kind == DOCUMENT_SCANNED_KEY) {
        add_sheets(ledger, parcel, entry);
    }
    if (!is_local) {
        folder_touch_all(ledger, folder, label->queue);
    }
    free(folder);
}
