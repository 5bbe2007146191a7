#include "service/rereading.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "intake/route.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "service/job.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    HOLD_TIME = 1000 /* milliseconds; news of a layout ends it sooner */
};

struct pass {
    LIST_ENTRY(pass) link;
    struct stages *stages;
    char *folder;
    enum {
        PASS_WAITING,
        PASS_LISTING,
        PASS_READING
    } state;
    bool abandoned; /* it hands out no more, and leaves the folder's mark */
    int64_t held_until;

    uv_work_t listing;
    struct setup *setup; /* while it is being listed */
    bool listed;
    struct error error;

    struct inventory inventory;
    size_t *left; /* a stack of the inputs that are still to be handed out */
    size_t left_count;
    size_t out;
};

static struct pass *find_pass(const struct rereading *rereading, const char *folder)
{
    struct pass *pass = LIST_FIRST(&rereading->passes);
    while (pass != NULL && (pass->abandoned || !text_equal(pass->folder, folder))) {
        pass = LIST_NEXT(pass, link);
    }
    return pass;
}

void rereading_begin(struct stages *stages, const char *folder)
{
    struct pass *earlier = find_pass(&stages->rereading, folder);
    if (earlier != NULL) {
        earlier->abandoned = true;
    }
    struct pass *pass = memory_new(1, sizeof *pass);
    pass->stages = stages;
    pass->folder = text_copy(folder);
    LIST_INSERT_HEAD(&stages->rereading.passes, pass, link);
}

static void resume_folder(const char *folder, void *context)
{
    struct stages *stages = context;
    if (find_pass(&stages->rereading, folder) == NULL) {
        rereading_begin(stages, folder);
    }
}

void rereading_resume(struct stages *stages)
{
    layout_store_each_unread(stages->setup->config, resume_folder, stages);
}

static size_t lane_of(const struct pass *pass)
{
    return route_file(pass->stages->setup->config, pass->folder, "");
}

static void list(uv_work_t *work)
{
    struct pass *pass = CONTAINER_OF(work, struct pass, listing);
    pass->listed =
        inventory_take(&pass->inventory, pass->setup->config, pass->folder, &pass->error);
}

static void report_failure(const struct pass *pass, const struct error *error)
{
    pass->stages->rereading.has_failed = true;
    log_error("layout", "can't read all of %s with its layout: %s", pass->folder, error->message);
}

static void on_listed(uv_work_t *work, int status)
{
    (void)status;
    struct pass *pass = CONTAINER_OF(work, struct pass, listing);
    setup_release(pass->setup);
    pass->state = PASS_READING;
    pass->stages->rereading.listing--;
    pass->stages->layouts.has_news = true;
    if (!pass->listed) {
        pass->abandoned = true;
        report_failure(pass, &pass->error);
    }
    pass->left = memory_new(pass->inventory.count + 1, sizeof *pass->left);
    for (size_t i = pass->inventory.count; i-- > 0;) {
        enum document_kind kind = document_named(path_name(pass->inventory.inputs[i].path)).kind;
        if (kind == DOCUMENT_SHEETS || kind == DOCUMENT_SCANNED_KEY) {
            pass->left[pass->left_count++] = i;
        }
    }
}

static void free_pass(struct pass *pass)
{
    LIST_REMOVE(pass, link);
    inventory_free(&pass->inventory);
    free(pass->left);
    free(pass->folder);
    free(pass);
}

static void advance_pass(struct stages *stages, struct pass *pass)
{
    pass->abandoned |= !stages->setup->lanes[lane_of(pass)].takes_layouts;
    bool is_idle = pass->state != PASS_LISTING && pass->out == 0;
    if (pass->abandoned && is_idle) {
        free_pass(pass);
    } else if (pass->state == PASS_WAITING) {
        /* What was solved under the older layout must be in done before that is listed. */
        if (!committer_has_below(&stages->committer, pass->folder)) {
            pass->state = PASS_LISTING;
            pass->setup = setup_hold(stages->setup);
            stages->rereading.listing++;
            uv_queue_work(stages->loop, &pass->listing, list, on_listed);
        }
    } else if (is_idle && pass->left_count == 0 && !stages->layouts.changing) {
        /* While a layout is changing, the mark may already be its successor's. */
        layout_store_mark_read(stages->setup->config, pass->folder);
        free_pass(pass);
    }
}

int64_t rereading_advance(struct stages *stages, bool has_news)
{
    int64_t due = INT64_MAX;
    struct pass *next = NULL;
    for (struct pass *pass = LIST_FIRST(&stages->rereading.passes); pass != NULL; pass = next) {
        next = LIST_NEXT(pass, link);
        if (has_news) {
            pass->held_until = 0;
        } else if (pass->held_until > clock_now() && pass->held_until < due) {
            due = pass->held_until;
        }
        advance_pass(stages, pass);
    }
    return due;
}

bool rereading_is_listing(const struct rereading *rereading, const char *path)
{
    const struct pass *pass = NULL;
    LIST_FOREACH (pass, &rereading->passes, link) {
        if (pass->state != PASS_READING && path_below(pass->folder, path) != NULL) {
            return true;
        }
    }
    return false;
}

bool rereading_concerns(const struct rereading *rereading, const char *path)
{
    char *folder = path_folder(path);
    const struct pass *pass = LIST_FIRST(&rereading->passes);
    while (pass != NULL && !path_below(pass->folder, folder) && !path_below(folder, pass->folder)) {
        pass = LIST_NEXT(pass, link);
    }
    free(folder);
    return pass != NULL;
}

static struct pass *find_with_file(const struct stages *stages, size_t lane)
{
    struct pass *pass = LIST_FIRST(&stages->rereading.passes);
    while (pass != NULL && (pass->abandoned || pass->left_count == 0 || lane_of(pass) != lane ||
                            pass->held_until > clock_now())) {
        pass = LIST_NEXT(pass, link);
    }
    return pass;
}

bool rereading_has_file(const struct stages *stages, size_t lane)
{
    return find_with_file(stages, lane) != NULL;
}

enum intake_take rereading_take(struct stages *stages, size_t lane, struct arrival *arrival,
                                struct reread *reread, struct error *error)
{
    struct pass *pass = find_with_file(stages, lane);
    const struct filed_input *input = &pass->inventory.inputs[pass->left[pass->left_count - 1]];
    struct stat status;
    int fd = inventory_open(stages->setup->config, input->home, input->path, &status, error);
    if (fd < 0 && error_is_shortage(error)) {
        return INTAKE_TROUBLE;
    }
    pass->left_count--;
    if (fd < 0) {
        if (error->code != ENOENT) {
            report_failure(pass, error);
        }
        return INTAKE_PASSED;
    }
    pass->out++;
    *reread = (struct reread){pass, input};
    /* A key that had failed is in no ledger. When it was filed is the nearest to when it came. */
    *arrival = (struct arrival){.path = text_copy(input->path),
                                .fd = fd,
                                .identity = file_identify(&status),
                                .seen = clock_nanoseconds(status.st_ctim)};
    return INTAKE_TAKEN;
}

bool rereading_is_wanted(const struct reread *reread, size_t folder_length)
{
    return !reread->pass->abandoned && strlen(reread->pass->folder) == folder_length;
}

void rereading_return(const struct reread *reread, struct arrival *arrival, enum reread_end end)
{
    struct pass *pass = reread->pass;
    pass->out--;
    if (end != REREAD_DONE) {
        pass->left[pass->left_count++] = (size_t)(reread->input - pass->inventory.inputs);
    }
    if (end == REREAD_LATER) {
        pass->held_until = clock_now() + HOLD_TIME;
    }
    file_close(&arrival->fd);
    text_replace(&arrival->path, NULL);
}

void rereading_close(struct rereading *rereading)
{
    struct pass *next = NULL;
    for (struct pass *pass = LIST_FIRST(&rereading->passes); pass != NULL; pass = next) {
        next = LIST_NEXT(pass, link);
        free_pass(pass);
    }
}
