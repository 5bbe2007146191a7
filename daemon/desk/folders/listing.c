/* What has become of the files that were dropped in a folder, of any queue. */
#include "base/clock.h"
#include "base/file.h"
#include "base/litter.h"
#include "base/path.h"
#include "base/result.h"
#include "base/tree.h"
#include "desk/http/routes.h"
#include "lib/records/document.h"
#include "lib/text.h"
#include "service/status_socket.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FILES_SHOWN = 200,
    FOLDERS_SHOWN = 2000,
    EXCERPT_LIMIT = 2000 /* bytes */
};

struct listed_file {
    const char *name;
    int rank; /* the grader's own files come first, then refusals, answers and the rest */
    int64_t changed;
    int64_t size;
};

struct listing_of_folder {
    struct request *request;
    const char *search;
    const json_t *status;
    struct listed_file *files;
    size_t count;
    json_t *folders;
    json_t *waiting;
};

/* The start of a result, or null. */
static json_t *excerpt(struct request *request, const char *path)
{
    struct error absent;
    struct stat status;
    char text[EXCERPT_LIMIT + 1] = "";
    int fd = tree_open_file(request->desk->roots[FOLDER_OUTBOX], path, &status, &absent);
    bool is_read = fd >= 0 && read(fd, text, EXCERPT_LIMIT) >= 0;
    file_close(&fd);
    return is_read ? json_text(arena_format(&request->arena, "%s%s", text,
                                            status.st_size > EXCERPT_LIMIT ? "…" : ""))
                   : json_null();
}

/* `status` is the daemon's, or NULL. It is null for a file that is only in line. */
static json_t *reason_to_wait(const json_t *status, const char *path)
{
    const json_t *known = status_socket_find(status, path);
    return status == NULL ? json_string("the daemon isn't running")
           : known != NULL && !json_is_true(json_object_get(known, "running"))
               ? json_text(json_member_text(known, "reason"))
               : json_null();
}

static bool note_folder(struct listing_of_folder *listing, const struct tree_item *item)
{
    if (S_ISDIR(item->status->st_mode) && json_object_size(listing->folders) < FOLDERS_SHOWN) {
        json_object_set_new(listing->folders, item->name, json_true());
    }
    return S_ISDIR(item->status->st_mode);
}

static bool note_waiting(const struct tree_item *item, void *context)
{
    struct listing_of_folder *listing = context;
    if (!litter_matches(item->name) && !note_folder(listing, item) &&
        !document_named(item->name).is_from_desk &&
        json_array_size(listing->waiting) < FILES_SHOWN) {
        const char *path =
            arena_format(&listing->request->arena, "%s/%s", item->folder, item->name);
        json_array_append_new(listing->waiting,
                              json_pack("{s:o, s:o}", "name", json_text(item->name), "reason",
                                        reason_to_wait(listing->status, path)));
    }
    return false;
}

static int rank_of(const char *name)
{
    return document_is_output(name)                 ? 0
           : text_ends_with(name, "." RESULT_ERROR) ? 1
           : text_ends_with(name, "." RESULT_ANSWER) || text_ends_with(name, "." RESULT_WARNINGS)
               ? 2
               : 3;
}

static bool note_output(const struct tree_item *item, void *context)
{
    struct listing_of_folder *listing = context;
    struct arena *arena = &listing->request->arena;
    if (item->name[0] != '.' && !note_folder(listing, item) && S_ISREG(item->status->st_mode) &&
        strcasestr(item->name, listing->search) != NULL) {
        listing->files =
            arena_extend(arena, listing->files, listing->count, sizeof *listing->files);
        listing->files[listing->count++] =
            (struct listed_file){arena_copy_text(arena, item->name), rank_of(item->name),
                                 clock_nanoseconds(item->status->st_mtim), item->status->st_size};
    }
    return false;
}

static int compare_files(const void *one, const void *other)
{
    const struct listed_file *a = one;
    const struct listed_file *b = other;
    if (a->rank != b->rank) {
        return a->rank - b->rank;
    }
    return a->rank == 0 || a->changed == b->changed ? strverscmp(a->name, b->name)
           : a->changed < b->changed                ? 1
                                                    : -1;
}

void listing_folder(struct request *request)
{
    struct error error;
    json_t *status = status_socket_ask(request->config, &error);
    struct listing_of_folder listing = {request,
                                        request_parameter(request, "search"),
                                        status,
                                        ARENA_NEW(&request->arena, struct listed_file, 0),
                                        .folders = json_object(),
                                        .waiting = json_array()};
    const char *const *roots = request->desk->roots;
    bool good = (tree_walk(roots[FOLDER_INBOX], request->path, note_waiting, &listing, &error) ||
                 error_is_absence(&error)) &&
                (tree_walk(roots[FOLDER_OUTBOX], request->path, note_output, &listing, &error) ||
                 error_is_absence(&error));
    qsort(listing.files, listing.count, sizeof *listing.files, compare_files);
    json_t *files = json_array();
    for (size_t i = 0; i < listing.count && i < FILES_SHOWN; i++) {
        const struct listed_file *file = &listing.files[i];
        const char *path = arena_format(&request->arena, "%s/%s", request->path, file->name);
        json_array_append_new(
            files,
            json_pack("{s:o, s:I, s:I, s:b, s:o}", "name", json_text(file->name), "size",
                      (json_int_t)file->size, "time", (json_int_t)file->changed / 1000000,
                      "isGrades", file->rank == 0, "text",
                      file->rank == 1 || file->rank == 2 ? excerpt(request, path) : json_null()));
    }
    json_t *answer = json_pack("{s:o, s:o, s:o, s:I}", "folders", listing.folders, "waiting",
                               listing.waiting, "files", files, "count", (json_int_t)listing.count);
    if (good) {
        reply_json(request, answer);
    } else {
        json_decref(answer);
        reply_failure(request, &error);
    }
    json_decref(status);
}

/* Until it has an answer or an error, it has a reason to wait, which may be null too. */
void listing_result(struct request *request)
{
    static const char *const SUFFIXES[] = {RESULT_ANSWER, RESULT_ERROR, RESULT_WARNINGS};
    json_t *result = json_object();
    bool is_over = false;
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        json_t *text =
            excerpt(request, arena_format(&request->arena, "%s.%s", request->path, SUFFIXES[i]));
        is_over |= !json_is_null(text);
        json_object_set_new(result, SUFFIXES[i], text);
    }
    if (!is_over) {
        struct error stopped;
        json_t *status = status_socket_ask(request->config, &stopped);
        json_object_set_new(result, "reason", reason_to_wait(status, request->path));
        json_decref(status);
    }
    reply_json(request, result);
}
