#include "grading/printing.h"

#include "grading/outputs/cells.h"
#include "grading/scoring/keyring.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include "grading/outputs/csv.h"
#include <string.h>

void printing_add_file(struct buffer *news, const char *name, struct buffer *bytes)
{
    orders_add_text(news, NEWS_NAME, name);
    orders_add(news, NEWS_BYTES, bytes_in(bytes));
    buffer_free(bytes);
}

static void add_question(struct csv *csv, const char *version, const struct key_question *question,
                         struct arena *arena)
{
    const struct key_traits *traits = &question->traits;
    const char *answer = question->dropped ? "-" : "";
    for (size_t i = 0; i < question->answer_count; i++) {
        answer =
            arena_format(arena, "%s%s%s", answer, i > 0 ? "|" : "", question->answers[i].marks);
    }
    const char *size = traits->size > 0 ? arena_format(arena, "%zu", traits->size) : "";
    const char *const cells[] = {version,
                                 question->id,
                                 QUESTION_KINDS[traits->kind],
                                 traits->labels != NULL ? traits->labels : size,
                                 answer,
                                 arena_format(arena, "%f", credit_limit(question)),
                                 traits->page > 0 ? arena_format(arena, "%zu", traits->page) : ""};
    csv_row(csv, cells, COUNT_OF(cells));
}

static void add_key(struct loading *loading, struct buffer *news)
{
    struct keyring keyring =
        keyring_of(loading->exam.keys, loading->exam.key_count, &loading->arena);
    struct csv csv = {.fd = -1};
    buffer_append_text(&csv.pending, "version,question,kind,options,answer,points,page\n");
    /* Rows for no version would be taken as a part of each. */
    for (size_t i = keyring.count > 1 && *keyring.versions[0]->name == '\0'; i < keyring.count;
         i++) {
        for (size_t j = 0; j < keyring.versions[i]->count; j++) {
            add_question(&csv, keyring.versions[i]->name, &keyring.versions[i]->questions[j],
                         &loading->arena);
        }
    }
    if (keyring.count > 0) {
        printing_add_file(news, "key", &csv.pending);
    }
    buffer_free(&csv.pending);
}

static void add_roster(const struct roster *roster, struct buffer *news)
{
    struct csv csv = {.fd = -1};
    buffer_append_text(&csv.pending, "student,name\n");
    for (size_t i = 0; i < roster->count; i++) {
        csv_row(&csv, (const char *const[]){roster->students[i].number, roster->students[i].name},
                2);
    }
    printing_add_file(news, "roster", &csv.pending);
}

void printing_fetch(struct loading *loading, const struct record_entry *entry, const char *name,
                    struct buffer *bytes)
{
    struct record record;
    struct error missing;
    record_files_open(loading->ledger->roots[FOLDER_DONE],
                      record_files_path(entry->folder, entry->label.id, &loading->arena), &record,
                      &missing);
    struct bytes found = record_find(&record, name);
    buffer_append(bytes, found.data != NULL ? found.data : "", found.length);
    record_close(&record);
}

/* A newer one replaces its version's, and one for no version replaces all. `news` may be NULL. */
static void add_papers(struct loading *loading, struct buffer *ids, struct buffer *news)
{
    struct buffer seen = {0};
    for (const struct record_entry *each = loading->entries.items + loading->entries.count;
         each-- > loading->entries.items;) {
        struct document_name name = document_named(each->label.dropped_name);
        if (each->label.kind != DOCUMENT_PAPER ||
            (seen.length > 0 &&
             (*name.version == '\0' || strstr(seen.data, name.version) != NULL))) {
            continue;
        }
        struct buffer bytes = {0};
        buffer_append_text(ids, record_name(each->label.id).text);
        if (news != NULL) {
            printing_fetch(loading, each, RECORD_DOCUMENT, &bytes);
            printing_add_file(news,
                              arena_format(&loading->arena, "paper%s%s",
                                           *name.version != '\0' ? "-" : "", name.version),
                              &bytes);
        }
        buffer_append_text(&seen, name.version);
        if (*name.version == '\0') {
            break;
        }
    }
    buffer_free(&seen);
}

int64_t printing_gather(struct loading *loading, struct buffer *news)
{
    struct buffer own = {0};
    struct buffer title = {0};
    buffer_append_text(&title, cells_title(&loading->exam));
    printing_add_file(&own, "title", &title);
    add_key(loading, &own);
    if (loading->exam.roster != NULL) {
        add_roster(loading->exam.roster, &own);
    }
    if (news != NULL) {
        buffer_append(news, own.data, own.length);
    }
    add_papers(loading, &own, news);
    int64_t digest = (int64_t)(text_hash(own.data, own.length) >> 1);
    buffer_free(&own);
    return digest;
}

const struct record_entry *printing_find(struct loading *loading, bool *is_stale)
{
    const struct record_entry *found = NULL;
    for (size_t i = 0; i < loading->entries.count; i++) {
        found = loading->entries.items[i].label.kind == DOCUMENT_PRINT ? &loading->entries.items[i]
                                                                       : found;
    }
    *is_stale = found != NULL && found->label.basis != printing_gather(loading, NULL);
    return found;
}
