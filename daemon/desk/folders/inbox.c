#include "desk/folders/inbox.h"

#include "base/file.h"
#include "base/litter.h"
#include "base/path.h"
#include "base/result.h"
#include "base/tree.h"
#include "desk/http/routes.h"
#include "lib/records/document.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HIDDEN_PREFIX ".desk-"

enum {
    SUFFIX_ROOM = 64,   /* bytes of a name that its results' suffixes may need */
    RECENT_COUNT = 4096 /* more files than the daemon commits at once */
};

struct upload {
    struct tree tree;
    int folder;
    int fd;
    const char *hidden;
    bool is_named;
    struct sync_set changes;
    struct arena arena;
};

static bool upload_open(struct upload *upload, const struct desk *desk, const char *path,
                        struct error *error)
{
    *upload = (struct upload){tree_at(desk->roots[FOLDER_INBOX]), .fd = -1};
    upload->hidden = arena_format(&upload->arena, HIDDEN_PREFIX "%s", secret_new(&upload->arena));
    upload->folder = tree_make(&upload->tree, arena_take_text(&upload->arena, path_folder(path)),
                               &upload->changes, error);
    if (upload->folder < 0) {
        return false;
    }
    upload->fd = openat(upload->folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    /* FUSE and NFS have no O_TMPFILE. */
    upload->is_named = upload->fd < 0;
    if (upload->is_named) {
        upload->fd = openat(upload->folder, upload->hidden, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC,
                            DEFFILEMODE);
    }
    return upload->fd >= 0 || error_system(error, "can't write %s in the inbox", path);
}

/* It is closed before it gets its own name, so that the daemon takes it at once. */
static bool upload_seal(struct upload *upload, struct error *error)
{
    bool good = (upload->is_named ||
                 linkat(AT_FDCWD, arena_format(&upload->arena, "/proc/self/fd/%d", upload->fd),
                        upload->folder, upload->hidden, AT_SYMLINK_FOLLOW) == 0) &&
                fsync(upload->fd) == 0;
    upload->is_named = true;
    file_close(&upload->fd);
    return good || error_system(error, "can't write in the inbox");
}

static bool upload_settle(struct upload *upload, struct error *error)
{
    sync_add(&upload->changes, upload->folder);
    return sync_flush(&upload->changes, error);
}

static void upload_close(struct upload *upload)
{
    struct error ignored;
    if (upload->is_named) {
        unlinkat(upload->folder, upload->hidden, 0);
    }
    sync_flush(&upload->changes, &ignored);
    file_close(&upload->fd);
    tree_close(&upload->tree);
    arena_free(&upload->arena);
}

bool inbox_drop(const struct desk *desk, const char *path, struct bytes contents, bool replaces,
                struct error *error)
{
    struct upload upload;
    /* An exchange raises its events in the order of its names, and the arrival must come last. */
    bool good = upload_open(&upload, desk, path, error) &&
                (file_write(upload.fd, contents.data, contents.length) ||
                 error_system(error, "can't write %s in the inbox", path)) &&
                upload_seal(&upload, error) &&
                ((replaces ? renameat2(upload.folder, path_name(path), upload.folder, upload.hidden,
                                       RENAME_EXCHANGE) == 0
                           : file_rename_new(upload.folder, upload.hidden, upload.folder,
                                             path_name(path))) ||
                 error_system(error, "can't name %s in the inbox", path)) &&
                upload_settle(&upload, error);
    upload_close(&upload);
    return good;
}

static bool check_names(struct request *request)
{
    char *rest = arena_copy_text(&request->arena, request->path);
    while (rest != NULL) {
        const char *name = strsep(&rest, "/");
        if (litter_matches(name) || document_named(name).is_from_desk) {
            return reply_refusal(
                request, MHD_HTTP_BAD_REQUEST, "%s is the name of %s; rename it", name,
                litter_matches(name) ? "a temporary or hidden file, which is never graded"
                                     : "one of the desk's own files");
        }
    }
    return true;
}

static void refuse_folder(struct request *request, const struct error *error)
{
    if (error->code == ENOTDIR || error->code == ELOOP) {
        reply_refusal(request, MHD_HTTP_CONFLICT, "a file or a link is in the way of %s",
                      request->path);
    } else {
        reply_failure(request, error);
    }
}

void inbox_begin_upload(struct request *request)
{
    struct error error;
    if (strchr(request->path, '/') == NULL &&
        config_find_queue(request->config, request->path, strlen(request->path)) != NULL) {
        reply_refusal(request, MHD_HTTP_BAD_REQUEST, "%s is a folder; add the file's name",
                      request->path);
    } else if (check_names(request)) {
        request->upload = ARENA_NEW(&request->arena, struct upload, 1);
        if (!upload_open(request->upload, request->desk, request->path, &error)) {
            refuse_folder(request, &error);
        }
    }
}

void inbox_receive(struct request *request, const char *data, size_t length)
{
    if (!file_write(request->upload->fd, data, length)) {
        struct error error;
        error_system(&error, "can't write %s in the inbox", request->path);
        reply_failure(request, &error);
        inbox_end_upload(request);
    }
}

void inbox_end_upload(struct request *request)
{
    if (request->upload != NULL) {
        upload_close(request->upload);
        request->upload = NULL;
    }
}

/* The paths that were given out last, since a file that is being committed is in no folder. */
static struct {
    pthread_mutex_t lock;
    uint64_t hashes[RECENT_COUNT];
    size_t count;
} recent = {.lock = PTHREAD_MUTEX_INITIALIZER};

static const char *path_for(struct request *request, const char *name)
{
    return arena_format(&request->arena, "%.*s%s", (int)(path_name(request->path) - request->path),
                        request->path, name);
}

/* The daemon would give such a file another name, and the client couldn't find its result. */
static bool is_taken(const char *name, void *context)
{
    static const char *const SUFFIXES[] = {RESULT_ANSWER, RESULT_ERROR, RESULT_WARNINGS,
                                           RESULT_SHEETS};
    struct request *request = context;
    const char *path = path_for(request, name);
    uint64_t hash = text_hash(path, strlen(path));
    struct stat status;
    bool taken = document_is_output_stem(name) || document_is_output(name);
    for (size_t i = 0; !taken && i < RECENT_COUNT; i++) {
        taken = recent.hashes[i] == hash;
    }
    for (size_t i = FOLDER_INBOX; !taken && i < FOLDER_STATE; i++) {
        taken = tree_look(request->desk->roots[i], path, &status);
    }
    for (size_t i = 0; !taken && i < COUNT_OF(SUFFIXES); i++) {
        taken = tree_look(request->desk->roots[FOLDER_OUTBOX],
                          arena_format(&request->arena, "%s.%s", path, SUFFIXES[i]), &status);
    }
    return taken;
}

static const char *give_name(struct request *request, struct error *error)
{
    struct upload *upload = request->upload;
    pthread_mutex_lock(&recent.lock);
    const char *name = arena_take_text(
        &request->arena, naming_choose(path_name(request->path), SUFFIX_ROOM, is_taken, request));
    const char *path = path_for(request, name);
    recent.hashes[recent.count++ % RECENT_COUNT] = text_hash(path, strlen(path));
    pthread_mutex_unlock(&recent.lock);
    return file_rename_new(upload->folder, upload->hidden, upload->folder, name) ||
                   error_system(error, "can't name %s in the inbox", path)
               ? path
               : NULL;
}

void inbox_finish_upload(struct request *request)
{
    struct error error;
    const char *path = upload_seal(request->upload, &error) ? give_name(request, &error) : NULL;
    if (path == NULL || !upload_settle(request->upload, &error)) {
        reply_failure(request, &error);
        return;
    }
    reply_json(request, json_pack("{s:o}", "path", json_text(path)));
    request->status = MHD_HTTP_CREATED;
    reply_header(request, "Location",
                 arena_format(&request->arena, "/outbox/%s." RESULT_ANSWER,
                              url_escaped(path, &request->arena)));
}

void inbox_make_folder(struct request *request)
{
    if (!check_names(request)) {
        return;
    }
    struct tree tree = tree_at(request->desk->roots[FOLDER_INBOX]);
    struct sync_set changes = {0};
    struct error error;
    struct error later;
    bool made = tree_make(&tree, request->path, &changes, &error) >= 0;
    if (sync_flush(&changes, made ? &error : &later) && made) {
        reply_json(request, json_object());
    } else {
        refuse_folder(request, &error);
    }
    tree_close(&tree);
}

static bool sweep(const struct tree_item *item, void *context)
{
    (void)context;
    if (text_starts_with(item->name, HIDDEN_PREFIX) &&
        strlen(item->name) == strlen(HIDDEN_PREFIX) + SECRET_LENGTH) {
        unlinkat(item->folder_fd, item->name, 0);
    }
    return item->name[0] != '.';
}

void inbox_sweep(const struct desk *desk)
{
    struct error ignored; /* the daemon leaves them alone */
    tree_walk(desk->roots[FOLDER_INBOX], "", sweep, NULL, &ignored);
}

const char *inbox_of_teacher(const struct config *config, const char *folder, struct arena *arena)
{
    size_t top = strcspn(folder, "/");
    const struct config_queue *queue = config_find_queue(config, folder, top);
    return queue != NULL && queue->teacher_folder != NULL
               ? arena_format(arena, "%s%s", queue->teacher_folder, folder + top)
               : folder;
}
