#include "cli/grader.h"

#include "base/path.h"
#include "config/install.h"
#include "lib/text.h"
#include "spool/spool.h"

#include "cli/program.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Returns it without a final slash. */
static const char *check_folder(struct arena *arena, const char *typed, struct error *error)
{
    const char *folder = arena_copy(arena, typed, strlen(typed) - text_ends_with(typed, "/"));
    if (!path_is_plain(folder)) {
        error_set(error, "\"%s\" isn't a folder below the inbox, such as omr/midterm", typed);
    } else if (strchr(folder, '/') == NULL && !text_equal(folder, typed)) {
        /* It is what omr/$exam becomes when the variable isn't set. */
        error_set(error, "for a whole queue, name it exactly: %s", folder);
    } else {
        return folder;
    }
    return NULL;
}

/* A commit that a crash interrupted would bring files back later. This empties the journal too. */
static bool finish_commits(const struct config *config, struct error *error)
{
    if (spool_owner(config) != 0) {
        return true;
    }
    struct spool *spool = spool_open(config, error);
    if (spool == NULL) {
        return spool_owner(config) != 0;
    }
    bool good = spool_commit(spool, NULL, 0, error);
    spool_close(spool);
    return good;
}

static struct buffer write_orders(enum grader_message_kind order, const struct config *config,
                                  const char *folder, const struct arguments *arguments)
{
    struct buffer orders = {0};
    orders_add_text(&orders, order, folder);
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        orders_add_text(&orders, ORDER_ROOT, config->folders[i]);
    }
    const struct config_queue *queue = config_find_queue(config, folder, strcspn(folder, "/"));
    if (queue != NULL && queue->teacher_folder != NULL) {
        orders_add_text(&orders, ORDER_TEACHER, queue->teacher_folder);
    }
    if (arguments->student != NULL) {
        orders_add_text(&orders, ORDER_STUDENT, arguments->student);
    }
    if (arguments->yes) {
        orders_add_text(&orders, ORDER_YES, "");
    }
    return orders;
}

static void execute(struct arena *arena, const struct config *config, const struct buffer *orders,
                    bool changes, struct error *error)
{
    char *path = install_program(arena, GRADER_PROGRAM);
    const char *done = config->folders[FOLDER_DONE];
    if (access(config->folders[FOLDER_STATE], F_OK) != 0 && access(done, F_OK) != 0) {
        error_system(error, "can't use %s", done);
        return;
    }
    int file = memfd_create("orders", 0);
    bool is_ready = (file >= 0 && file_write(file, orders->data, orders->length) &&
                     dup2(file, GRADER_ORDERS_FD) >= 0) ||
                    error_system(error, "can't start %s", path);
    int program = is_ready ? program_open(path, config, error) : -1;
    if (program >= 0 && (!changes || finish_commits(config, error)) &&
        fexecve(program, (char *[]){path, (char *)GRADER_PROTOCOL, NULL}, environ) != 0) {
        error_system(error, "can't start %s", path);
    }
}

int grader_run(enum grader_message_kind order, const char *root, const char *typed,
               const struct arguments *arguments)
{
    struct error error;
    const char *folder = typed != NULL ? check_folder(arguments->arena, typed, &error) : "";
    struct config *config =
        folder != NULL ? config_load(arguments->config_file, root, &error) : NULL;
    int status = config != NULL ? EXIT_REFUSED : EXIT_USAGE;
    if (config != NULL) {
        struct buffer orders = write_orders(order, config, folder, arguments);
        execute(arguments->arena, config, &orders, order == ORDER_REBUILD || arguments->yes,
                &error);
        buffer_free(&orders);
        config_free(config);
    }
    return command_fail(&error, status);
}
