#include "config/grading.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const KEYS[] = {
    "key", "roster", "tests", "feedback", "float_tolerance", "teacher_folder", "counts_in"};

bool grading_keys_include(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (text_equal(key, KEYS[i])) {
            return true;
        }
    }
    return false;
}

void grading_keys_suggest(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        suggestion_offer(suggestion, KEYS[i]);
    }
}

static bool set_feedback(struct config_queue *queue, const char *value, struct error *error)
{
    queue->full_feedback = strcasecmp(value, "full") == 0;
    return queue->full_feedback || strcasecmp(value, "brief") == 0 ||
           error_set(error, "feedback: \"%s\" is neither \"brief\" nor \"full\"", value);
}

static bool set_tolerance(struct config_queue *queue, const char *value, struct error *error)
{
    char *end = NULL;
    queue->float_tolerance = strtod(value, &end);
    queue->has_float_tolerance = true;
    bool is_decimal = end != value && *end == '\0' && strpbrk(value, "xX") == NULL;
    return (is_decimal && isfinite(queue->float_tolerance) && queue->float_tolerance >= 0) ||
           error_set(error, "float_tolerance: \"%s\" is not a number such as 0.001 or 1e-6", value);
}

bool grading_keys_set(struct draft *draft, struct config_queue *queue,
                      const struct setting *setting, const char *origin, struct error *error)
{
    const char *key = setting->key;
    if (text_equal(key, "feedback")) {
        return set_feedback(queue, setting->value, error);
    }
    if (text_equal(key, "float_tolerance")) {
        return set_tolerance(queue, setting->value, error);
    }
    if (text_equal(key, "counts_in")) {
        queue->counts_in = setting->value;
        text_cut_suffix(setting->value, "/");
        return path_is_plain(setting->value) ||
               error_set(error,
                         "counts_in is a course's folder below the inbox, such as omr/physics");
    }
    struct config_path *place = text_equal(key, "key") ? &queue->key : &queue->roster;
    place = text_equal(key, "tests") ? &queue->tests : place;
    place->origin = origin;
    return draft_set_path(draft, &place->path, setting, error);
}

bool grading_keys_check(const struct config_queue *queue, struct error *error)
{
    int kinds = (queue->key.path != NULL) + (queue->tests.path != NULL) + queue->judge.is_on;
    if (kinds > 1) {
        return error_set(error, "[queue %s] has both %s, and %s", queue->name,
                         queue->key.path != NULL ? "key, which grades sheets"
                                                 : "tests, which grades answer files",
                         queue->judge.is_on ? "judge, which grades programs"
                                            : "tests, which grades answer files");
    }
    if (config_queue_has_students(queue)) {
        return true;
    }
    if (queue->counts_in != NULL) {
        return error_set(
            error, "[queue %s] sets counts_in, which is for a queue with tests or judge.problem",
            queue->name);
    }
    return (!queue->full_feedback && !queue->has_float_tolerance) ||
           error_set(error, "[queue %s] sets %s, which has no effect without \"tests = DIR\"",
                     queue->name, queue->full_feedback ? "feedback" : "float_tolerance");
}
