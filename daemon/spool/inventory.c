#include "spool/inventory.h"

#include "base/document.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <stdlib.h>
#include <string.h>

static const enum config_folder HOMES[] = {FOLDER_DONE, FOLDER_FAILED};

struct count {
    struct inventory *inventory;
    enum config_folder home;
};

static bool add_input(const struct tree_item *item, void *context)
{
    const struct count *count = context;
    struct inventory *inventory = count->inventory;
    if (S_ISREG(item->status->st_mode) && item->name[0] != '.') {
        inventory->inputs =
            memory_extend(inventory->inputs, inventory->count, sizeof *inventory->inputs);
        inventory->inputs[inventory->count++] =
            (struct filed_input){.path = path_join(item->folder, item->name), .home = count->home};
    }
    return item->name[0] != '.';
}

static int compare_inputs(const void *one, const void *other)
{
    return strcmp(((const struct filed_input *)one)->path,
                  ((const struct filed_input *)other)->path);
}

/* The longest name wins: scan.pdf.out is scan.pdf's, even if there is also an input "scan". */
static bool add_result(const struct tree_item *item, void *context)
{
    const struct inventory *inventory = context;
    if (!S_ISREG(item->status->st_mode) || document_is_output(item->name)) {
        return true;
    }
    struct filed_input wanted = {.path = path_join(item->folder, item->name)};
    const char *name = path_name(wanted.path);
    struct filed_input *owner = NULL;
    for (char *dot = NULL; owner == NULL && (dot = strrchr(name, '.')) != NULL;) {
        *dot = '\0';
        owner =
            bsearch(&wanted, inventory->inputs, inventory->count, sizeof wanted, compare_inputs);
    }
    if (owner != NULL) {
        owner->suffixes = memory_extend(owner->suffixes, owner->suffix_count, sizeof(char *));
        owner->suffixes[owner->suffix_count++] = text_copy(item->name + strlen(name) + 1);
    }
    free(wanted.path);
    return true;
}

/* A crash can leave an input in both homes. Reading one of the two again removes the other. */
static void drop_twins(struct inventory *inventory)
{
    size_t kept = 1;
    for (size_t i = 1; i < inventory->count; i++) {
        if (text_equal(inventory->inputs[i].path, inventory->inputs[kept - 1].path)) {
            free(inventory->inputs[i].path);
        } else {
            inventory->inputs[kept++] = inventory->inputs[i];
        }
    }
    inventory->count = kept;
}

bool inventory_take(struct inventory *inventory, const struct config *config, const char *folder,
                    struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(HOMES); i++) {
        struct count count = {inventory, HOMES[i]};
        if (!tree_walk(config->folders[HOMES[i]], folder, add_input, &count, error)) {
            return false;
        }
    }
    if (inventory->count == 0) {
        return true;
    }
    qsort(inventory->inputs, inventory->count, sizeof *inventory->inputs, compare_inputs);
    drop_twins(inventory);
    return tree_walk(config->folders[FOLDER_OUTBOX], folder, add_result, inventory, error);
}

void inventory_free(struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->count; i++) {
        struct filed_input *input = &inventory->inputs[i];
        for (size_t j = 0; j < input->suffix_count; j++) {
            free(input->suffixes[j]);
        }
        free(input->suffixes);
        free(input->path);
    }
    free(inventory->inputs);
    *inventory = (struct inventory){0};
}

int inventory_open(const struct config *config, enum config_folder tree, const char *path,
                   struct stat *status, struct error *error)
{
    struct tree root = tree_at(config->folders[tree]);
    char *above = path_folder(path);
    int folder = tree_enter(&root, above, error);
    int fd = folder >= 0 ? file_open_regular(folder, path_name(path), status) : -1;
    if (folder >= 0 && fd < 0) {
        error_system(error, "can't read %s/%s", root.root, path);
    }
    free(above);
    tree_close(&root);
    return fd;
}

static bool is_filed(const struct config *config, const char *path, enum config_folder *home)
{
    for (size_t i = 0; i < COUNT_OF(HOMES); i++) {
        struct stat status;
        struct error absent;
        int fd = inventory_open(config, HOMES[i], path, &status, &absent);
        if (fd >= 0) {
            file_close(&fd);
            *home = HOMES[i];
            return true;
        }
    }
    return false;
}

char *inventory_find_latest(const struct config *config, const char *path, enum config_folder *home)
{
    char *folder = path_folder(path);
    char *latest = NULL;
    for (uint64_t number = 1, found = 0; found + 1 == number; number++) {
        char *name = naming_variant(path_name(path), number, 0);
        char *variant = path_join(folder, name);
        if (is_filed(config, variant, home)) {
            text_replace(&latest, variant);
            found = number;
        }
        free(variant);
        free(name);
    }
    free(folder);
    return latest;
}
