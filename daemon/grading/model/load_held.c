/* An exam's files that were refused or that wait, and which of them have been put right since. */
#include "grading/model/loading.h"

#include "base/tree.h"
#include "grading/store/waiting.h"
#include "lib/text.h"

static enum document_kind purpose_of(const struct record_label *label)
{
    enum document_kind kind =
        label->kind == DOCUMENT_REFUSED ? (enum document_kind)label->basis : label->kind;
    return kind == DOCUMENT_SCANNED_KEY || kind == DOCUMENT_ANSWER_TABLE ? DOCUMENT_TYPED_KEY
           : kind == DOCUMENT_WITHDRAWAL                                 ? DOCUMENT_LAYOUT
                                                                         : kind;
}

/* Keys of other versions, other people's corrections and other archives don't. */
static bool stands_in_for(const struct record_entry *later, const struct record_entry *held)
{
    enum document_kind purpose = purpose_of(&held->label);
    if (purpose_of(&later->label) != purpose || later->label.kind == DOCUMENT_ANSWER_TABLE ||
        !text_equal(later->folder, held->folder)) {
        return false;
    }
    struct document_name old = document_hinted(held->label.dropped_name);
    struct document_name new = document_hinted(later->label.dropped_name);
    bool is_same_file = document_has_same_stem(later->label.dropped_name, held->label.dropped_name);
    if (purpose == DOCUMENT_TYPED_KEY) {
        return new.version[0] == '\0' || old.version[0] == '\0' ||
               text_equal(new.version, old.version);
    }
    return is_same_file || (purpose != DOCUMENT_ARCHIVE && purpose != DOCUMENT_PROBLEMS &&
                            (purpose != DOCUMENT_CORRECTIONS || old.kind != DOCUMENT_CORRECTIONS));
}

static bool is_settled(struct loading *loading, const struct record_entry *entry)
{
    const struct exam *exam = &loading->exam;
    struct stat status;
    bool settled = entry->former > 0 || !tree_look(loading->ledger->roots[entries_home(entry)],
                                                   entries_path(entry, &loading->arena), &status);
    for (const struct record_entry *later = entry + 1;
         !settled && later < loading->entries.items + loading->entries.count; later++) {
        settled = later->label.reason == NULL && stands_in_for(later, entry);
    }
    bool is_dismissed = false;
    for (size_t i = 0; !settled && i < exam->decision_count; i++) {
        const struct decision *each = &exam->decisions[i];
        is_dismissed = each->page.file == entry->label.file ? !each->is_undoing : is_dismissed;
    }
    return settled || is_dismissed;
}

/* Why an accepted file has no effect yet; or NULL. */
static const char *find_wait(struct loading *loading, const struct record_entry *entry)
{
    if (entry->label.kind == DOCUMENT_ANSWER_TABLE && !load_keys_is_named(loading, entry)) {
        return "it counts once an evaluation.json names it; to use it as a key by itself, drop it "
               "as key.csv";
    }
    struct key key;
    struct error unused;
    const struct evaluation *evaluation = loading->evaluation;
    return evaluation != NULL && document_named(entry->label.dropped_name).is_evaluation &&
                   load_keys_evaluate(loading, evaluation, entry->folder, &key, &unused) &&
                   key.count == 0
               ? arena_format(&loading->arena, "it takes effect when %s is dropped beside it",
                              evaluation->table_name)
               : NULL;
}

static void add(struct loading *loading, const struct record_entry *entry, struct held_file file)
{
    struct exam *exam = &loading->exam;
    struct held_file *all =
        arena_extend(&loading->arena, (void *)exam->held, exam->held_count, sizeof file);
    file.id = entry->label.file;
    file.name = loading_name(loading, entry->folder, entry->label.name);
    all[exam->held_count++] = file;
    exam->held = all;
}

void load_held(struct loading *loading)
{
    for (size_t i = 0; i < loading->entries.count; i++) {
        const struct record_entry *entry = &loading->entries.items[i];
        if (entry->label.kind == DOCUMENT_SHEETS || entry->label.kind == DOCUMENT_PROGRAM ||
            entry->label.kind == DOCUMENT_DAMAGED) {
            continue;
        }
        const char *refusal =
            entry->label.kind == DOCUMENT_ARCHIVE || (entry->label.kind == DOCUMENT_CORRECTIONS &&
                                                      entry->label.basis == RECORD_HAS_REFUSALS)
                ? loading_contents(loading, entry).refusals
                : entry->label.reason;
        const char *reason = refusal != NULL ? refusal : find_wait(loading, entry);
        if (reason != NULL) {
            add(loading, entry,
                (struct held_file){.reason = reason,
                                   .is_waiting = refusal == NULL,
                                   .is_settled = is_settled(loading, entry)});
        }
    }
    struct entries waiting = waiting_list(loading->ledger, loading->folder, &loading->arena);
    for (size_t i = 0; i < waiting.count; i++) {
        if (loading_includes(loading, waiting.items[i].folder)) {
            add(loading, &waiting.items[i],
                (struct held_file){.reason = waiting.items[i].label.reason, .is_waiting = true});
        }
    }
}
