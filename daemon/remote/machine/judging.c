/* A submission, which this machine's own judge gives its verdict. */
#include "config/judging.h"
#include "base/file.h"
#include "base/sealed.h"
#include "config/install.h"
#include "judge/calling.h"
#include "lib/memory.h"
#include "remote/machine/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FIRST_PACKAGE_FD = JUDGE_PLUGIN_FD + 1
};

/* A daemon says how to compile and run in the sandbox. What reaches outside that is the machine's.
 */
static json_t *merge_settings(struct slot *slot, json_t *theirs)
{
    static const char *const OUTSIDE[] = {"home", "folders"};
    struct config_queue queue = config_queue_for("", NULL);
    json_t *own = config_judge_settings(slot->machine->config, &queue);
    json_t *settings = json_object();
    json_object_update(settings, theirs);
    json_object_set(settings, "hidden", json_object_get(own, "hidden"));
    json_object_set_new(settings, "cache", json_text(install_cache_folder(&slot->arena)));
    json_object_del(json_object_get(settings, "plugin"), "options");
    const char *name = NULL;
    json_t *keys = NULL;
    json_object_foreach (json_object_get(settings, "languages"), name, keys) {
        for (size_t i = 0; i < COUNT_OF(OUTSIDE); i++) {
            json_object_del(keys, OUTSIDE[i]);
            json_object_set(
                keys, OUTSIDE[i],
                json_object_get(json_object_get(json_object_get(own, "languages"), name),
                                OUTSIDE[i]));
        }
    }
    json_decref(own);
    return settings;
}

static int write_orders(struct slot *slot)
{
    json_t *order = json_loadb(slot->claim.bytes.data, slot->claim.bytes.length, 0, NULL);
    json_t *packages = json_array();
    for (size_t i = JUDGE_FIRST_PACKAGE; i < slot->claim.file_count; i++) {
        json_array_append_new(packages, json_sprintf("/proc/self/fd/%zu",
                                                     FIRST_PACKAGE_FD + i - JUDGE_FIRST_PACKAGE));
    }
    json_object_update_new(
        order, json_pack("{s:s, s:o, s:o}", "action", JUDGE_SUBMISSION, "packages", packages,
                         "settings", merge_settings(slot, json_object_get(order, "settings"))));
    const char *text =
        json_is_object(order) ? arena_take_text(&slot->arena, json_dumps(order, JSON_COMPACT)) : "";
    struct buffer orders = {0};
    orders_add_text(&orders, ORDER_JUDGE, text);
    int fd = sealed_copy_bytes(orders.data, orders.length);
    buffer_free(&orders);
    json_decref(order);
    return fd;
}

/* `files` are for the descriptors from GRADER_ORDERS_FD on. Returns its status, or -1 with errno.
 */
static int run_judge(struct slot *slot, int *files, size_t count)
{
    char *command[] = {install_program(&slot->arena, JUDGE_PROGRAM), (char *)GRADER_PROTOCOL,
                       arena_format(&slot->arena, "%d", (int)getpid()), NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    /* They are first moved clear of where they are to go. */
    for (size_t i = 0; i < count; i++) {
        int place = GRADER_ORDERS_FD + (int)i;
        files[i] = fcntl(files[i], F_DUPFD_CLOEXEC, GRADER_ORDERS_FD + (int)count);
        if (files[i] >= 0) {
            posix_spawn_file_actions_adddup2(&actions, files[i], place);
        } else {
            posix_spawn_file_actions_addopen(&actions, place, "/dev/null", O_RDONLY, 0);
        }
    }
    pid_t judge = 0;
    int status = -1;
    int failure = posix_spawn(&judge, command[0], &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (size_t i = 0; i < count; i++) {
        file_close(&files[i]);
    }
    errno = failure;
    return failure == 0 && TEMP_FAILURE_RETRY(waitpid(judge, &status, 0)) == judge ? status : -1;
}

static bool check_news(int fd, struct error *error)
{
    struct buffer news = {0};
    struct grader_message message;
    bool good = (lseek(fd, 0, SEEK_SET) == 0 && file_read(fd, JUDGE_NEWS_LIMIT, &news)) ||
                error_system(error, "can't hear from the judge");
    for (struct bytes rest = bytes_in(&news); good && orders_next(&rest, &message);) {
        good = message.kind != NEWS_TROUBLE || error_set(error, "%s", message.bytes.data);
    }
    buffer_free(&news);
    return good;
}

bool judging_do(struct slot *slot, struct error *error)
{
    if (slot->claim.file_count < JUDGE_FIRST_PACKAGE) {
        return error_set(error, "its order makes no sense");
    }
    const struct solver *plugin = slot->offer->plugin;
    int orders = write_orders(slot);
    int files[FIRST_PACKAGE_FD + PASSING_FILE_LIMIT] = {
        orders,         slot->reply, slot->files[0],
        slot->files[1], -1,          plugin != NULL ? plugin->plugin_copy : -1};
    size_t count = FIRST_PACKAGE_FD - GRADER_ORDERS_FD;
    for (size_t i = JUDGE_FIRST_PACKAGE; i < slot->claim.file_count; i++) {
        files[count++] = slot->files[i];
    }
    int status = orders >= 0 ? run_judge(slot, files, count) : -1;
    bool good = status < 0    ? error_system(error, "can't start the judge")
                : status != 0 ? error_set(error, "the judge died")
                              : check_news(slot->reply, error);
    file_close(&orders);
    return good;
}
