#include "workers/solving.h"

#include "base/units.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "lib/zip.h"
#include "workers/reply.h"

#include <graderd/split.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char FIX_THE_FILE[] = "Fix the file and send it again.";
static const char SEND_IT_WHOLE[] = "Check that the whole file was copied, and send it again.";
static const char FIX_THE_CONFIG[] = "Fix the queue's options, then run \"graderd retry\".";
static const char RAISE_THE_LIMIT[] =
    "Split the file; or raise max_input in the config, then run \"graderd retry\".";
static const char FIX_THE_PLUGIN[] =
    "If the file is sound, raise the limit named above or tell the plugin's author, then run "
    "\"graderd retry\".";

static void on_task_end(struct task *task);

static void submit(struct solving *solving, enum task_kind kind, uint32_t part)
{
    struct task *task = memory_new(1, sizeof *task);
    task->kind = kind;
    task->solver = solving->solver;
    task->input = solving->input;
    task->name = solving->name;
    task->part = part;
    task->parts = solving->parts;
    task->result = solving->result;
    task->shared_output = &solving->output;
    task->on_end = on_task_end;
    task->context = solving;
    solving->parts_running++;
    pool_submit(solving->pool, task);
}

static void submit_parts(struct solving *solving)
{
    if (solving->part_has_sheets == NULL) {
        solving->part_has_sheets = memory_new(solving->parts, sizeof(bool));
    }
    while (solving->parts_started < solving->parts &&
           solving->parts_running <
               pool_width(solving->pool, solving->solver->remote, solving->solver->kind)) {
        submit(solving, solving->with_sheets ? TASK_SOLVE_WITH_SHEETS : TASK_SOLVE,
               solving->parts_started++);
    }
}

static void start_solving(struct solving *solving)
{
    if (solving->solver->splits) {
        submit(solving, TASK_SPLIT, 0);
    } else {
        submit_parts(solving);
    }
}

static void worsen(struct solving *solving, enum solving_end end, const char *advice)
{
    if (end > solving->end) {
        solving->end = end;
        solving->advice = advice;
    }
}

static void blame_plugin(struct solving *solving, const struct task *task, const char *reason)
{
    result_note(solving->result, (struct note){NOTE_ERROR, .rank = task_rank(task)}, reason);
    worsen(solving, SOLVING_BROKE, FIX_THE_PLUGIN);
}

static void take_status(struct solving *solving, struct task *task)
{
    switch (task->status) {
    case GRADERD_OK:
        break;
    case GRADERD_CUT_OFF:
        worsen(solving, SOLVING_CUT_OFF, SEND_IT_WHOLE);
        break;
    case GRADERD_BAD_INPUT:
        worsen(solving, SOLVING_REFUSED, FIX_THE_FILE);
        break;
    case GRADERD_BAD_OPTIONS:
        worsen(solving, SOLVING_REFUSED, FIX_THE_CONFIG);
        break;
    case GRADERD_FAILED:
        worsen(solving, SOLVING_BROKE, FIX_THE_PLUGIN);
        break;
    default:
        error_set(&task->error, "the plugin returned %" PRId32 ", which is no graderd_status",
                  task->status);
        blame_plugin(solving, task, task->error.message);
    }
}

static void take_value(struct solving *solving, const struct task *task)
{
    if (task->kind == TASK_UNPACK) {
        solving->parts_started = solving->parts; /* an archive leaves the plugin nothing to do */
    } else if (task->kind != TASK_SPLIT) {
        solving->part_has_sheets[task->part] = (task->value & PAGES_READ) != 0;
        solving->page_kinds |= task->value;
    } else if (task->value >= 1 && task->value <= GRADERD_MAX_PARTS) {
        solving->parts = (uint32_t)task->value;
        result_drop(solving->result, task_rank(task));
    } else {
        blame_plugin(solving, task, "the plugin split the file into no parts, or too many");
    }
}

static void add_json(struct result *result, uint32_t rank, const char *text)
{
    bundle_add(&result->files, RESULT_SHEETS, rank, text, strlen(text));
}

/* Each part wrote its sheets with commas between them. This writes what goes around the parts. */
static void complete_sheets(struct solving *solving)
{
    struct result *result = solving->result;
    uint32_t last_rank = 0;
    for (uint32_t part = 0; part < solving->parts; part++) {
        if (solving->part_has_sheets[part]) {
            add_json(result, last_rank, last_rank == 0 ? "{\"sheets\": [\n" : ",\n");
            last_rank = part + 1;
        }
    }
    struct buffer end = {0};
    buffer_append_text(&end, "\n], \"rejected\": [");
    const char *separator = "";
    for (size_t i = 0; i < result->note_count; i++) {
        const struct note *note = &result->notes[i];
        if (note->kind == NOTE_REJECTED_PAGE) {
            buffer_printf(&end, "%s\n{\"page\": %" PRIu64 ", \"reason\": ", separator, note->line);
            text_append_json(&end, note->message);
            buffer_append_text(&end, "}");
            separator = ",";
        }
    }
    buffer_append_text(&end, "]}\n");
    add_json(result, UINT32_MAX, buffer_text(&end));
    buffer_free(&end);
}

static void judge_pages(struct solving *solving)
{
    if ((solving->page_kinds & PAGES_READ) != 0) {
        if (solving->with_sheets) {
            complete_sheets(solving);
        }
    } else if (result_find(solving->result, NOTE_REJECTED_PAGE) != NULL) {
        worsen(solving, SOLVING_REFUSED, FIX_THE_FILE);
    } else if ((solving->page_kinds & PAGES_SKIPPED) != 0) {
        result_note(solving->result, (struct note){.kind = NOTE_ERROR},
                    "every page is empty; were the sheets scanned on the wrong side?");
        worsen(solving, SOLVING_REFUSED, FIX_THE_FILE);
    }
}

static void finish(struct solving *solving)
{
    struct result *result = solving->result;
    if (solving->end == SOLVING_ANSWERED) {
        judge_pages(solving);
    }
    if (solving->end == SOLVING_ANSWERED && result_find(result, NOTE_ERROR) != NULL) {
        blame_plugin(solving, &(struct task){.part = solving->parts},
                     "the plugin reported an error, yet returned GRADERD_OK");
    }
    if (solving->end == SOLVING_ANSWERED) {
        result->answered = true;
        if (!bundle_seal(&result->files, &solving->error)) {
            solving->end = SOLVING_POSTPONED;
        }
    } else {
        bool explained = result_cause(result) != NULL;
        result_refuse(result, explained ? NULL : "the plugin gave no answer and no reason",
                      solving->advice);
    }
    free(solving->part_has_sheets);
    solving->on_end(solving);
}

static void on_task_end(struct task *task)
{
    struct solving *solving = task->context;
    solving->parts_running--;
    if (task->kind == TASK_UNPACK && task->end == TASK_RETURNED && task->value == 0) {
        reply_forget(task);
        free(task);
        start_solving(solving);
        return;
    }
    switch (task->end) {
    case TASK_RETURNED:
        take_status(solving, task);
        if (task->status == GRADERD_OK) {
            take_value(solving, task);
        }
        break;
    case TASK_BROKE:
        blame_plugin(solving, task, task->error.message);
        break;
    case TASK_POSTPONED:
        solving->error = task->error;
        worsen(solving, SOLVING_POSTPONED, NULL);
        break;
    case TASK_CANCELLED:
        worsen(solving, SOLVING_CANCELLED, NULL);
        break;
    }
    free(task);
    if (solving->end == SOLVING_ANSWERED) {
        submit_parts(solving);
    }
    if (solving->parts_running == 0) {
        finish(solving);
    }
}

bool solving_refuse_oversized(struct result *result, uint64_t size, uint64_t limit)
{
    if (size <= limit) {
        return false;
    }
    char *reason = text_format("the file is too large: it has %" PRIu64
                               " bytes, and the limit is %s (max_input)",
                               size, units_size(limit).text);
    result_refuse(result, reason, RAISE_THE_LIMIT);
    free(reason);
    return true;
}

bool solving_start(struct solving *solving)
{
    if (solving_refuse_oversized(solving->result, solving->input_size,
                                 solving->solver->limits.max_input)) {
        solving->end = SOLVING_REFUSED;
        return false;
    }
    solving->end = SOLVING_ANSWERED;
    solving->parts = 1;
    char start[ZIP_SIGNATURE_SIZE];
    if (solving->unpacks && solving->solver->takes_archives &&
        pread(solving->input, start, sizeof start, 0) == sizeof start &&
        zip_has_signature(start, sizeof start)) {
        submit(solving, TASK_UNPACK, 0);
    } else {
        start_solving(solving);
    }
    return true;
}
