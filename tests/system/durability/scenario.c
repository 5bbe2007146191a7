#include "scenario.h"

#include "base/tree.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BAD_ROW "1\n255 0 255 255\n0\n"
#define EARLIER_INPUT "from an earlier day"
#define RESULTS                                                                                    \
    "omr/bad.err, omr/class/b.json, omr/class/b.out, omr/class/b.warn, omr/scan~2.json, "          \
    "omr/scan~2.out"

const struct layout TOGETHER = {"one/outbox", "one/done", "one/failed", "one/state"};
const struct layout APART = {"other/outbox", "other/done", "other/failed", "other/state"};

int scenario_enter_apart(void **state)
{
    char folder[] = "/dev/shm/graderd-test-XXXXXX";
    return scratch_enter(state) == 0 && mkdtemp(folder) != NULL ? symlink(folder, "other") : -1;
}

int scenario_leave_apart(void **state)
{
    const char *folder = scratch_keep(realpath("other", NULL));
    process_run(0, (const char *const[]){"rm", "-r", folder, NULL}, "");
    return scratch_leave(state);
}

void scenario_choose_tests(void)
{
    cmocka_set_test_filter(getenv("ONLY"));
    cmocka_set_skip_filter(getenv("EXCEPT"));
}

void scenario_begin(const struct layout *layout)
{
    process_run(0,
                (const char *const[]){"rm", "-rf", "consumed", "one/inbox", layout->outbox,
                                      layout->done, layout->failed, layout->state, NULL},
                "");
    /* The files are in no queue's folder, so none is graded. tests/grading/exams has that. */
    write_config(formatted("inbox = one/inbox\noutbox = %s\ndone = %s\nfailed = %s\nstate = %s\n"
                           "rescan = 100ms\n[queue any]\nplugin = %s/plugins/omr.so\nmatch = *\n",
                           layout->outbox, layout->done, layout->failed, layout->state, BUILD_DIR));
    write_file(formatted("%s/omr/scan", layout->done), EARLIER_INPUT);
    write_file("one/inbox/omr/scan", OMR_B_THEN_A);
    write_file("one/inbox/omr/class/b", OMR_C_WITH_WARNING);
    write_file("one/inbox/omr/bad", BAD_ROW);
}

struct process scenario_start_faulty(enum fault_kind kind, int step, bool once)
{
    write_file(FAULT_COUNT, "");
    assert_int_equal(truncate(FAULT_COUNT, sizeof(long)), 0);
    const char *const command[] = {"env",
                                   formatted(FAULT_FOLDER "=%s", scratch_path(".")),
                                   formatted(FAULT_KIND "=%d", kind),
                                   formatted(FAULT_AT "=%d", step),
                                   FAULTY_PROGRAM,
                                   "watch",
                                   "-c",
                                   CONFIG,
                                   once ? "--once" : NULL,
                                   NULL};
    return process_start(command, "");
}

static bool consume(const struct tree_item *item, void *outbox)
{
    if (item->name[0] == '.' || S_ISDIR(item->status->st_mode)) {
        return true;
    }
    const char *from = formatted("%s/%s/%s", (const char *)outbox, item->folder, item->name);
    const char *to = formatted("consumed/%s/%s", item->folder, item->name);
    if (exists(to)) {
        fail_with("%s was published twice", from);
    }
    write_file(to, read_file(from));
    assert_int_equal(unlink(from), 0);
    return false;
}

void scenario_consume(const char *outbox)
{
    struct error error;
    assert_true(tree_walk(outbox, "", consume, (void *)outbox, &error));
}

bool scenario_is_over(const struct layout *layout)
{
    return text_equal(list_files(layout->outbox), RESULTS) &&
           text_equal(list_files("one/inbox"), "");
}

static void expect(int step, const char *what, const char *found, const char *expected)
{
    if (!text_equal(found, expected)) {
        fail_with("after a fault at step %d, %s has \"%s\", not \"%s\"", step, what, found,
                  expected);
    }
}

static void expect_ending(int step, const char *path, const char *ending)
{
    const char *text = read_file(path);
    expect(step, path, text_ends_with(text, ending) ? ending : text, ending);
}

void scenario_check(const struct layout *layout, int step)
{
    scenario_consume(layout->outbox);
    const char *const listings[][2] = {
        {"one/inbox", ""},
        {layout->outbox, ""},
        {layout->done, "omr/class/b, omr/scan, omr/scan~2"},
        {layout->failed, "omr/bad"},
        {layout->state, "journal, lock"},
        {"consumed", RESULTS},
    };
    for (size_t i = 0; i < COUNT_OF(listings); i++) {
        expect(step, listings[i][0], list_files(listings[i][0]), listings[i][1]);
    }
    const char *const contents[][2] = {
        {formatted("%s/omr/scan", layout->done), EARLIER_INPUT},
        {formatted("%s/omr/scan~2", layout->done), OMR_B_THEN_A},
        {formatted("%s/omr/class/b", layout->done), OMR_C_WITH_WARNING},
        {formatted("%s/omr/bad", layout->failed), BAD_ROW},
        {"consumed/omr/scan~2.out", "B\nA\n"},
        {"consumed/omr/class/b.out", "C\n"},
    };
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        expect(step, contents[i][0], read_file(contents[i][0]), contents[i][1]);
    }
    expect_ending(step, "consumed/omr/scan~2.json", "\"rejected\": []}\n");
    expect_ending(step, "consumed/omr/class/b.json", "\"rejected\": []}\n");
    expect_ending(step, "consumed/omr/class/b.warn", "\n");
    expect_ending(step, "consumed/omr/bad.err", "Fix the file and send it again.\n");
}

int scenario_stride(int usual)
{
    const char *value = getenv("FAULT_STRIDE");
    long stride = value != NULL ? strtol(value, NULL, 10) : usual;
    assert_in_range(stride, 1, 100);
    return (int)stride;
}

int scenario_first_step(int usual_stride)
{
    const char *value = getenv("FAULT_OFFSET");
    unsigned long offset = value != NULL ? strtoul(value, NULL, 10) : 0;
    int stride = scenario_stride(usual_stride);
    print_message("FAULT_STRIDE=%d FAULT_OFFSET=%lu\n", stride, offset);
    return 1 + (int)(offset % (unsigned long)stride);
}
