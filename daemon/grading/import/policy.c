#include "grading/import/policy.h"

#include "lib/memory.h"
#include "lib/tables/plaintext.h"
#include "lib/text.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    HOUR = 3600,
    DAY = 24 * HOUR
};

static bool is_none(const char *value)
{
    return strcasecmp(value, "none") == 0 || strcasecmp(value, "no") == 0;
}

/* A minute or a day is on time to its end. With no zone, it is the machine's. */
static bool read_deadline(const char *value, int64_t *deadline)
{
    char **parts = g_regex_split_simple(
        "^(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:(?:T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d))?)? "
        "*(Z|UTC|[-+]\\d\\d(?::?\\d\\d)?)?()$",
        value, G_REGEX_CASELESS, 0);
    GDateTime *time = NULL;
    if (g_strv_length(parts) > 7) {
        int numbers[] = {0, 0, 0, 23, 59, 59};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            numbers[i] = *parts[i + 1] != '\0' ? (int)strtol(parts[i + 1], NULL, 10) : numbers[i];
        }
        const char *name = g_ascii_isalpha(*parts[7]) ? "Z" : parts[7];
        GTimeZone *zone =
            *name != '\0' ? g_time_zone_new_identifier(name) : g_time_zone_new_local();
        if (zone != NULL) {
            time = g_date_time_new(zone, numbers[0], numbers[1], numbers[2], numbers[3], numbers[4],
                                   numbers[5]);
            g_time_zone_unref(zone);
        }
    }
    g_strfreev(parts);
    *deadline = time != NULL ? g_date_time_to_unix(time) : is_none(value) ? INT64_MAX : 0;
    g_clear_pointer(&time, g_date_time_unref);
    return *deadline > 0;
}

static bool read_penalty(const char *value, struct arena *arena, struct policy *policy)
{
    char *rest = arena_copy_text(arena, is_none(value) ? "0%" : value);
    char *amount = strsep(&rest, "%");
    double percent = NAN;
    if (rest == NULL || !key_number(plaintext_trim(amount, " ", " "), &percent)) {
        return false;
    }
    rest = plaintext_trim(rest, " /", " ");
    const char *unit = strrchr(rest, ' ') != NULL ? strrchr(rest, ' ') + 1 : rest;
    policy->penalty = percent / 100;
    policy->period = strcasecmp(unit, "day") == 0 ? DAY : strcasecmp(unit, "hour") == 0 ? HOUR : 0;
    return percent >= 0 && percent <= 100 && strpbrk(rest, "0123456789") == NULL &&
           (*rest == '\0' || policy->period != 0);
}

const char *policy_set(struct policy *policy, enum policy_key key, const char *value,
                       struct arena *arena)
{
    switch (key) {
    case POLICY_COUNTS:
        policy->counts = strcasecmp(value, "best") == 0 ? COUNTS_BEST
                         : strcasecmp(value, "latest") == 0 || strcasecmp(value, "last") == 0
                             ? COUNTS_LATEST
                             : 0;
        return policy->counts != 0 ? NULL : "best or latest";
    case POLICY_DEADLINE:
        return read_deadline(value, &policy->deadline)
                   ? NULL
                   : "such as 2027-03-31 23:59, with the year first and 24 hours";
    case POLICY_PENALTY:
        return read_penalty(value, arena, policy) ? NULL
                                                  : "such as 20%, 10% per day or 1% per hour";
    case POLICY_ATTEMPTS:
        policy->max_attempts = is_none(value)               ? INT64_MAX
                               : plaintext_is_digits(value) ? strtoll(value, NULL, 10)
                                                            : 0;
        return policy->max_attempts > 0 ? NULL : "a count, such as 3, or none";
    default:
        return key_number(value, &policy->points) && policy->points >= 0 && policy->points <= 1e6
                   ? NULL
                   : "a number, such as 10";
    }
}

struct policy policy_of(const struct settings *settings, const char *problem, double points)
{
    struct policy whole = {problem, COUNTS_BEST, INT64_MAX, NAN, 0, INT64_MAX, points};
    for (size_t turn = 0; turn < 2 * settings->policy_count; turn++) {
        const struct policy *each =
            &settings
                 ->policies[turn < settings->policy_count ? turn : turn - settings->policy_count];
        if (turn < settings->policy_count
                ? each->problem != NULL
                : each->problem == NULL || strcasecmp(each->problem, problem) != 0) {
            continue;
        }
        whole.counts = each->counts != 0 ? each->counts : whole.counts;
        whole.deadline = each->deadline != 0 ? each->deadline : whole.deadline;
        whole.period = !isnan(each->penalty) ? each->period : whole.period;
        whole.penalty = !isnan(each->penalty) ? each->penalty : whole.penalty;
        whole.max_attempts = each->max_attempts != 0 ? each->max_attempts : whole.max_attempts;
        whole.points = !isnan(each->points) ? each->points : whole.points;
    }
    whole.penalty = !isnan(whole.penalty) ? whole.penalty : whole.deadline != INT64_MAX;
    return whole;
}

void policy_describe(const struct policy *policy, struct buffer *text)
{
    buffer_printf(text, "the %s attempt counts", policy->counts == COUNTS_BEST ? "best" : "latest");
    if (policy->max_attempts != INT64_MAX) {
        buffer_printf(text, ", of the first %lld", (long long)policy->max_attempts);
    }
    GDateTime *time =
        policy->deadline != INT64_MAX ? g_date_time_new_from_unix_local(policy->deadline) : NULL;
    if (time != NULL) {
        char *shown = g_date_time_format(time, "%Y-%m-%d %H:%M:%S %Z");
        buffer_printf(text, "; due by %s", shown);
        g_free(shown);
        g_date_time_unref(time);
    }
    if (policy->penalty >= 1) {
        buffer_append_text(text, "; a late one doesn't count");
    } else if (policy->penalty > 0) {
        buffer_printf(text, "; a late one loses %g%%%s", policy->penalty * 100,
                      policy->period == DAY    ? " for each day begun"
                      : policy->period == HOUR ? " for each hour begun"
                                               : "");
    }
}
