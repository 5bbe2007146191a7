/* Checks and describes a key, roster, corrections, settings or layout before its commit. */
#include "grading/model/loading.h"
#include "grading/model/naming.h"
#include "grading/run.h"
#include "grading/scoring/grades.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/layouts.h"
#include "lib/text.h"

#include <string.h>
#include <unistd.h>

enum {
    INSPECTION_TIME_LIMIT = 5 * 60 /* seconds; the largest table takes a few */
};

struct inspection {
    struct run *run;
    struct record record;
    struct record_entry entry;
    struct contents contents;
    struct loading around; /* the exam that it would be part of, for the kinds that need that */
    struct buffer summary; /* for NAME.out */
    struct buffer news;
};

/* "20 questions, 25 points". */
static const char *describe_version(const struct key_version *version, struct arena *arena)
{
    double points = credit_max(version);
    size_t dropped = 0;
    for (size_t i = 0; i < version->count; i++) {
        dropped += version->questions[i].dropped;
    }
    return arena_format(arena, "%zu question%s%s, %.10g point%s", version->count,
                        text_plural(version->count),
                        dropped > 0 ? arena_format(arena, " (%zu dropped)", dropped) : "", points,
                        points == 1 ? "" : "s");
}

/* A line for each run of versions that are alike in size. */
static void describe_key(struct inspection *inspection, const struct key *key)
{
    struct arena *arena = &inspection->run->arena;
    struct buffer *text = &inspection->summary;
    for (size_t first = 0, end = 0; first < key->count; first = end) {
        const struct key_version *version = &key->versions[first];
        const char *size = describe_version(version, arena);
        for (end = first + 1; end < key->count && version->name[0] != '\0' &&
                              key->versions[end].name[0] != '\0' &&
                              text_equal(size, describe_version(&key->versions[end], arena));) {
            end++;
        }
        buffer_printf(text, "key: %s", size);
        if (version->name[0] != '\0') {
            buffer_printf(text, ", version%s %s", text_plural(end - first), version->name);
        } else if (key->count > 1) {
            buffer_append_text(text, ", any other version");
        }
        for (size_t i = first + 1; i < end; i++) {
            buffer_printf(text, "%s%s", i + 1 < end ? ", " : " and ", key->versions[i].name);
        }
        buffer_append_text(text, "\n");
    }
}

static bool inspect_evaluation(struct inspection *inspection, struct error *error)
{
    const struct evaluation *evaluation = inspection->contents.evaluation;
    struct buffer *summary = &inspection->summary;
    struct key key;
    if (!load_keys_evaluate(&inspection->around, evaluation, inspection->entry.folder, &key,
                            error)) {
        return false;
    }
    describe_key(inspection, &key);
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
        struct bytes table = record_find(&inspection->record, RECORD_DOCUMENT);
        is_read = evaluation_key_from_table(around->evaluation, table.data, table.length,
                                            &around->arena, &key, error);
    } else if (!is_read && inspection->entry.label.kind == DOCUMENT_ANSWER_TABLE) {
        *error = (struct error){0}; /* nothing says that it was meant as one */
    }
    if (is_read && key.count > 0) {
        describe_key(inspection, &key);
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

static void describe_settings(const struct settings *settings, struct buffer *summary)
{
    static const char *const HAND_BACK[] = {
        [HAND_BACK_NONE] = "no pages are handed back",
        [HAND_BACK_MARKS] = "students get a page with their marks",
        [HAND_BACK_FULL] = "students get a page with their marks and the right answers",
    };
    buffer_printf(summary, "settings: %s", HAND_BACK[settings->hand_back]);
    if (settings->title != NULL) {
        buffer_printf(summary, "; the title is \"%s\"", settings->title);
    }
    buffer_append_text(summary, "\n");
}

static bool inspect_corrections(struct inspection *inspection, struct error *error)
{
    struct loading *around = &inspection->around;
    struct bytes bytes = record_find(&inspection->record, RECORD_DOCUMENT);
    struct corrections typed = {0};
    bool good = corrections_read(bytes.data, bytes.length, around->exam.tests != NULL,
                                 &around->arena, &typed, error) &&
                naming_resolve(&around->exam, loading_name(around, inspection->entry.folder, ""),
                               &typed, true, &around->arena, &inspection->contents, error);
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

static void note_encoding(struct bytes bytes, struct arena *arena, struct buffer *summary)
{
    struct plaintext plain;
    struct error unused;
    if (bytes.data != NULL && plaintext_decode(bytes.data, bytes.length, arena, &plain, &unused) &&
        plain.guessed_encoding[0] != '\0') {
        buffer_printf(summary, "It was read as %s. If accents look wrong, save it as UTF-8.\n",
                      plain.guessed_encoding);
    }
}

static bool judge(struct inspection *inspection, struct error *error)
{
    struct contents *contents = &inspection->contents;
    bool good = files_import(&inspection->record, &inspection->run->arena, contents, error);
    switch (inspection->entry.label.kind) {
    case DOCUMENT_TYPED_KEY:
    case DOCUMENT_ANSWER_TABLE:
        return inspect_typed_key(inspection, good, error);
    case DOCUMENT_CORRECTIONS:
        return inspect_corrections(inspection, error);
    case DOCUMENT_WITHDRAWAL:
        return inspect_withdrawal(inspection, error);
    case DOCUMENT_LAYOUT:
        inspect_layout(inspection);
        break;
    case DOCUMENT_ROSTER:
        buffer_printf(&inspection->summary, "roster: %zu student%s\n", contents->roster.count,
                      text_plural(contents->roster.count));
        break;
    case DOCUMENT_SETTINGS:
        describe_settings(&contents->settings, &inspection->summary);
        break;
    default:
        describe_key(inspection, &contents->key);
    }
    return good;
}

/* It fails only if the file isn't to blame. */
static bool inspect(struct inspection *inspection, struct error *error)
{
    const unsigned need_exam =
        KIND(DOCUMENT_TYPED_KEY) | KIND(DOCUMENT_ANSWER_TABLE) | KIND(DOCUMENT_CORRECTIONS);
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
    if ((KIND(inspection->entry.label.kind) & need_exam) != 0) {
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
        note_encoding(record_find(&inspection->record, RECORD_DOCUMENT), &inspection->run->arena,
                      &inspection->summary);
        inspection->entry.body = contents_encode(&inspection->contents, &run->arena);
        orders_add_entry(&inspection->news, NEWS_ENTRY, inspection->entry);
    }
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
    loading_end(&inspection.around);
    record_close(&inspection.record);
    return good;
}
