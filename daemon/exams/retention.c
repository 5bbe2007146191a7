/* Exams that `keep` spares in a queue that no longer grades, or that has left the config. */
#include "base/tree.h"
#include "exams/state.h"
#include "lib/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct search {
    bool is_in_queues_own; /* where one key would otherwise spare a whole queue */
    bool found;
};

static bool look_for_mark(const struct tree_item *item, void *context)
{
    struct search *search = context;
    /* Its result counts too, since somebody may have cleared done. */
    char *input = text_copy(item->name);
    text_cut_suffix(input, "." RESULT_ANSWER);
    enum document_kind kind = document_named(input).kind;
    bool is_teachers = kind != DOCUMENT_SHEETS && kind != DOCUMENT_UNUSED;
    search->found |= text_equal(item->name, RECORD_FOLDER) ||
                     (S_ISREG(item->status->st_mode) && !search->is_in_queues_own &&
                      (is_teachers || document_is_output(item->name)));
    free(input);
    return false;
}

bool retention_may_expire(const struct config *config, const char *folder)
{
    struct search search = {config_find_queue(config, folder, strlen(folder)) != NULL, false};
    for (size_t i = FOLDER_OUTBOX; !search.found && i <= FOLDER_FAILED; i++) {
        /* A folder that can't be read may be an exam's. */
        struct error error;
        search.found |= !tree_walk(config->folders[i], folder, look_for_mark, &search, &error) &&
                        error.code != ENOTDIR;
    }
    return !search.found;
}
