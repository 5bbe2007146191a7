/*
 * The first submission for a test with no answer has the plugin solve it, while any others wait.
 * Then each goes to a worker in a test case. Whatever copies bytes runs off the loop.
 */
#include "judge/judging.h"

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/sealed.h"
#include "judge/test_set.h"
#include "lib/memory.h"
#include "lib/records/record.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LISTED_TESTS = 20 /* so that the list fits a note */
};

static const char MEND_THE_TEST[] =
    "The submission isn't at fault. Whoever runs graderd should mend the test or the plugin, "
    "reload, and run \"graderd retry\".";

struct judging {
    struct solving *request;
    struct test_set *set;
    struct test *test;
    const struct test_name *name;
    STAILQ_ENTRY(judging) link;

    uv_work_t work;
    int file; /* the test's input while that is solved, and then the test case */
    bool worked;
    struct error error;
    struct solving solving;
    struct result solution;
    struct task task;
};

static void finish(struct judging *judging, enum solving_end end, const struct error *error)
{
    struct solving *request = judging->request;
    request->end = end;
    if (end == SOLVING_POSTPONED) {
        request->error = *error;
    }
    file_close(&judging->file);
    free(judging);
    request->on_end(request);
}

/* The cause may quote the test or its answer, so brief feedback leaves it to the log. */
static void blame_judge(struct judging *judging, const struct error *cause)
{
    struct result *result = judging->request->result;
    log_warning("broken-test", "queue %s can't judge test %s: %s", judging->request->solver->name,
                judging->name->name, cause->message);
    char *reason =
        text_format("the judge's error: test %s is broken: %s", judging->name->name,
                    judging->set->comparison.reveals ? cause->message : "the log says how");
    result_drop(result, task_rank(&judging->task));
    result_refuse(result, reason, MEND_THE_TEST);
    free(reason);
    finish(judging, SOLVING_BROKE, NULL);
}

static void explain(const struct result *result, const char *name, struct error *cause)
{
    const struct note *note = result_cause(result);
    struct buffer text = {0};
    if (note != NULL) {
        result_describe_note(note, name, &text);
    }
    error_set(cause, "%s", note != NULL ? buffer_text(&text) : "the plugin gave no verdict");
    buffer_free(&text);
}

static void on_judged(struct task *task)
{
    struct judging *judging = CONTAINER_OF(task, struct judging, task);
    struct result *result = task->result;
    if (task->end == TASK_POSTPONED || task->end == TASK_CANCELLED) {
        finish(judging, task->end == TASK_POSTPONED ? SOLVING_POSTPONED : SOLVING_CANCELLED,
               &task->error);
        return;
    }
    if (task->end == TASK_BROKE || task->status != GRADERD_OK || task->value < VERDICT_ACCEPTED ||
        task->value > VERDICT_TOO_SHORT || result_find(result, NOTE_ERROR) != NULL) {
        if (task->end != TASK_BROKE) {
            explain(result, task->name, &task->error);
        }
        blame_judge(judging, &task->error);
        return;
    }
    const char *verdict = task->value == VERDICT_ACCEPTED ? RECORD_ACCEPTED : "wrong answer\n";
    bundle_add(&result->files, RESULT_ANSWER, 0, verdict, strlen(verdict));
    result->answered = true;
    enum solving_end end = task->value == VERDICT_TOO_SHORT ? SOLVING_CUT_OFF : SOLVING_ANSWERED;
    finish(judging, bundle_seal(&result->files, &task->error) ? end : SOLVING_POSTPONED,
           &task->error);
}

static void make_test_case(uv_work_t *work)
{
    struct judging *judging = CONTAINER_OF(work, struct judging, work);
    const struct solving *request = judging->request;
    struct extent parts[TEST_CASE_PART_COUNT] = {
        [TEST_CASE_EXPECTED] = judging->test->answer,
        [TEST_CASE_SUBMITTED] = {request->input, 0, request->input_size},
    };
    if (request->solver->checks) {
        parts[TEST_CASE_INPUT] = judging->test->input;
    }
    judging->file = test_case_make(&judging->set->comparison, parts);
    judging->worked =
        judging->file >= 0 || error_system(&judging->error, "can't read %s", request->name);
}

static void on_test_case_made(uv_work_t *work, int status)
{
    (void)status;
    struct judging *judging = CONTAINER_OF(work, struct judging, work);
    const struct test_name *name = judging->name;
    if (!judging->worked) {
        finish(judging, SOLVING_POSTPONED, &judging->error);
        return;
    }
    judging->task = (struct task){
        .kind = TASK_CUSTOM,
        .solver = judging->request->solver,
        .input = judging->file,
        .name = name->input_file != NULL ? name->input_file : name->answer_file,
        .parts = 1,
        .result = judging->request->result,
        .on_end = on_judged,
    };
    pool_submit(judging->request->pool, &judging->task);
}

static void judge(struct judging *judging)
{
    uv_queue_work(pool_loop(judging->request->pool), &judging->work, make_test_case,
                  on_test_case_made);
}

/* A failure isn't remembered, so that a retry has the plugin try again. */
static void release_waiting(struct judging *first, enum solving_end end)
{
    struct test *test = first->test;
    struct error error = first->error;
    result_free(&first->solution);
    file_close(&first->file);
    test->has_answer = end == SOLVING_ANSWERED;
    STAILQ_INIT(&test->waiting);
    for (struct judging *next = NULL, *each = first; each != NULL; each = next) {
        next = STAILQ_NEXT(each, link);
        if (end == SOLVING_ANSWERED) {
            judge(each);
        } else if (end == SOLVING_POSTPONED || end == SOLVING_CANCELLED) {
            finish(each, end, &error);
        } else {
            blame_judge(each, &error);
        }
    }
}

static void keep_answer(uv_work_t *work)
{
    struct judging *judging = CONTAINER_OF(work, struct judging, work);
    judging->worked = test_set_keep(judging->set, &judging->solution.files, &judging->test->answer,
                                    &judging->error);
}

static void on_answer_kept(uv_work_t *work, int status)
{
    (void)status;
    struct judging *judging = CONTAINER_OF(work, struct judging, work);
    enum solving_end failure = judging->error.code != 0 ? SOLVING_POSTPONED : SOLVING_BROKE;
    release_waiting(judging, judging->worked ? SOLVING_ANSWERED : failure);
}

static void on_solved(struct solving *solving)
{
    struct judging *judging = CONTAINER_OF(solving, struct judging, solving);
    if (solving->end == SOLVING_ANSWERED) {
        uv_queue_work(pool_loop(judging->request->pool), &judging->work, keep_answer,
                      on_answer_kept);
        return;
    }
    judging->error = solving->error;
    if (solving->end != SOLVING_POSTPONED) {
        explain(solving->result, solving->name, &judging->error);
    }
    release_waiting(judging, solving->end);
}

static void copy_input(uv_work_t *work)
{
    struct judging *judging = CONTAINER_OF(work, struct judging, work);
    struct extent input = judging->test->input;
    judging->file = sealed_copy_range(input.fd, input.offset, input.length);
    judging->worked = judging->file >= 0 ||
                      error_system(&judging->error, "can't copy %s", judging->name->input_file);
}

static void on_input_copied(uv_work_t *work, int status)
{
    (void)status;
    struct judging *judging = CONTAINER_OF(work, struct judging, work);
    judging->solution = result_in(judging->request->result->files.scratch_folder);
    judging->solving = (struct solving){
        .pool = judging->request->pool,
        .solver = judging->request->solver,
        .input = judging->file,
        .input_size = judging->test->input.length,
        .name = judging->name->input_file,
        .result = &judging->solution,
        .on_end = on_solved,
    };
    if (!judging->worked) {
        release_waiting(judging, SOLVING_POSTPONED);
    } else if (!solving_start(&judging->solving)) {
        on_solved(&judging->solving);
    }
}

static bool is_in_student_folder(const char *queue, const char *path)
{
    size_t length = strlen(queue);
    if (strncasecmp(path, queue, length) != 0 || path[length] != '/') {
        return false;
    }
    const char *slash = strchr(path + length + 1, '/');
    return slash != NULL && slash == strrchr(path, '/');
}

static void refuse_stray(struct solving *solving, const struct test_names *names, const char *flaw)
{
    struct buffer files = {0};
    for (size_t i = 0; i < names->count && i < LISTED_TESTS; i++) {
        buffer_append_item(&files, names->items[i].name);
        buffer_append_text(&files, ".out");
    }
    if (names->count > LISTED_TESTS) {
        buffer_printf(&files, " and so on to %s.out", names->items[names->count - 1].name);
    }
    char *reason = text_format("%s; answers go in %s/STUDENT/ and are named %s", flaw,
                               solving->solver->name, buffer_text(&files));
    result_refuse(solving->result, reason, "Send it again, under such a name.");
    free(reason);
    buffer_free(&files);
}

static bool start(void *state, struct solving *solving, const char *path)
{
    struct test_set *tests = state;
    size_t found = test_names_find(&tests->names, path_name(path));
    solving->end = SOLVING_REFUSED;
    if (found == NO_TEST || !is_in_student_folder(solving->solver->name, path)) {
        refuse_stray(solving, &tests->names,
                     found == NO_TEST ? "the file's name is no test's"
                                      : "the file doesn't lie directly in a student's folder");
        return false;
    }
    if (solving_refuse_oversized(solving->result, solving->input_size,
                                 solving->solver->limits.max_input)) {
        return false;
    }
    struct judging *judging = memory_new(1, sizeof *judging);
    judging->request = solving;
    judging->set = tests;
    judging->test = &tests->tests[found];
    judging->name = &tests->names.items[found];
    judging->file = -1;
    if (judging->test->has_answer) {
        judge(judging);
        return true;
    }
    if (STAILQ_EMPTY(&judging->test->waiting)) {
        uv_queue_work(pool_loop(solving->pool), &judging->work, copy_input, on_input_copied);
    }
    STAILQ_INSERT_TAIL(&judging->test->waiting, judging, link);
    return true;
}

static struct method_case case_at(const void *state, size_t index)
{
    const struct test_set *set = state;
    return index < set->names.count
               ? (struct method_case){set->names.items[index].name, set->tests[index].digest}
               : (struct method_case){0};
}

static struct method_case case_of(const void *state, const char *path)
{
    const struct test_set *set = state;
    return case_at(set, test_names_find(&set->names, path_name(path)));
}

const struct method_hooks JUDGING_HOOKS = {test_set_load, test_set_free, start, case_at, case_of};
