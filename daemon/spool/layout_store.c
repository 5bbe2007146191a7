/*
 * A folder's files have names that start with a dot, as no folder in the inbox does. The two with
 * contents are in the format of parcels, which carries a version.
 */
#include "spool/layout_store.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/sealed.h"
#include "base/tree.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IN_FORCE ".layout" /* has "name-0" and "file-0", "name-1", and so on */
#define UNREAD ".unread"
#define WANT ".want" /* its path is the layout's, and its dropped name the picture's */
#define STAGED ".staged"

struct suffix {
    char text[BUNDLE_SUFFIX_LIMIT + 1];
};

static struct suffix suffix_of(const char *part, size_t index)
{
    struct suffix suffix;
    snprintf(suffix.text, sizeof suffix.text, "%s-%zu", part, index);
    return suffix;
}

static char *locate(const struct config *config, const char *folder, const char *name)
{
    return text_format("%s/" LAYOUT_STORE_FOLDER "/%s/%s", config->folders[FOLDER_STATE], folder,
                       name);
}

void stored_layout_add(struct stored_layout *layout, const char *name, int copy)
{
    layout->files = memory_extend(layout->files, layout->count, sizeof *layout->files);
    layout->files[layout->count++] = (struct layout_file){text_copy(name), copy};
}

bool stored_layout_has_picture(const struct stored_layout *layout, const char *name)
{
    const char *tilde = strrchr(name, '~');
    uint64_t number = tilde != NULL ? strtoull(tilde + 1, NULL, 10) : 1;
    bool found = false;
    for (size_t i = 1; !found && i < layout->count; i++) {
        char *namesake = naming_variant(layout->files[i].name, number, 0);
        found = text_equal(name, layout->files[i].name) || text_equal(name, namesake);
        free(namesake);
    }
    return found;
}

void stored_layout_free(struct stored_layout *layout)
{
    for (size_t i = 0; i < layout->count; i++) {
        free(layout->files[i].name);
        file_close(&layout->files[i].copy);
    }
    free(layout->files);
    *layout = (struct stored_layout){0};
}

bool layout_store_find(const struct config *config, const char *path, struct layout_place *place,
                       struct error *error)
{
    *place = (struct layout_place){0};
    char *folder = text_copy(path);
    bool good = true;
    for (char *slash = NULL; good && place->stamp == 0 && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        char *file = locate(config, folder, IN_FORCE);
        struct stat status;
        if (stat(file, &status) == 0) {
            *place = (struct layout_place){file_fingerprint(&status) | 1U, strlen(folder)};
        } else if (errno != ENOENT) {
            good = error_system(error, "can't look at %s", file);
        }
        free(file);
    }
    free(folder);
    return good;
}

/* Returns the file, which is open as long as the parcel is. */
static int open_record(const struct config *config, const char *folder, const char *name,
                       struct parcel *parcel, struct error *error)
{
    char *path = locate(config, folder, name);
    struct stat status;
    int fd = file_open_regular(AT_FDCWD, path, &status);
    if (fd < 0) {
        error_system(error, "can't read %s", path);
    } else if (!parcel_open(fd, parcel, error)) {
        error_prefix(error, "can't use %s", path);
        file_close(&fd);
    }
    free(path);
    return fd;
}

bool layout_store_load(const struct config *config, const char *folder,
                       struct stored_layout *layout, struct error *error)
{
    struct parcel parcel;
    int fd = open_record(config, folder, IN_FORCE, &parcel, error);
    if (fd < 0) {
        return false;
    }
    layout->arrival = parcel.label.arrival;
    bool good = true;
    const struct parcel_file *name = NULL;
    while (good && (name = parcel_find(&parcel, suffix_of("name", layout->count).text))) {
        const struct parcel_file *file =
            parcel_find(&parcel, suffix_of("file", layout->count).text);
        int copy = -1;
        if (file != NULL) {
            uint64_t offset = (uint64_t)(file->data - (const char *)parcel.mapping);
            copy = sealed_copy_range(fd, offset, file->length);
            good = copy >= 0 || error_system(error, "can't copy %s into memory", name->data);
        }
        stored_layout_add(layout, name->data, copy);
    }
    parcel_close(&parcel);
    file_close(&fd);
    if (good && (layout->count == 0 || layout->files[0].copy < 0)) {
        error_set(error, "the stored layout of %s is damaged", folder);
        return false;
    }
    return good;
}

/* Replaces a file whole and durably. With no `label`, it is empty. */
static bool write_record(const struct config *config, const char *folder, const char *name,
                         const struct parcel_label *label, const struct result *contents,
                         struct error *error)
{
    struct sync_set changes = {0};
    struct tree state = tree_at(config->folders[FOLDER_STATE]);
    char *below = path_join(LAYOUT_STORE_FOLDER, folder);
    int home = tree_make(&state, below, &changes, error);
    int fd = home >= 0 ? openat(home, STAGED, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600) : -1;
    bool written = fd >= 0 && (label == NULL || parcel_write(fd, label, contents)) &&
                   fsync(fd) == 0 && renameat(home, STAGED, home, name) == 0;
    if (written) {
        sync_add(&changes, home);
    } else if (home >= 0) {
        error_system(error, "can't write in %s/%s", state.root, below);
    }
    struct error later;
    written = sync_flush(&changes, written ? error : &later) && written;
    file_close(&fd);
    free(below);
    tree_close(&state);
    return written;
}

static bool save(const struct config *config, const char *folder,
                 const struct stored_layout *layout, struct error *error)
{
    struct result contents = result_in(config->folders[FOLDER_STATE]);
    bool good = true;
    for (size_t i = 0; good && i < layout->count; i++) {
        const struct layout_file *file = &layout->files[i];
        bundle_add(&contents.files, suffix_of("name", i).text, 0, file->name, strlen(file->name));
        good = file->copy < 0 ||
               bundle_add_file(&contents.files, suffix_of("file", i).text, file->copy) ||
               error_system(error, "can't read %s", file->name);
    }
    struct parcel_label label = {
        "", folder, "", DOCUMENT_LAYOUT, layout->arrival, .answered = true};
    good = good && bundle_seal(&contents.files, error) &&
           write_record(config, folder, UNREAD, NULL, NULL, error) &&
           write_record(config, folder, IN_FORCE, &label, &contents, error);
    result_free(&contents);
    return good;
}

static bool arrived_before(const struct stored_layout *one, const struct stored_layout *other)
{
    if (one->arrival.seen != other->arrival.seen) {
        return one->arrival.seen < other->arrival.seen;
    }
    if (one->arrival.modified != other->arrival.modified) {
        return one->arrival.modified < other->arrival.modified;
    }
    return strcmp(one->files[0].name, other->files[0].name) < 0;
}

bool layout_store_adopt(const struct config *config, const char *folder,
                        struct stored_layout *layout, bool *adopted, struct error *error)
{
    struct stored_layout last = {0};
    bool has_last = layout_store_load(config, folder, &last, error);
    /* A damaged one is simply replaced. So is one from the future: the clock has been set back. */
    bool good = has_last || error->code == ENOENT || error->code == 0;
    *adopted = good && !(has_last && arrived_before(layout, &last) &&
                         last.arrival.seen <= clock_next_moment(0));
    for (size_t i = 1; *adopted && i < last.count; i++) {
        if (!stored_layout_has_picture(layout, last.files[i].name)) {
            stored_layout_add(layout, last.files[i].name, -1);
        }
    }
    stored_layout_free(&last);
    if (*adopted) {
        layout_store_forget_want(config, folder);
        good = save(config, folder, layout, error);
    }
    return good;
}

struct search {
    void (*visit)(const char *folder, void *context);
    void *context;
};

static bool visit_if_unread(const struct tree_item *item, void *context)
{
    const struct search *search = context;
    if (text_equal(item->name, UNREAD)) {
        search->visit(path_below(LAYOUT_STORE_FOLDER, item->folder), search->context);
    }
    return true;
}

void layout_store_each_unread(const struct config *config,
                              void (*visit)(const char *folder, void *context), void *context)
{
    struct error ignored; /* what can't be read now keeps its mark for the next start */
    tree_walk(config->folders[FOLDER_STATE], LAYOUT_STORE_FOLDER, visit_if_unread,
              &(struct search){visit, context}, &ignored);
}

/* It isn't synced: a mark that comes back only has some work done twice. */
static void remove_mark(const struct config *config, const char *folder, const char *name)
{
    char *path = locate(config, folder, name);
    unlinkat(AT_FDCWD, path, 0);
    free(path);
}

void layout_store_mark_read(const struct config *config, const char *folder)
{
    remove_mark(config, folder, UNREAD);
}

bool layout_store_note_want(const struct config *config, const char *path, const char *picture,
                            struct error *error)
{
    struct result nothing = result_in(NULL);
    struct parcel_label label = {"", path, picture, .kind = DOCUMENT_LAYOUT};
    char *folder = path_folder(path);
    bool noted = write_record(config, folder, WANT, &label, &nothing, error);
    free(folder);
    return noted;
}

char *layout_store_find_want(const struct config *config, const char *path)
{
    char *folder = path_folder(path);
    struct parcel parcel;
    struct error absent;
    char *layout = NULL;
    int fd = open_record(config, folder, WANT, &parcel, &absent);
    if (fd >= 0) {
        bool wanted = text_equal(parcel.label.dropped_name, path_name(path));
        layout = wanted ? text_copy(parcel.label.path) : NULL;
        parcel_close(&parcel);
    }
    file_close(&fd);
    free(folder);
    return layout;
}

void layout_store_forget_want(const struct config *config, const char *folder)
{
    remove_mark(config, folder, WANT);
}
