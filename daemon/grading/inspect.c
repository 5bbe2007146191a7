/* Checks and describes a key, roster, corrections, settings or layout before its commit. */
#include "grading/describing.h"
#include "grading/import/telling.h"
#include "grading/model/loading.h"
#include "grading/model/naming.h"
#include "grading/printing.h"
#include "grading/run.h"
#include "grading/scoring/grades.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/layouts.h"
#include "lib/text.h"

#include "grading/model/decisions.h"
#include <string.h>
#include <unistd.h>

enum {
    INSPECTION_TIME_LIMIT = 5 * 60 /* seconds; the largest table takes a few */
};

struct inspection {
    struct run *run;
    struct record record;
    struct record_entry entry;
    struct bytes text; /* of a typed file; a workbook's is that of one sheet */
    struct contents contents;
    struct loading around; /* the exam that it would be part of, for the kinds that need that */
    struct buffer summary; /* for NAME.out */
    struct buffer notes;   /* to follow that */
    struct buffer news;
    bool has_marks; /* of written answers */
};

static bool inspect_evaluation(struct inspection *inspection, struct error *error)
{
    const struct evaluation *evaluation = inspection->contents.evaluation;
    struct buffer *summary = &inspection->summary;
    struct key key;
    if (!load_keys_evaluate(&inspection->around, evaluation, inspection->entry.folder, &key,
                            error)) {
        return false;
    }
    describe_key(&key, &inspection->run->arena, &inspection->summary);
    if (key.count == 0) {
        bool has_picture = evaluation->picture_name != NULL;
        buffer_append_text(summary, "key: not in force yet. It takes effect when ");
        text_append_printable(summary, evaluation->table_name);
        buffer_append_text(summary, has_picture ? " or " : "");
        text_append_printable(summary, has_picture ? evaluation->picture_name : "");
        buffer_append_text(summary, " is dropped in this folder.\n");
    }
    return true;
}

/* `is_read` is whether it could be imported; if not, `error` says why. */
static bool inspect_typed_key(struct inspection *inspection, bool is_read, struct error *error)
{
    const struct contents *contents = &inspection->contents;
    struct loading *around = &inspection->around;
    if (contents->evaluation != NULL) {
        return is_read && inspect_evaluation(inspection, error);
    }
    struct key key = contents->key;
    if (load_keys_is_named(around, &inspection->entry)) {
        struct bytes table = inspection->text;
        is_read = evaluation_key_from_table(around->evaluation, table.data, table.length,
                                            &around->arena, &key, error);
    }
    if (is_read && key.count > 0) {
        describe_key(&key, &inspection->run->arena, &inspection->summary);
    } else if (is_read) {
        buffer_printf(
            &inspection->summary,
            "answers: %zu question%s, which count once an evaluation.json names this file.\n%s",
            contents->answers.count, text_plural(contents->answers.count),
            contents->answers.has_brackets ? ""
                                           : "To use it as a key by itself, drop it as key.csv.\n");
    }
    return is_read;
}

static bool check_marks(struct inspection *inspection, const struct corrections *typed,
                        struct error *error)
{
    struct arena *arena = &inspection->around.arena;
    const struct contents *made = &inspection->contents;
    struct exam exam =
        decisions_append(&inspection->around.exam, made->decisions, made->decision_count, arena);
    for (size_t i = 0; i < made->decision_count; i++) {
        inspection->has_marks |= made->decisions[i].kind == DECIDE_MARK;
    }
    size_t row = 0;
    return !inspection->has_marks ||
           marking_check(&exam, made->decision_count, arena, &row, error) ||
           error_prefix(error, "%s", typed->items[row].cell);
}

static bool inspect_course(struct inspection *inspection, struct error *error)
{
    const struct exam *exam = &inspection->around.exam;
    describe_course(&inspection->contents.course, &inspection->summary);
    return (exam->key_count == 0 && exam->tests == NULL) ||
           loading_nearest(&inspection->around, DOCUMENT_PINNED_KEY) != NULL ||
           error_set(error, "this folder is an exam's, since it has a key; drop course.ini in the "
                            "folder above the course's exams");
}

static bool inspect_corrections(struct inspection *inspection, struct error *error)
{
    struct loading *around = &inspection->around;
    struct bytes bytes = inspection->text;
    struct corrections typed = {0};
    const char *below = loading_name(around, inspection->entry.folder, "");
    if (document_named(inspection->entry.label.dropped_name).is_from_desk) {
        inspection->contents = naming_resolve_each(&around->exam, below, bytes, &around->arena);
        inspection->entry.label.basis = inspection->contents.refusals ? RECORD_HAS_REFUSALS : 0;
        return true;
    }
    if (around->course != NULL && around->exam.sheet_count + around->exam.key_count == 0) {
        return error_set(error, "this folder is a course's; drop corrections in their exam's own, "
                                "where STUDENT,excuse,yes excuses a student from it");
    }
    bool good =
        corrections_read(bytes.data, bytes.length, &around->exam, &around->arena, &typed, error) &&
        naming_resolve(&around->exam, below, &typed, true, &around->arena, &inspection->contents,
                       error) &&
        check_marks(inspection, &typed, error);
    buffer_printf(&inspection->summary, "corrections: %zu decision%s\n", typed.count,
                  text_plural(typed.count));
    return good;
}

/* Lists the scans that it would cover, for the daemon to try it on: the readable ones first. */
static void inspect_layout(struct inspection *inspection)
{
    struct ledger *ledger = &inspection->run->ledger;
    struct arena *arena = &inspection->run->arena;
    const struct record_entry *own = &inspection->entry;
    struct entries scans = entries_list(ledger, own->folder, IN_AND_BELOW, SCAN_KINDS, arena);
    struct buffer failed = {0};
    const char *folder = "";
    const char *where = "";
    for (const struct record_entry *each = scans.items; each < scans.items + scans.count; each++) {
        if (!text_equal(folder, each->folder)) {
            layouts_find(ledger, folder = each->folder, &where, arena);
        }
        if (strlen(where) <= strlen(own->folder) && each->former == 0) {
            orders_add_entry(each->label.reason == NULL ? &inspection->news : &failed, NEWS_FILE,
                             *each);
        }
    }
    buffer_append(&inspection->news, buffer_text(&failed), failed.length);
    buffer_free(&failed);
    const struct record_entry *rival = layouts_choose(ledger, own->folder, 0, arena);
    buffer_append_text(
        &inspection->summary,
        rival != NULL && entries_compare_arrivals(rival, own) > 0
            ? "This layout is sound, but one that arrived later is in force.\n"
            : "Sheets in this folder are now read with this layout, the earlier ones too.\n");
}

static bool inspect_withdrawal(struct inspection *inspection, struct error *error)
{
    struct ledger *ledger = &inspection->run->ledger;
    struct arena *arena = &inspection->run->arena;
    const char *folder = inspection->entry.folder;
    const struct record_entry *layout = layouts_choose(ledger, folder, 0, arena);
    const char *where = "";
    if (layout == NULL) {
        return layouts_find(ledger, folder, &where, arena) == 0
                   ? error_set(error, "no layout is in force here, so there is none to withdraw")
                   : error_set(error, "the layout in force here is that of %s; withdraw it there",
                               where);
    }
    const struct record_entry *before = layouts_choose(ledger, folder, layout->label.id, arena);
    const char *above = folders_above(folder, arena);
    const char *next =
        before != NULL ? files_name_for_people(before->label.dropped_name, arena) : "no layout";
    if (before == NULL && above != NULL && layouts_find(ledger, above, &where, arena) != 0) {
        next = arena_format(arena, "the layout of %s", files_name_for_people(where, arena));
    }
    inspection->entry.label.basis = layout->label.id;
    buffer_printf(
        &inspection->summary,
        "%s is withdrawn. Sheets in this folder are now read with %s, the earlier ones too.\n",
        files_name_for_people(layout->label.dropped_name, arena), next);
    return true;
}

static bool inspect_roster(struct inspection *inspection)
{
    struct roster numbered = inspection->contents.roster;
    struct roster_evidence evidence = load_roster_number(&inspection->around, &numbered);
    describe_roster(&numbered, evidence, &inspection->run->arena, &inspection->summary);
    return true;
}

static bool inspect_text(struct inspection *inspection, struct error *error)
{
    struct contents *contents = &inspection->contents;
    bool good = files_import_text(&inspection->entry.label, inspection->text,
                                  &inspection->run->arena, contents, &inspection->notes, error);
    switch (inspection->entry.label.kind) {
    case DOCUMENT_CORRECTIONS:
        return inspect_corrections(inspection, error);
    case DOCUMENT_ROSTER:
        return good && inspect_roster(inspection);
    case DOCUMENT_ARRANGEMENT:
        buffer_printf(&inspection->summary, "arrangement: %zu version%s\n", contents->key.count,
                      text_plural(contents->key.count));
        return good;
    case DOCUMENT_SETTINGS:
        (inspection->around.exam.contest != NULL ? describe_policies : describe_settings)(
            &contents->settings, &inspection->summary);
        return good &&
               (contents->settings.policy_count == 0 || inspection->around.exam.contest != NULL ||
                error_set(error, "counts, deadline, late_penalty, max_attempts and points are only "
                                 "for a queue that judges programs"));
    case DOCUMENT_RUBRIC:
        if (good) {
            describe_rubric(contents->rubric, &inspection->summary);
        }
        return good;
    case DOCUMENT_COURSE:
        return good && inspect_course(inspection, error);
    default:
        return inspect_typed_key(inspection, good, error);
    }
}

/* Its name doesn't settle what it is, so its content must agree. `is_read` is as that kind. */
static bool bears_out_name(struct inspection *inspection, bool is_read, struct error *error)
{
    struct record_label *label = &inspection->entry.label;
    enum document_kind told = telling_kind(inspection->text);
    enum document_kind hinted = label->kind;
    const char *extension = strrchr(label->dropped_name, '.');
    bool is_key = told == DOCUMENT_TYPED_KEY || told == DOCUMENT_ARRANGEMENT;
    bool is_table = is_read && document_has_extension(label->dropped_name, "csv");
    if (told == hinted ||
        (is_read && (hinted == DOCUMENT_RUBRIC ||
                     (hinted == DOCUMENT_CORRECTIONS && inspection->has_marks))) ||
        (hinted == DOCUMENT_TYPED_KEY && is_key)) {
        return is_read;
    }
    if (hinted != DOCUMENT_ANSWER_TABLE) {
        struct error flaw = *error;
        const char *word = telling_word(told != DOCUMENT_SHEETS ? told : hinted);
        return error_set(
            error, "its name suggests the exam's %s, but %s; if it is the %s, %srename it to %s%s",
            telling_word(hinted), is_read ? "what it holds doesn't" : flaw.message, word,
            !is_read && told == DOCUMENT_SHEETS ? "mend that, and " : "", word, extension);
    }
    if (told != DOCUMENT_SHEETS && !(is_table && told == DOCUMENT_TYPED_KEY)) {
        label->kind = told;
        return error_set(error,
                         "it reads as the exam's %s, but its name doesn't say so; if that is "
                         "what it is, rename it to %s%s",
                         telling_word(told), telling_word(told), extension);
    }
    if (inspection->text.data != record_find(&inspection->record, RECORD_DOCUMENT).data) {
        return error_set(
            error,
            "it is no scan, and neither its name nor what it holds shows it to be a "
            "key, a roster or corrections; if it is one, rename it to key%s, roster%s or "
            "corrections%s",
            extension, extension, extension);
    }
    *error = (struct error){0}; /* nothing says that it was meant as a table */
    return is_table;
}

static bool inspect_typed(struct inspection *inspection, struct error *error)
{
    struct record_label *label = &inspection->entry.label;
    struct arena *arena = &inspection->run->arena;
    struct bytes file = record_find(&inspection->record, RECORD_DOCUMENT);
    bool is_loose = document_named(label->dropped_name).kind != label->kind;
    if (is_loose && load_keys_is_named(&inspection->around, &inspection->entry)) {
        label->kind = DOCUMENT_ANSWER_TABLE;
        is_loose = false;
    }
    file.data = file.data != NULL ? file.data : "";
    if (!telling_text(file, label->kind == DOCUMENT_ANSWER_TABLE ? DOCUMENT_SHEETS : label->kind,
                      arena, &inspection->text, &inspection->notes, error)) {
        return false;
    }
    bool good = inspect_text(inspection, error);
    if (is_loose && !(good && inspection->contents.answers.has_brackets)) {
        good = bears_out_name(inspection, good, error);
    }
    describe_encoding(inspection->text, arena, &inspection->notes);
    return good;
}

static bool inspect_print(struct inspection *inspection, struct error *error)
{
    struct bytes file = record_find(&inspection->record, RECORD_DOCUMENT);
    struct buffer lines = {0};
    bool good = settings_list(file.data != NULL ? file.data : "", file.length,
                              &inspection->run->arena, &lines, error);
    printing_add_file(&inspection->news, "settings", &lines);
    inspection->entry.label.basis = printing_gather(&inspection->around, &inspection->news);
    return good;
}

static bool inspect_paper(struct inspection *inspection, struct error *error)
{
    struct bytes file = record_find(&inspection->record, RECORD_DOCUMENT);
    struct document_name name = document_named(inspection->entry.label.dropped_name);
    buffer_printf(&inspection->summary,
                  "This is the question paper%s%s. With a print.ini, print.pdf has it, stamped.\n",
                  *name.version != '\0' ? " of version " : "", name.version);
    return (file.data != NULL &&
            memmem(file.data, file.length, "%PDF-", strlen("%PDF-")) != NULL) ||
           error_set(error, "a question paper must be a PDF, and this is none");
}

static bool judge(struct inspection *inspection, struct error *error)
{
    struct arena *arena = &inspection->run->arena;
    switch (inspection->entry.label.kind) {
    case DOCUMENT_WITHDRAWAL:
        return inspect_withdrawal(inspection, error);
    case DOCUMENT_LAYOUT:
        inspect_layout(inspection);
        return true;
    case DOCUMENT_PRINT:
        return inspect_print(inspection, error);
    case DOCUMENT_PAPER:
        return inspect_paper(inspection, error);
    case DOCUMENT_SCANNED_KEY:
        if (!files_import(&inspection->record, arena, &inspection->contents, error)) {
            return false;
        }
        describe_key(&inspection->contents.key, arena, &inspection->summary);
        return true;
    default:
        return inspect_typed(inspection, error);
    }
}

/* It fails only if the file isn't to blame. */
static bool inspect(struct inspection *inspection, struct error *error)
{
    struct run *run = inspection->run;
    struct ledger *ledger = &run->ledger;
    if (!run_open_ledger(run, false, error)) {
        return false;
    }
    database_begin_writing(ledger);
    if (inspection->entry.label.kind == DOCUMENT_LAYOUT) {
        index_records(ledger, run->folder, IN_AND_BELOW, false);
    } else {
        index_exam(ledger, run->folder);
    }
    if (!database_end(ledger, error)) {
        return false;
    }
    if (document_is_typed(inspection->entry.label.kind)) {
        database_begin_reading(ledger);
        loading_begin(&inspection->around, ledger, run->folder);
        if (!database_end(ledger, error)) {
            return false;
        }
    }
    struct error flaw;
    alarm(INSPECTION_TIME_LIMIT);
    bool passed = judge(inspection, &flaw);
    if (passed) {
        buffer_append_text(&inspection->summary, buffer_text(&inspection->notes));
        inspection->entry.body = contents_encode(&inspection->contents, &run->arena);
    }
    orders_add_entry(&inspection->news, NEWS_ENTRY, inspection->entry);
    orders_add_text(&inspection->news, passed ? NEWS_PASSED : NEWS_REFUSED,
                    passed ? buffer_text(&inspection->summary) : flaw.message);
    return database_end(ledger, error);
}

bool inspect_run(struct run *run, struct error *error)
{
    struct inspection inspection = {.run = run};
    bool good = record_open(GRADER_RECORD_FD, &inspection.record, error);
    inspection.entry = (struct record_entry){run->folder, .label = inspection.record.label};
    good = good && inspect(&inspection, error);
    if (good) {
        run_tell_all(run, &inspection.news);
    }
    buffer_free(&inspection.news);
    buffer_free(&inspection.summary);
    buffer_free(&inspection.notes);
    loading_end(&inspection.around);
    record_close(&inspection.record);
    return good;
}
