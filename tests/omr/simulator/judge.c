#include "simulator/trial.h"

#include <string.h>

enum {
    MOST_LISTED = 4, /* wrong readings of one sheet; more would be one fault over and over */
    FEW_FLAGS = 2
};

static const float MANY_FLAGS = 0.05F; /* of a sheet's questions; five times the aim */

struct judge {
    struct tally *tally;
    struct arena *arena;
    const char *findings;
    size_t wrong_count;
    size_t needless_flags;
    const struct reported *needless_example;
};

static void compare(struct judge *judge, enum subject subject, const struct item *item,
                    const struct reported *reported)
{
    enum flaw flaw = item_flaw(item);
    const char *meant = item_value(item, judge->arena);
    bool is_wrong = flaw >= FLAW_GAP || strcmp(meant, reported->value) != 0 ||
                    strcmp(item->name, reported->name) != 0;
    struct score *score = &judge->tally->scores[subject][flaw];
    score->count++;
    score->flagged += reported->doubt;
    score->wrong_flagged += is_wrong && reported->doubt;
    score->wrong_unflagged += is_wrong && !reported->doubt;
    if (reported->doubt && flaw == FLAW_NONE) {
        judge->needless_flags++;
        judge->needless_example = reported;
    }
    if (is_wrong && !reported->doubt && judge->wrong_count++ < MOST_LISTED) {
        judge->findings =
            arena_format(judge->arena, "%s %s (%s) is \"%s\", read \"%s\"%s;", judge->findings,
                         item->name, FLAW_NAMES[flaw], meant, reported->value, reported->greys);
    }
}

static void compare_field(struct judge *judge, enum subject subject, const struct trial *trial,
                          const struct scene *scene)
{
    const struct reported *field = subject == SUBJECT_STUDENT ? &trial->student : &trial->version;
    const struct item *item = response_find(&scene->response, field->name);
    if (item != NULL && (trial->mode == TRIAL_OWN || field->value[0] != '\0')) {
        compare(judge, subject, item, field);
    }
}

const char *trial_judge(const struct trial *trial, const struct scene *scene, struct tally *tally,
                        struct arena *arena)
{
    tally->sheets++;
    if (trial->rejection != NULL) {
        tally->rejected++;
        return arena_format(arena, "REJECTED %s;", trial->rejection);
    }
    const struct folio *folio = scene->form.folio;
    if (folio != NULL && trial->side == NULL) {
        tally->unsure++; /* its copy lacks the page, which is a case */
        return "UNSURE whose page it is;";
    }
    if (folio != NULL && strcmp(trial->side, arena_format(arena, "%s %d/%d", folio->copy,
                                                          folio->number, folio->count)) != 0) {
        tally->miscounted++;
        tally->miscounted_unflagged++;
        return arena_format(arena, "MISPLACED as %s;", trial->side);
    }
    if (trial->is_unsure) {
        tally->unsure++;
        return arena_format(arena, "UNSURE of %zu questions;", trial->question_count);
    }
    const struct response *response = &scene->response;
    size_t count = 0;
    for (size_t i = 0; i < response->item_count; i++) {
        count += response->items[i].is_question;
    }
    if (count != trial->question_count) {
        bool all_flagged = true;
        for (size_t i = 0; i < trial->question_count; i++) {
            all_flagged &= trial->questions[i].doubt;
        }
        tally->miscounted++;
        tally->miscounted_unflagged += !all_flagged;
        return arena_format(arena, "MISCOUNTED %zu questions for %zu, %s;", trial->question_count,
                            count, all_flagged ? "all flagged" : "UNFLAGGED");
    }

    struct judge judge = {.tally = tally, .arena = arena, .findings = ""};
    compare_field(&judge, SUBJECT_STUDENT, trial, scene);
    compare_field(&judge, SUBJECT_VERSION, trial, scene);
    for (const struct reported *each = trial->questions; each < trial->questions + count; each++) {
        const struct item *item = response_find(response, each->name);
        /* Against any other, its name is wrong. */
        compare(&judge, SUBJECT_QUESTION, item != NULL ? item : response->items, each);
    }
    if (judge.wrong_count > 0) {
        return arena_format(arena, "WRONG %zu unflagged:%s", judge.wrong_count, judge.findings);
    }
    if (judge.needless_flags > FEW_FLAGS &&
        (float)judge.needless_flags > MANY_FLAGS * (float)count) {
        return arena_format(arena, "FLAGS on %zu clean of %zu, such as %s%s;", judge.needless_flags,
                            count, judge.needless_example->name, judge.needless_example->greys);
    }
    return NULL;
}

struct score tally_total(const struct tally *tally, enum subject subject)
{
    struct score total = {0};
    for (int flaw = 0; flaw < FLAW_COUNT; flaw++) {
        const struct score *score = &tally->scores[subject][flaw];
        total.count += score->count;
        total.flagged += score->flagged;
        total.wrong_flagged += score->wrong_flagged;
        total.wrong_unflagged += score->wrong_unflagged;
    }
    return total;
}

static void print_score(struct score score, int indent, const char *name, FILE *file)
{
    if (score.count > 0) {
        fprintf(file, "%*s%-*s %7zu %7zu %6.2f%% %14zu %16zu\n", indent, "", 18 - indent, name,
                score.count, score.flagged, 100.0 * (double)score.flagged / (double)score.count,
                score.wrong_flagged, score.wrong_unflagged);
    }
}

void tally_print(const struct tally *tally, const char *title, FILE *file)
{
    static const char *const subjects[] = {"questions", "student numbers", "versions"};
    fprintf(file,
            "\n%s: %zu sheets, %zu rejected, %zu unsure, %zu with the wrong number of questions "
            "(%zu not "
            "wholly flagged)\n",
            title, tally->sheets, tally->rejected, tally->unsure, tally->miscounted,
            tally->miscounted_unflagged);
    fprintf(file, "%26s %15s %14s %16s\n", "count", "flagged", "wrong, flagged",
            "wrong, unflagged");
    for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        print_score(tally_total(tally, subject), 2, subjects[subject], file);
        for (int flaw = 0; flaw < FLAW_COUNT; flaw++) {
            print_score(tally->scores[subject][flaw], 4, FLAW_NAMES[flaw], file);
        }
    }
}
