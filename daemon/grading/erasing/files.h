/* Files that are to be erased. They are listed first, and no symbolic link is followed. */
#ifndef GRADING_ERASING_FILES_H
#define GRADING_ERASING_FILES_H

#include "grading/store/entries.h"
#include "lib/directory.h"

struct doomed_file {
    enum config_folder root;
    const char *path;
    bool is_folder;
};

/* Start with `{.roots = ..., .arena = ...}`. */
struct doomed_files {
    const char *const *roots;
    struct doomed_file *items; /* a folder comes before what is in it */
    size_t count;
    struct arena *arena;
};

/* If there is such a file. */
void doomed_add_file(struct doomed_files *files, enum config_folder root, const char *path);

/* With all that is in it, from the outbox, done, failed and the stored layouts. */
bool doomed_add_folder(struct doomed_files *files, const char *folder, struct error *error);

/*
 * An entry's file and its results, unless their name is another's by now. With `spared`, the file
 * stays, and so do the results whose suffixes are in that.
 */
void doomed_add_input(struct doomed_files *files, const struct record_entry *entry,
                      const struct directory *spared);

/* Whether it is one of them, or lies in one. */
bool doomed_includes(const struct doomed_files *files, enum config_folder root, const char *path);

/* Returns once they are gone from the disk. A folder that has gained a file since stays. */
bool doomed_remove(const struct doomed_files *files, struct error *error);

#endif
