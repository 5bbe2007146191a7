#include "grading/inspect.h"

#include "base/path.h"
#include "grading/import/documents.h"
#include "grading/ledger/packing.h"
#include "grading/ledger/parts.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

struct scanned_key {
    const char *file;
    struct arena *arena;
    struct sheet *sheets;
    size_t count;
};

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static struct bytes file_of(const struct parcel *parcel, const char *suffix)
{
    const struct parcel_file *file = parcel_find(parcel, suffix);
    return file != NULL ? (struct bytes){file->data, file->length} : (struct bytes){"", 0};
}

/* Appends "20 questions, 25 points". */
static void describe_version(const struct key_version *version, struct buffer *text)
{
    double points = credit_max(version);
    size_t dropped = 0;
    for (size_t i = 0; i < version->count; i++) {
        dropped += version->questions[i].dropped;
    }
    buffer_printf(text, "%zu question%s", version->count, plural(version->count));
    if (dropped > 0) {
        buffer_printf(text, " (%zu dropped)", dropped);
    }
    buffer_printf(text, ", %.10g point%s", points, points == 1 ? "" : "s");
}

static bool are_alike(const struct key_version *one, const struct key_version *other)
{
    struct buffer texts[2] = {{0}};
    describe_version(one, &texts[0]);
    describe_version(other, &texts[1]);
    bool alike = text_equal(texts[0].data, texts[1].data);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return alike;
}

/* A line for each run of versions that are alike in size. */
static void describe_key(const struct key *key, struct buffer *text)
{
    for (size_t first = 0, end = 0; first < key->count; first = end) {
        const struct key_version *version = &key->versions[first];
        for (end = first + 1; end < key->count && version->name[0] != '\0' &&
                              key->versions[end].name[0] != '\0' &&
                              are_alike(version, &key->versions[end]);) {
            end++;
        }
        buffer_append_text(text, "key: ");
        describe_version(version, text);
        if (version->name[0] != '\0') {
            buffer_printf(text, ", version%s %s", plural(end - first), version->name);
        } else if (key->count > 1) {
            buffer_append_text(text, ", any other version");
        }
        for (size_t i = first + 1; i < end; i++) {
            buffer_printf(text, "%s%s", i + 1 < end ? ", " : " and ", key->versions[i].name);
        }
        buffer_append_text(text, "\n");
    }
}

static void add_page(const struct packed_sheet *packed, void *context)
{
    struct scanned_key *key = context;
    key->sheets = memory_extend(key->sheets, key->count, sizeof *key->sheets);
    struct sheet *sheet = &key->sheets[key->count++];
    unpack_sheet(packed, unpack_form(packed->questions, key->arena), sheet, key->arena);
    sheet->file = sheet->source = key->file;
}

static bool inspect_key(const struct parcel *parcel, struct arena *arena, struct buffer *summary,
                        struct error *error)
{
    struct document_name name = document_named(parcel->label.dropped_name);
    struct key key = {0};
    bool good = false;
    if (parcel->label.kind == DOCUMENT_TYPED_KEY) {
        struct bytes bytes = file_of(parcel, PARCEL_DOCUMENT);
        good = key_read(bytes.data, bytes.length, name.version, arena, &key, error);
    } else {
        struct scanned_key scan = {name_for_people(parcel->label.dropped_name, arena), arena, NULL,
                                   0};
        good = packing_read(file_of(parcel, RESULT_SHEETS), add_page, &scan) && scan.count > 0
                   ? key_from_sheets(scan.sheets, scan.count, name.version, arena, &key, error)
                   : error_set(error, "the plugin found no sheet in it");
        free(scan.sheets);
    }
    if (good) {
        describe_key(&key, summary);
    }
    return good;
}

static bool inspect_evaluation(const struct parcel *parcel, struct loading *around,
                               struct buffer *summary, struct error *error)
{
    struct bytes bytes = file_of(parcel, PARCEL_DOCUMENT);
    struct evaluation evaluation;
    struct key key;
    char *folder = path_folder(parcel->label.path);
    bool good = evaluation_read(bytes.data, bytes.length, &around->arena, &evaluation, error) &&
                loading_evaluate(around, &evaluation, folder, &key, error);
    free(folder);
    if (good && key.count > 0) {
        describe_key(&key, summary);
    } else if (good) {
        bool has_picture = evaluation.picture_name != NULL;
        buffer_append_text(summary, "key: not in force yet. It takes effect when ");
        text_append_printable(summary, evaluation.table_name);
        buffer_append_text(summary, has_picture ? " or " : "");
        text_append_printable(summary, has_picture ? evaluation.picture_name : "");
        buffer_append_text(summary, " is dropped in this folder.\n");
    }
    return good;
}

static bool is_named_table(const struct parcel *parcel, const struct loading *around)
{
    char *folder = path_folder(parcel->label.path);
    const struct evaluation *evaluation = around->evaluation;
    bool is_named = evaluation != NULL && evaluation->table_name != NULL &&
                    text_equal(folder, around->folder) &&
                    document_is_copy_of(parcel->label.dropped_name, evaluation->table_name);
    free(folder);
    return is_named;
}

static bool inspect_table(const struct parcel *parcel, struct loading *around,
                          struct buffer *summary, struct error *error)
{
    struct bytes bytes = file_of(parcel, PARCEL_DOCUMENT);
    struct arena *arena = &around->arena;
    if (is_named_table(parcel, around)) {
        struct key key;
        bool good = evaluation_key_from_table(around->evaluation, bytes.data, bytes.length, arena,
                                              &key, error);
        if (good) {
            describe_key(&key, summary);
        }
        return good;
    }
    struct answer_list answers;
    if (!answer_table_read(bytes.data, bytes.length, arena, &answers, error)) {
        *error = (struct error){0}; /* nothing says that it was meant as one */
        return false;
    }
    buffer_printf(summary,
                  "answers: %zu question%s, which count once an evaluation.json names this file.\n"
                  "%s",
                  answers.count, plural(answers.count),
                  answers.has_brackets ? ""
                                       : "To use it as a key by itself, drop it as key.csv.\n");
    return true;
}

static bool inspect_typed_key(const struct parcel *parcel, struct loading *around,
                              struct buffer *summary, struct error *error)
{
    if (document_named(parcel->label.dropped_name).is_evaluation) {
        return inspect_evaluation(parcel, around, summary, error);
    }
    struct bytes bytes = file_of(parcel, PARCEL_DOCUMENT);
    if (is_named_table(parcel, around) ||
        answer_table_has_lists(bytes.data, bytes.length, &around->arena)) {
        return inspect_table(parcel, around, summary, error);
    }
    return inspect_key(parcel, &around->arena, summary, error);
}

static bool inspect_roster(struct bytes bytes, struct buffer *summary, struct error *error)
{
    struct roster roster;
    struct error fault;
    if (!roster_read(bytes.data, bytes.length, &roster, &fault)) {
        return error_set(error, "%s", fault.message);
    }
    buffer_printf(summary, "roster: %zu student%s\n", roster.count, plural(roster.count));
    roster_free(&roster);
    return true;
}

static bool inspect_settings(struct bytes bytes, struct arena *arena, struct buffer *summary,
                             struct error *error)
{
    static const char *const HAND_BACK[] = {
        [HAND_BACK_NONE] = "no pages are handed back",
        [HAND_BACK_MARKS] = "students get a page with their marks",
        [HAND_BACK_FULL] = "students get a page with their marks and the right answers",
    };
    struct settings settings;
    if (!settings_read(bytes.data, bytes.length, arena, &settings, error)) {
        return false;
    }
    buffer_printf(summary, "settings: %s", HAND_BACK[settings.hand_back]);
    if (settings.title != NULL) {
        buffer_printf(summary, "; the title is \"%s\"", settings.title);
    }
    buffer_append_text(summary, "\n");
    return true;
}

static bool inspect_corrections(const struct parcel *parcel, struct loading *around,
                                struct buffer *summary, struct error *error)
{
    size_t first = around->exam.correction_count;
    char *folder = path_folder(parcel->label.path);
    bool good = loading_add_corrections(around, folder, file_of(parcel, PARCEL_DOCUMENT), error) &&
                grades_check_corrections(&around->exam, first, &around->arena, error);
    size_t count = around->exam.correction_count - first;
    buffer_printf(summary, "corrections: %zu decision%s\n", count, plural(count));
    free(folder);
    return good;
}

static void note_encoding(struct bytes bytes, struct buffer *summary)
{
    struct plaintext plain;
    struct error unused;
    if (plaintext_decode(bytes.data, bytes.length, &plain, &unused)) {
        if (plain.guessed_encoding[0] != '\0') {
            buffer_printf(summary, "It was read as %s. If accents look wrong, save it as UTF-8.\n",
                          plain.guessed_encoding);
        }
        plaintext_free(&plain);
    }
}

bool inspect_needs_exam(const struct parcel *parcel)
{
    enum document_kind kind = parcel->label.kind;
    return kind == DOCUMENT_CORRECTIONS || kind == DOCUMENT_TYPED_KEY ||
           kind == DOCUMENT_ANSWER_TABLE;
}

bool inspect_parcel(const struct parcel *parcel, struct loading *around, struct buffer *summary,
                    struct error *error)
{
    struct arena arena = {0};
    struct bytes bytes = file_of(parcel, PARCEL_DOCUMENT);
    bool good = true;
    switch (parcel->label.kind) {
    case DOCUMENT_TYPED_KEY:
        good = inspect_typed_key(parcel, around, summary, error);
        break;
    case DOCUMENT_ANSWER_TABLE:
        good = inspect_table(parcel, around, summary, error);
        break;
    case DOCUMENT_SCANNED_KEY:
        good = inspect_key(parcel, &arena, summary, error);
        break;
    case DOCUMENT_ROSTER:
        good = inspect_roster(bytes, summary, error);
        break;
    case DOCUMENT_CORRECTIONS:
        good = inspect_corrections(parcel, around, summary, error);
        break;
    case DOCUMENT_SETTINGS:
        good = inspect_settings(bytes, &arena, summary, error);
        break;
    default:
        break;
    }
    if (good) {
        note_encoding(bytes, summary);
    }
    arena_free(&arena);
    return good;
}
