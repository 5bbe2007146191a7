#include "judge/programs/downloads.h"

#include "base/litter.h"
#include "base/path.h"
#include "judge/programs/gathering.h"
#include "lib/directory.h"
#include "lib/memory.h"
#include "lib/records/document.h"
#include "lib/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <regex.h>
#include <string.h>

/* doejane_LATE_4711_98765_main-1.c, where 4711 is the student's id, and "-1" marks a second try. */
#define CANVAS "^[^_/]*(_[^_/0-9][^_/]*)*_([0-9]+)_[0-9]+_([^/]+)$"
#define CANVAS_AGAIN "-[0-9][0-9]?(\\.[^.]+)$"

/* Jane Doe_4711_assignsubmission_file/main.c, where 4711 is a number of this assignment's own. */
#define MOODLE "^([^/]+)_([0-9]+)_([^/]*_)?assignsubmission_file_?/?([^/].*)$"

struct handed_in {
    const char *student;
    const char *id;
    bool is_late;
    struct pack files;
};

struct sorting {
    struct judge *judge;
    struct problem_set problems;
    const struct set_problem *named; /* by the download; or NULL */
    regex_t canvas;
    regex_t again;
    regex_t moodle;
    struct handed_in *students;
    size_t count;
    struct directory ids;
    struct directory names;
    struct pack members;
};

static const char *part(const char *text, regmatch_t match, struct arena *arena)
{
    return arena_copy(arena, text + match.rm_so, (size_t)(match.rm_eo - match.rm_so));
}

static const char *without_try(struct sorting *sorting, const char *name)
{
    struct arena *arena = &sorting->judge->arena;
    regmatch_t parts[2];
    return regexec(&sorting->again, name, COUNT_OF(parts), parts, 0) == 0 &&
                   problem_set_named(sorting->problems,
                                     arena_take_text(arena, document_stem(name))) == NULL
               ? arena_format(arena, "%.*s%s", (int)parts[0].rm_so, name, name + parts[1].rm_so)
               : name;
}

static bool take(struct sorting *sorting, const struct packed *file)
{
    struct arena *arena = &sorting->judge->arena;
    regmatch_t parts[5];
    bool is_moodle = regexec(&sorting->moodle, file->path, COUNT_OF(parts), parts, 0) == 0;
    if (!is_moodle && regexec(&sorting->canvas, file->path, COUNT_OF(parts), parts, 0) != 0) {
        return false;
    }
    const char *id = part(file->path, parts[2], arena);
    const struct listing *known = directory_find_exactly(&sorting->ids, id);
    struct handed_in *own = known != NULL ? known->item : &sorting->students[sorting->count++];
    if (known == NULL) {
        *own = (struct handed_in){is_moodle ? part(file->path, parts[1], arena) : id, .id = id};
        directory_add(&sorting->ids, id, own);
        directory_add(&sorting->names, own->student, own);
    }
    own->is_late |= !is_moodle && strcasestr(arena_copy(arena, file->path, (size_t)parts[2].rm_so),
                                             "_late_") != NULL;
    pack_add(&own->files,
             is_moodle ? part(file->path, parts[4], arena)
                       : without_try(sorting, part(file->path, parts[3], arena)),
             file->bytes, arena);
    return true;
}

static la_ssize_t write_zip(struct archive *archive, void *made, const void *bytes, size_t length)
{
    (void)archive;
    buffer_append(made, bytes, length);
    return (la_ssize_t)length;
}

static struct bytes zipped(struct pack files, struct arena *arena)
{
    struct buffer made = {0};
    struct archive *archive = memory_check(archive_write_new());
    archive_write_set_format_zip(archive);
    archive_write_set_bytes_per_block(archive, 0);
    archive_write_open(archive, &made, NULL, write_zip, NULL);
    for (const struct packed *file = files.items; file < files.items + files.count; file++) {
        struct archive_entry *entry = memory_check(archive_entry_new());
        archive_entry_set_pathname(entry, file->path);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)file->bytes.length);
        archive_write_header(archive, entry);
        archive_write_data(archive, file->bytes.data, file->bytes.length);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    struct bytes zip = {arena_copy(arena, made.data, made.length), made.length};
    buffer_free(&made);
    return zip;
}

static void add_member(struct sorting *sorting, const struct handed_in *own,
                       const struct set_problem *problem, struct pack files)
{
    struct arena *arena = &sorting->judge->arena;
    const struct listing *namesake = directory_find(&sorting->names, own->student)->next;
    const char *name = path_name(files.items->path);
    bool is_alone = files.count == 1 && !litter_matches(name);
    pack_add(&sorting->members,
             arena_format(arena, "%s%s/%s%s%s%s", own->student,
                          namesake != NULL ? arena_format(arena, " (%s)", own->id) : "",
                          problem != NULL ? problem->name : "", problem != NULL ? "/" : "",
                          own->is_late ? DOWNLOADS_LATE : "", is_alone ? name : "files.zip"),
             is_alone ? files.items->bytes : zipped(files, arena), arena);
}

/* Files that are named after no problem go with each that is. */
static void sort_files(struct sorting *sorting, const struct handed_in *own)
{
    struct arena *arena = &sorting->judge->arena;
    struct problem_set problems = sorting->problems;
    size_t before = sorting->members.count;
    for (size_t i = 0; sorting->named == NULL && problems.count > 1 && i < problems.count; i++) {
        struct pack files = {0};
        bool has_one = false;
        for (const struct packed *each = own->files.items;
             each < own->files.items + own->files.count; each++) {
            const struct set_problem *hinted = problem_set_hinted(problems, each->path);
            has_one |= hinted == &problems.items[i];
            if (hinted == NULL || hinted == &problems.items[i]) {
                pack_add(&files, each->path, each->bytes, arena);
            }
        }
        if (has_one) {
            add_member(sorting, own, &problems.items[i], files);
        }
    }
    if (sorting->members.count == before) {
        add_member(sorting, own, sorting->named, own->files);
    }
}

struct pack downloads_sort(struct judge *judge, struct pack files, const char *name,
                           struct problem_set problems, struct words *left_out)
{
    struct arena *arena = &judge->arena;
    struct sorting sorting = {judge,
                              problems,
                              problems.count > 1 ? problem_set_hinted(problems, name) : NULL,
                              .students = ARENA_NEW(arena, struct handed_in, files.count),
                              .ids.arena = arena,
                              .names.arena = arena};
    regcomp(&sorting.canvas, CANVAS, REG_EXTENDED);
    regcomp(&sorting.again, CANVAS_AGAIN, REG_EXTENDED);
    regcomp(&sorting.moodle, MOODLE, REG_EXTENDED);
    /* A Mac unpacks a download at once, and zipping it again puts a folder around it. */
    if (files.count > 0 && regexec(&sorting.moodle, files.items->path, 0, NULL, 0) != 0) {
        gather_strip_top(&files, arena);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (!take(&sorting, &files.items[i])) {
            words_add(left_out, files.items[i].path, arena);
        }
    }
    for (size_t i = 0; i < sorting.count; i++) {
        sort_files(&sorting, &sorting.students[i]);
    }
    regfree(&sorting.canvas);
    regfree(&sorting.again);
    regfree(&sorting.moodle);
    directory_close(&sorting.ids);
    directory_close(&sorting.names);
    return sorting.members;
}
