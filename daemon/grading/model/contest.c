#include "grading/model/contest.h"

#include "grading/model/decisions.h"
#include "grading/model/joining.h"
#include "lib/text.h"

#include <math.h>
#include <string.h>

/* A student while their attempts are gathered. */
struct joiner {
    struct entrant entrant;
    struct sheet *sheet;
    const struct decision *lateness;
    bool is_ignored;
};

struct joining {
    const struct exam *exam;
    struct arena *arena;
    struct directory aliases; /* the last decision of whose a name is */
    struct directory students;
    struct joiner *joiners;
    size_t count;
};

static const struct decision *alias_of(const struct joining *joining, const char *name)
{
    const struct listing *alias = directory_find_exactly(&joining->aliases, name);
    const struct decision *decision = alias != NULL ? alias->item : NULL;
    return decision != NULL && !decision->is_undoing ? decision : NULL;
}

static const char *owner_of(const struct joining *joining, const char *name)
{
    const struct decision *alias = alias_of(joining, name);
    return exam_number(joining->exam, alias != NULL ? alias->value : name);
}

static struct joiner *joiner_of(struct joining *joining, const char *student)
{
    const struct listing *known = directory_find_exactly(&joining->students, student);
    if (known != NULL) {
        return known->item;
    }
    struct joiner *joiner = &joining->joiners[joining->count++];
    joiner->entrant.efforts = ARENA_NEW(joining->arena, struct effort, joining->exam->tests->count);
    joiner->sheet = joining_blank_sheet(joining->exam->tests, student, joining->arena);
    joiner->sheet->entrant = &joiner->entrant;
    directory_add(&joining->students, student, joiner);
    return joiner;
}

static void take_decision(struct joining *joining, const struct decision *decision)
{
    size_t problem = decision->kind == DECIDE_QUESTION
                         ? form_find(joining->exam->tests, decision->question, 0)
                         : NO_QUESTION;
    const struct decision *standing = decision->is_undoing ? NULL : decision;
    if (problem != NO_QUESTION) {
        joiner_of(joining, decision->student)->entrant.efforts[problem].decision = standing;
    } else if (decision->kind == DECIDE_LATE) {
        joiner_of(joining, decision->student)->lateness = standing;
    } else if (decision->kind == DECIDE_IGNORE) {
        joiner_of(joining, decision->student)->is_ignored = standing != NULL;
    }
}

/* A learning system says only whether it was late. */
static void find_lateness(struct attempt *attempt, const struct policy *policy,
                          const struct decision *decision)
{
    if (decision != NULL) {
        attempt->lateness = decision->points;
    } else if (attempt->is_teachers) {
        attempt->lateness = attempt->now.is_marked_late;
        attempt->is_lateness_unsure = attempt->now.is_marked_late && policy->period != 0;
    } else if (attempt->time > policy->deadline) {
        attempt->lateness =
            policy->period != 0
                ? ceil((double)(attempt->time - policy->deadline) / (double)policy->period)
                : 1;
    }
}

static void weigh(struct attempt *attempt, const struct policy *policy, struct effort *effort)
{
    double kept = fmax(
        0, 1 - policy->penalty * (policy->period != 0 ? attempt->lateness : attempt->lateness > 0));
    effort->tries += !attempt->is_teachers;
    attempt->fate = !attempt->is_teachers && effort->tries > policy->max_attempts ? FATE_OVER_LIMIT
                    : kept < 1e-9                                                 ? FATE_TOO_LATE
                                                                                  : FATE_OUTDONE;
    if (attempt->fate != FATE_OUTDONE) {
        return;
    }
    attempt->points = attempt->now.share * policy->points * kept;
    if (effort->counted == NULL || policy->counts == COUNTS_LATEST ||
        attempt->points > effort->counted->points) {
        effort->counted = attempt;
    }
}

/* Whether it might earn the student something that they lack, or have lost. */
static bool may_matter(const struct contest *contest, size_t problem_count,
                       const struct entrant *entrant, const struct attempt *attempt)
{
    bool may = false;
    for (size_t i = 0; i < problem_count; i++) {
        const struct effort *effort = &entrant->efforts[i];
        const struct policy *policy = &contest->problems[i].policy;
        bool is_in_play =
            attempt == effort->counted || effort->points < policy->points ||
            (policy->counts == COUNTS_LATEST && attempt->problem == i && attempt > effort->counted);
        may |= (attempt->problem == i || attempt->problem == NO_QUESTION) &&
               effort->decision == NULL && is_in_play;
    }
    return may;
}

/* A student who was told what is wrong with a file, and has sent another, has put it right. */
static bool is_made_good(const struct entrant *entrant, size_t place)
{
    const struct attempt *own = entrant->attempts[place];
    bool is = false;
    for (size_t i = place + 1; !is && own->now.fault == NULL && i < entrant->attempt_count; i++) {
        is = entrant->attempts[i]->fate > FATE_IGNORED &&
             (own->problem == NO_QUESTION || own->problem == entrant->attempts[i]->problem);
    }
    return is;
}

static const char *find_trouble(const struct exam *exam, const struct entrant *entrant,
                                struct arena *arena)
{
    for (size_t i = entrant->attempt_count; i-- > 0;) {
        const struct attempt *each = entrant->attempts[i];
        const char *trouble = NULL;
        if (each->fate == FATE_NOT_JUDGED) {
            trouble = each->refusal == NULL || is_made_good(entrant, i)
                          ? NULL
                          : arena_format(arena, "wasn't judged: %s",
                                         each->now.fault != NULL ? each->now.fault : each->refusal);
        } else if (each->fate >= FATE_OUTDONE) {
            trouble = each->is_outdated ? "hasn't been judged since its tests changed"
                      : each->is_lateness_unsure
                          ? "was late, but the download doesn't say by how much"
                          : NULL;
        }
        if (trouble != NULL && may_matter(exam->contest, exam->tests->count, entrant, each)) {
            return arena_format(arena, "%s %s", each->page->source, trouble);
        }
    }
    return NULL;
}

/* Returns whether the student has anything to show. */
static bool conclude(const struct exam *exam, struct joiner *joiner, struct arena *arena)
{
    struct entrant *entrant = &joiner->entrant;
    bool has_any = false;
    for (size_t i = 0; i < entrant->attempt_count; i++) {
        has_any |= entrant->attempts[i]->fate != FATE_IGNORED;
    }
    for (size_t i = 0; i < exam->tests->count; i++) {
        struct effort *effort = &entrant->efforts[i];
        if (effort->counted != NULL) {
            ((struct attempt *)effort->counted)->fate = FATE_COUNTS;
            effort->points = effort->counted->points;
        }
        if (effort->decision != NULL) {
            effort->points = text_equal(effort->decision->value, MARK_ACCEPTED)
                                 ? exam->contest->problems[i].policy.points
                                 : effort->decision->points;
        }
        if (effort->counted != NULL || effort->decision != NULL || effort->tries > 0) {
            ((const char **)joiner->sheet->marked)[i] =
                arena_format(arena, "%.10g", round(effort->points * 1e6) / 1e6);
            has_any = true;
        }
    }
    entrant->trouble = find_trouble(exam, entrant, arena);
    return has_any && !joiner->is_ignored;
}

static void enter(struct joining *joining, struct attempt *attempt, const struct submissions *pages)
{
    const struct exam *exam = joining->exam;
    const struct submission *own = submission_of(pages, attempt->page);
    attempt->student = own->student != NULL ? exam_number(exam, own->student)
                                            : owner_of(joining, attempt->page->student);
    struct joiner *joiner = joiner_of(joining, attempt->student);
    struct entrant *entrant = &joiner->entrant;
    entrant->attempts = arena_extend(joining->arena, entrant->attempts, entrant->attempt_count,
                                     sizeof(struct attempt *));
    entrant->attempts[entrant->attempt_count++] = attempt;
    const struct decision *alias = alias_of(joining, attempt->page->student);
    entrant->is_confirmed |= alias != NULL && text_equal(alias->value, alias->student);
    if (joiner->is_ignored || pages->is_ignored[attempt->page - exam->sheets]) {
        attempt->fate = FATE_IGNORED;
    } else if (attempt->refusal == NULL && attempt->problem != NO_QUESTION) {
        const struct policy *policy = &exam->contest->problems[attempt->problem].policy;
        find_lateness(attempt, policy, own->lateness != NULL ? own->lateness : joiner->lateness);
        weigh(attempt, policy, &entrant->efforts[attempt->problem]);
    }
}

const struct exam *contest_join(const struct exam *exam, struct arena *arena)
{
    struct exam *joined = ARENA_NEW(arena, struct exam, 1);
    *joined = decisions_append(exam, NULL, 0, arena);
    struct decision *decisions = (struct decision *)joined->decisions;
    struct contest *contest = (void *)arena_copy(arena, exam->contest, sizeof *contest);
    contest->attempts = (void *)arena_copy(arena, contest->attempts,
                                           contest->attempt_count * sizeof *contest->attempts);
    struct joining joining = {
        exam,
        arena,
        {.arena = arena},
        {.arena = arena},
        ARENA_NEW(arena, struct joiner, exam->sheet_count + exam->decision_count),
        0};
    for (struct decision *each = decisions; each < decisions + exam->decision_count; each++) {
        if (each->kind == DECIDE_STUDENT && each->student != NULL) {
            directory_add(&joining.aliases, each->student, each);
        }
    }
    for (struct decision *each = decisions; each < decisions + exam->decision_count; each++) {
        if (each->kind != DECIDE_STUDENT && each->student != NULL) {
            each->student = owner_of(&joining, each->student);
            take_decision(&joining, each);
        }
    }
    struct submissions pages = decisions_apply_all(exam, arena);
    for (size_t i = 0; i < contest->attempt_count; i++) {
        enter(&joining, &contest->attempts[i], &pages);
    }
    struct sheet *sheets = ARENA_NEW(arena, struct sheet, joining.count);
    joined->contest = contest;
    joined->sheets = sheets;
    joined->sheet_count = 0;
    for (size_t i = 0; i < joining.count; i++) {
        if (conclude(joined, &joining.joiners[i], arena)) {
            sheets[joined->sheet_count++] = *joining.joiners[i].sheet;
        }
    }
    directory_close(&pages.rulings);
    directory_close(&joining.students);
    directory_close(&joining.aliases);
    return joined;
}

static const char *find_student(const struct exam *exam, const struct directory *students,
                                const char *name)
{
    const struct listing *listed = directory_find_closest(students, name);
    const struct student *enrolled = exam_enrolled(exam, name);
    for (size_t i = 0; listed == NULL && enrolled == NULL && i < exam->decision_count; i++) {
        if (exam->decisions[i].kind == DECIDE_STUDENT &&
            text_equal(exam->decisions[i].value, name)) {
            return name;
        }
    }
    return enrolled != NULL ? enrolled->number : listed != NULL ? listed->name : NULL;
}

static bool check_points(const struct exam *exam, struct decision *decision, struct error *error)
{
    size_t place = form_find(exam->tests, decision->question, 0);
    if (place == NO_QUESTION) {
        return error_set(error, "no problem is called \"%s\"", decision->question);
    }
    double most = exam->contest->problems[place].policy.points;
    decision->question = exam->tests->questions[place].id;
    return (decision->points >= 0 && decision->points <= most) ||
           error_set(error, "%s earns from 0 to %g; for a bonus, use adjust", decision->question,
                     most);
}

bool contest_name(const struct exam *exam, const struct sheet *attempt, const char *name,
                  const struct directory *students, struct decision *decision, struct error *error)
{
    enum decision_kind kind = decision->kind;
    if (kind == DECIDE_VERSION || kind == DECIDE_ATTACH || kind == DECIDE_PAGES) {
        return error_set(error, "a program has no version or pages");
    }
    if (attempt != NULL &&
        (kind == DECIDE_IGNORE || kind == DECIDE_LATE || kind == DECIDE_STUDENT)) {
        decision->page = attempt->id;
        return true;
    }
    decision->student = attempt != NULL ? attempt->student : find_student(exam, students, name);
    return (decision->student != NULL ||
            error_set(error, "no file or student is called \"%s\"", name)) &&
           (kind != DECIDE_QUESTION || check_points(exam, decision, error));
}
