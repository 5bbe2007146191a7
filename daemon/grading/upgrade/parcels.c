/*
 * A parcel is the line "graderd parcel 1" and then NUL-terminated fields: the queue, path, dropped
 * name, kind, when it was seen and modified, whether it was answered and read again, and the
 * reason. Each file follows as three more: its suffix, its length and its bytes. An empty suffix
 * ends it.
 */
#include "grading/upgrade/upgrade.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/layouts.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HEADING "graderd parcel 1\n"

static int64_t take_number(struct codec *codec, int64_t least, int64_t most)
{
    const char *text = NULL;
    char *end = NULL;
    codec_text(codec, &text);
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    codec->has_failed |=
        errno != 0 || end == text || *end != '\0' || number < least || number > most;
    return codec->has_failed ? 0 : number;
}

static void take_files(struct codec *codec, struct record *record)
{
    const char *suffix = NULL;
    for (codec_text(codec, &suffix); suffix[0] != '\0'; codec_text(codec, &suffix)) {
        size_t length = (size_t)take_number(codec, 0, INT64_MAX);
        record_attach(record, suffix, codec_take(codec, length));
    }
    record_sort(record);
}

bool upgrade_open_parcel(int fd, struct record *record, const char **path, bool *is_reread,
                         struct error *error)
{
    if (!record_map(fd, record, error)) {
        return false;
    }
    struct bytes whole = record->mapping;
    if (whole.length < strlen(HEADING) || memcmp(whole.data, HEADING, strlen(HEADING)) != 0) {
        return error_set(error, "it is not a parcel");
    }
    struct codec codec = {.rest = {whole.data + strlen(HEADING), whole.length - strlen(HEADING)}};
    struct record_label *label = &record->label;
    codec_text(&codec, path); /* the queue, which is where the path begins */
    codec_text(&codec, path);
    codec_text(&codec, &label->dropped_name);
    label->name = path_name(*path);
    label->top = label->test = "";
    label->kind = (enum document_kind)take_number(&codec, DOCUMENT_SHEETS, DOCUMENT_ANSWER_TABLE);
    label->arrival = upgrade_arrival(take_number(&codec, INT64_MIN, INT64_MAX));
    label->modified = take_number(&codec, INT64_MIN, INT64_MAX);
    bool is_answered = take_number(&codec, 0, 1) == 1;
    *is_reread = take_number(&codec, 0, 1) == 1;
    codec_text(&codec, &label->reason);
    label->reason = is_answered ? NULL : label->reason;
    take_files(&codec, record);
    return (codec_is_whole(&codec) && path_is_plain(*path)) || error_set(error, "it is damaged");
}

static void add_parcel(struct upgrade *upgrade, struct record *record, const char *path,
                       bool is_reread)
{
    struct arena arena = {0};
    struct record_label *label = &record->label;
    const char *folder = folders_above(path, &arena);
    label->id = ++upgrade->last_id;
    const struct record_entry *last =
        folder != NULL ? entries_last_named(upgrade->ledger,
                                            &(struct record_entry){folder, .label = *label}, &arena)
                       : NULL;
    if (last != NULL && is_reread) {
        label->file = last->label.file;
        label->arrival = last->label.arrival;
        label->modified = last->label.modified;
        label->dropped_name = last->label.dropped_name;
    }
    /* An earlier try, which was cut short, may have made its record. */
    if (folder != NULL && (last == NULL || last->label.filed < label->filed ||
                           last->label.id >> RECORD_COUNT_BITS == 0 ||
                           last->label.id >> RECORD_COUNT_BITS == label->id >> RECORD_COUNT_BITS)) {
        upgrade_add_file(upgrade, folder, record, &(struct contents){0}, &arena);
    }
    arena_free(&arena);
}

/* Their names are in order of commit. Those that start with a dot aren't finished. */
static glob_t list_parcels(const char *state)
{
    struct buffer pattern = {0};
    glob_t parcels = {0};
    text_append_escaped(&pattern, state, "*?[\\");
    buffer_append_text(&pattern, "/" GRADER_PARCELS "/*");
    glob(pattern.data, 0, NULL, &parcels);
    buffer_free(&pattern);
    return parcels;
}

void upgrade_parcels(struct upgrade *upgrade)
{
    const char *state = upgrade->ledger->roots[FOLDER_STATE];
    glob_t parcels = list_parcels(state);
    for (size_t i = 0; i < parcels.gl_pathc && !upgrade->ledger->has_failed; i++) {
        const char *path = NULL;
        bool is_reread = false;
        struct record record = {0};
        struct stat status;
        struct error error;
        int fd = file_open_regular(AT_FDCWD, parcels.gl_pathv[i], &status);
        if ((fd >= 0 || error_system(&error, "can't read %s", parcels.gl_pathv[i])) &&
            upgrade_open_parcel(fd, &record, &path, &is_reread, &error)) {
            record.label.filed = file_identify(&status).modified;
            add_parcel(upgrade, &record, path, is_reread);
        } else if (error.code != 0 ||
                   !ledger_set_aside(state, path_below(state, parcels.gl_pathv[i]),
                                     arena_copy_text(&upgrade->arena, error.message), &error)) {
            database_fail(upgrade->ledger, &error);
        }
        record_close(&record);
        file_close(&fd);
    }
    globfree(&parcels);
}

/* Which file in done it came from isn't known. Its parts are named as in a record. */
static bool upgrade_layout(const struct tree_item *item, void *context)
{
    struct upgrade *upgrade = context;
    struct ledger *ledger = upgrade->ledger;
    struct record record = {0};
    struct stat status;
    struct error is_none;
    const char *path = NULL;
    bool is_reread = false;
    int fd = text_equal(item->name, RECORD_LAYOUT_IN_FORCE)
                 ? file_open_regular(item->folder_fd, item->name, &status)
                 : -1;
    if (fd >= 0 && upgrade_open_parcel(fd, &record, &path, &is_reread, &is_none)) {
        const char *folder = path_below(RECORD_LAYOUTS, item->folder);
        struct record_entry entry = {folder, .label = record.label};
        entry.label.name = "";
        entry.label.dropped_name = record_find(&record, "name-0").data;
        if (folders_is_deleted(ledger, folder)) {
            unlinkat(item->folder_fd, item->name, 0);
        } else {
            index_records(ledger, folder, IN_FOLDER, false);
            record_files_add(ledger, &entry, &record);
            layouts_install(ledger, folder, &upgrade->arena);
        }
    }
    record_close(&record);
    file_close(&fd);
    return true;
}

void upgrade_layouts(struct upgrade *upgrade)
{
    struct error error;
    if (!tree_walk(upgrade->ledger->roots[FOLDER_STATE], RECORD_LAYOUTS, upgrade_layout, upgrade,
                   &error)) {
        database_fail(upgrade->ledger, &error);
    }
}

static bool remove_mark(const struct tree_item *item, void *context)
{
    (void)context;
    if (text_equal(item->name, ".unread")) {
        unlinkat(item->folder_fd, item->name, 0);
    }
    return true;
}

void upgrade_clear_up(const char *state)
{
    glob_t parcels = list_parcels(state);
    for (size_t i = 0; i < parcels.gl_pathc; i++) {
        unlink(parcels.gl_pathv[i]);
    }
    globfree(&parcels);
    char *folder = path_join(state, GRADER_PARCELS);
    struct error ignored; /* what is left is known again the next time */
    rmdir(folder);
    tree_walk(state, RECORD_LAYOUTS, remove_mark, NULL, &ignored);
    free(folder);
}
