/*
 * The layouts in force. Each is in state/layouts/FOLDER, where FOLDER is its folder in the inbox.
 * The disk is the only record, so deleting that folder forgets the layout. These calls block.
 */
#ifndef SPOOL_LAYOUT_STORE_H
#define SPOOL_LAYOUT_STORE_H

#include "config/config.h"
#include "spool/parcel.h"

#define LAYOUT_STORE_FOLDER "layouts"

struct layout_file {
    char *name;
    int copy; /* sealed; or -1 for a picture that only an earlier layout named */
};

/* `{0}` is none. */
struct stored_layout {
    struct arrival_time arrival;
    struct layout_file *files; /* the layout itself, and then the pictures beside it */
    size_t count;
};

/* Takes over `copy`. */
void stored_layout_add(struct stored_layout *layout, const char *name, int copy);

/* Whether a file in the layout's folder is one of its pictures, or a namesake such as a~2.png. */
bool stored_layout_has_picture(const struct stored_layout *layout, const char *name);

void stored_layout_free(struct stored_layout *layout);

/* Which layout applies to a file. */
struct layout_place {
    uint64_t stamp;       /* differs from one layout to the next; 0 if none applies */
    size_t folder_length; /* its folder is this much of the file's path */
};

bool layout_store_find(const struct config *config, const char *path, struct layout_place *place,
                       struct error *error);

/* Fills an empty layout. Fails with ENOENT if the folder has none of its own. */
bool layout_store_load(const struct config *config, const char *folder,
                       struct stored_layout *layout, struct error *error);

/*
 * Puts the layout in force and marks the folder unread, unless the one in force arrived later.
 * `*adopted` says which. The layout gains the names of its predecessor's pictures.
 */
bool layout_store_adopt(const struct config *config, const char *folder,
                        struct stored_layout *layout, bool *adopted, struct error *error);

/* Visits the folders whose earlier scans have yet to be read with their layout. */
void layout_store_each_unread(const struct config *config,
                              void (*visit)(const char *folder, void *context), void *context);
void layout_store_mark_read(const struct config *config, const char *folder);

/* Notes that the layout that was dropped as `path` failed for lack of `picture`. */
bool layout_store_note_want(const struct config *config, const char *path, const char *picture,
                            struct error *error);

/* The dropped path of the layout that lacked the file `path`, for the caller to free; or NULL. */
char *layout_store_find_want(const struct config *config, const char *path);
void layout_store_forget_want(const struct config *config, const char *folder);

#endif
