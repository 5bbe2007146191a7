/* graderd-judge: reads its order, carries it out, and tells the daemon or a person. */
#include "base/file.h"
#include "base/log.h"
#include "base/resource_limits.h"
#include "judge/calling.h"
#include "judge/programs/actions.h"
#include "judge/programs/languages.h"
#include "judge/programs/plugin.h"
#include "judge/verdict.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/child/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    EXIT_FALLS_SHORT = 1,
    EXIT_NO_VERDICT = 2
};

static const struct {
    const char *name;
    judge_action *carry_out;
} ACTIONS[] = {{JUDGE_PACK, setting_pack},
               {JUDGE_UNPACK, setting_unpack},
               {JUDGE_SUBMISSION, submitting_judge},
               {JUDGE_FILE, submitting_file},
               {JUDGE_VERIFY, submitting_verify}};

static struct buffer news;

static void tell_log(enum log_level level, const struct log_topic *topic, const char *line)
{
    (void)topic;
    orders_add_text(&news, level == LOG_LEVEL_INFO ? NEWS_INFO : NEWS_WARNING, line);
}

static bool obey(struct judge *judge, struct answer *answer, struct error *error)
{
    struct bytes orders;
    struct grader_message order = {0};
    if (pack_map(GRADER_ORDERS_FD, &orders) && orders_next(&orders, &order)) {
        judge->order = json_loadb(order.bytes.data, order.bytes.length, 0, NULL);
    }
    judge->settings = json_object_get(judge->order, "settings");
    judge->reveals = json_is_true(json_object_get(judge->settings, "reveals"));
    languages_load(judge);
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        if (text_equal(json_member_text(judge->order, "action"), ACTIONS[i].name)) {
            return ACTIONS[i].carry_out(judge, answer, error);
        }
    }
    return error_status(error, FAULT_MACHINE, "the judge has no orders");
}

static int tell_daemon(const struct answer *answer, const struct error *error)
{
    bool is_machines = error != NULL && (error->status == FAULT_MACHINE ||
                                         error_is_shortage(error) || error->code == EIO);
    char *description =
        answer->description != NULL ? json_dumps(answer->description, JSON_COMPACT) : NULL;
    orders_add_entry(&news, NEWS_ENTRY,
                     (struct record_entry){
                         "", answer->label,
                         .body = {description, description != NULL ? strlen(description) : 0}});
    for (size_t i = 0; i < answer->members.count; i++) {
        orders_add_text(&news, NEWS_NAME, answer->members.items[i].path);
        orders_add(&news, NEWS_BYTES, answer->members.items[i].bytes);
    }
    for (size_t i = 0; i < answer->warnings.count; i++) {
        orders_add_text(&news, NEWS_LEFT_OUT, answer->warnings.items[i]);
    }
    if (error != NULL && error->code == ENODATA) {
        orders_add_text(&news, NEWS_CUT_OFF, "");
    }
    orders_add_text(&news,
                    error == NULL ? NEWS_PASSED
                    : is_machines ? NEWS_TROUBLE
                                  : NEWS_REFUSED,
                    error == NULL ? answer->text : error->message);
    return file_write(GRADER_NEWS_FD, news.data, news.length) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int tell_person(const struct answer *answer, const struct error *error)
{
    fputs(error == NULL ? answer->text : "", stdout);
    bool is_written = fflush(stdout) == 0;
    if (error != NULL) {
        log_error("error", "%s", error->message);
        return error->status == FAULT_STUDENT ? EXIT_FALLS_SHORT : EXIT_NO_VERDICT;
    }
    return answer->falls_short || !is_written ? EXIT_FALLS_SHORT : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (child_is_called(argc, argv)) {
        child_main(argv, verdict_give);
    }
    if (argc < 2 || !text_equal(argv[1], GRADER_PROTOCOL) || sodium_init() < 0) {
        fputs(JUDGE_PROGRAM ": only graderd starts this; try graderd judge\n", stderr);
        return EXIT_NO_VERDICT;
    }
    bool has_daemon = argc > 2;
    if (has_daemon) {
        log_set_sink(tell_log);
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != strtol(argv[2], NULL, 10)) {
            return EXIT_NO_VERDICT;
        }
    }
    close_range(GRADER_ORDERS_FD, ~0U, CLOSE_RANGE_CLOEXEC);
    resource_limits_volunteer_for_oom_killer();
    resource_limits_set(RLIMIT_CORE, 0);
    signal(SIGXFSZ, SIG_IGN);
    static struct judge judge;
    static struct answer answer;
    struct error error;
    bool good = obey(&judge, &answer, &error);
    plugin_close(&judge);
    /* Its memory goes with it. */
    _exit((has_daemon ? tell_daemon : tell_person)(&answer, good ? NULL : &error));
}
