#include "judge/programs/feedback.h"

#include "base/units.h"
#include "lib/text.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum {
    DETAILED_TESTS = 5, /* that failed; more would tell nothing new */
    NAME_WIDTH_LIMIT = 40
};

static double seconds(int64_t microseconds)
{
    return (double)microseconds / SECOND;
}

/* A program's and a compiler's words may hold anything, and reach a terminal. */
static void append_indented(struct buffer *text, const char *lines, struct arena *arena)
{
    for (char *rest = arena_copy_text(arena, lines); rest != NULL && *rest != '\0';) {
        buffer_append_text(text, "    ");
        for (char *line = strsep(&rest, "\n"); line != NULL;) {
            text_append_printable(text, strsep(&line, "\t"));
            buffer_append_text(text, line != NULL ? "\t" : "\n");
        }
    }
}

const char *feedback_limits(const struct problem *problem, struct arena *arena)
{
    return arena_format(arena, "%zu test%s, each within %g s and %s", problem->test_count,
                        text_plural(problem->test_count), seconds(problem->limits.cpu),
                        units_size((uint64_t)problem->limits.memory).text);
}

static void append_tests(struct buffer *text, const struct trial *trial, struct arena *arena)
{
    const struct problem *problem = trial->problem;
    size_t width = 0;
    size_t detailed = 0;
    size_t skipped = 0;
    for (size_t i = 0; i < problem->test_count; i++) {
        width = MAX(width, MIN(strlen(problem->tests[i]->name), NAME_WIDTH_LIMIT));
    }
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct outcome *outcome = &trial->outcomes[i];
        const struct test *test = problem->tests[i];
        if (outcome->credit.verdict == NOT_RUN) {
            skipped++;
            continue;
        }
        text_append_printable(text, arena_format(arena, "%-*s", (int)width, test->name));
        buffer_printf(text, "  %-21s %7.3f s %7.1f MB\n", VERDICT_NAMES[outcome->credit.verdict],
                      seconds(outcome->cpu), (double)outcome->memory / MEBIBYTE);
        append_indented(text, buffer_text(&outcome->remark), arena);
        if (outcome->credit.verdict != ACCEPTED &&
            (test->options.is_shown || trial->judge->reveals) && detailed++ < DETAILED_TESTS) {
            append_indented(text, buffer_text(&outcome->details), arena);
        }
    }
    if (skipped > 0) {
        buffer_printf(text, "%zu more %sn't run.\n", skipped, skipped == 1 ? "was" : "were");
    }
}

const char *feedback_result(const struct trial *trial)
{
    struct arena *arena = &trial->judge->arena;
    const struct problem *problem = trial->problem;
    struct buffer text = {0};
    buffer_printf(&text, "%s\n", VERDICT_NAMES[trial->credit.verdict]);
    if (problem->is_scored) {
        buffer_printf(&text, "score: %g of %g\n", trial->credit.score, problem->most);
    }
    text_append_printable(&text, problem->name);
    buffer_printf(&text, ", in %s: %s\n", trial->program.sources.language->name,
                  feedback_limits(problem, arena));
    if (trial->program.is_compiled) {
        buffer_append_text(&text, "\n");
        append_tests(&text, trial, arena);
    }
    if (*trial->program.message != '\0') {
        buffer_append_text(&text, "\nThe compiler said:\n");
        append_indented(&text, trial->program.message, arena);
    }
    return arena_take_text(arena, buffer_take(&text));
}

const char *feedback_summary(const struct trial *trial)
{
    const struct problem *problem = trial->problem;
    const char *message = trial->program.message;
    struct buffer text = {0};
    buffer_append_text(&text, VERDICT_NAMES[trial->credit.verdict]);
    for (size_t i = 0; trial->credit.verdict != ACCEPTED && i < problem->test_count; i++) {
        if (trial->outcomes[i].credit.verdict == trial->credit.verdict) {
            buffer_printf(&text, " on %s", problem->tests[i]->name);
            break;
        }
    }
    if (problem->is_scored) {
        buffer_printf(&text, ", %g of %g", trial->credit.score, problem->most);
    }
    if (trial->program.is_compiled) {
        buffer_printf(&text, ", %.2f s", seconds(trial->slowest));
    } else {
        message = strstr(message, "error") != NULL ? strstr(message, "error") : message;
        buffer_printf(&text, " (%.*s)", (int)strcspn(message, "\n"), message);
    }
    return arena_take_text(&trial->judge->arena, buffer_take(&text));
}

void feedback_describe(const struct trial *trial, json_t *attempt)
{
    const struct problem *problem = trial->problem;
    json_t *tests = json_array();
    size_t detailed = 0;
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct outcome *outcome = &trial->outcomes[i];
        enum program_verdict verdict = outcome->credit.verdict;
        const char *details =
            verdict > ACCEPTED && (problem->tests[i]->options.is_shown || trial->judge->reveals) &&
                    detailed++ < DETAILED_TESTS
                ? arena_format(&trial->judge->arena, "%s%s", buffer_text(&outcome->remark),
                               buffer_text(&outcome->details))
                : buffer_text(&outcome->remark);
        if (verdict != NOT_RUN) {
            json_array_append_new(tests, json_pack("{s:o, s:s, s:I, s:I, s:o}", "name",
                                                   json_text(problem->tests[i]->name), "verdict",
                                                   VERDICT_NAMES[verdict], "microseconds",
                                                   (json_int_t)outcome->cpu, "bytes",
                                                   (json_int_t)outcome->memory, "details",
                                                   json_text(details)));
        }
    }
    json_object_update_new(
        attempt,
        json_pack("{s:s, s:f, s:o, s:o, s:o, s:o}", "verdict", VERDICT_NAMES[trial->credit.verdict],
                  "share", fmax(trial->credit.score / problem->most, 0), "language",
                  json_text(trial->program.sources.language->name), "limits",
                  json_text(feedback_limits(problem, &trial->judge->arena)), "compiler",
                  json_text(trial->program.message), "tests", tests));
}
