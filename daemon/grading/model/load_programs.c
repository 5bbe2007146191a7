/* The problems of a queue that judges, and the attempts at them. */
#include "grading/import/policy.h"
#include "grading/model/loading.h"
#include "lib/text.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const struct test *find_problem(const struct contents *problems, const char *name)
{
    for (size_t i = 0; i < problems->test_count; i++) {
        if (strcasecmp(problems->tests[i].name, name) == 0) {
            return &problems->tests[i];
        }
    }
    return NULL;
}

static int compare_problems(const void *one, const void *other)
{
    return strverscmp(((const struct test *)one)->name, ((const struct test *)other)->name);
}

struct contents load_programs_problems(struct ledger *ledger, const struct record_entry *pinned,
                                       struct arena *arena)
{
    struct contents own = entries_contents(ledger, pinned, NULL, arena);
    if (own.judging == 0) {
        return own;
    }
    struct contents all = {.tests = ARENA_NEW(arena, struct test, 0), .judging = own.judging};
    struct entries packages =
        entries_list(ledger, pinned->folder, IN_FOLDER, KIND(DOCUMENT_PROBLEMS), arena);
    /* The config's stand, and then the latest. */
    for (size_t i = packages.count + 1; i-- > 0;) {
        struct contents some =
            i < packages.count ? entries_contents(ledger, &packages.items[i], NULL, arena) : own;
        for (size_t j = 0; j < some.test_count; j++) {
            if (find_problem(&all, some.tests[j].name) == NULL) {
                all.tests = arena_extend(arena, all.tests, all.test_count, sizeof *all.tests);
                all.tests[all.test_count++] = some.tests[j];
            }
        }
    }
    qsort(all.tests, all.test_count, sizeof *all.tests, compare_problems);
    return all;
}

bool load_programs_is_stale(struct ledger *ledger, const struct contents *problems,
                            const struct record_entry *program)
{
    const struct test *own = find_problem(problems, program->label.test);
    if (own == NULL && *program->label.test != '\0') {
        /* The only problem has been given another name. */
        struct arena arena = {0};
        bool follows = problems->test_count == 1 &&
                       entries_contents(ledger, program, NULL, &arena).judgement.had_no_choice;
        arena_free(&arena);
        return follows;
    }
    int64_t basis = problems->judging;
    for (const struct test *each = problems->tests; each < problems->tests + problems->test_count;
         each++) {
        basis ^= own == NULL || each == own ? each->digest : 0;
    }
    return program->label.basis != basis;
}

const char *load_programs_sender(struct loading *loading, const struct record_entry *entry)
{
    const char *folder = loading_name(loading, entry->folder, "");
    return *folder != '\0'
               ? arena_copy(&loading->arena, folder, strcspn(folder, "/"))
               : files_name_for_people(
                     arena_take_text(&loading->arena, document_stem(entry->label.dropped_name)),
                     &loading->arena);
}

static int compare_words(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

/* The same for "Doe, Jane" and "jane doe". */
static const char *words_of(const char *name, struct arena *arena)
{
    char **words = g_str_tokenize_and_fold(name, NULL, NULL);
    qsort(words, g_strv_length(words), sizeof *words, compare_words);
    char *joined = g_strjoinv(" ", words);
    const char *copy = arena_copy_text(arena, joined);
    g_free(joined);
    g_strfreev(words);
    return copy;
}

/* Moodle's download has only names. */
static const char *find_student(struct loading *loading, const struct directory *names,
                                const char *sender)
{
    const struct student *enrolled = exam_enrolled(&loading->exam, sender);
    const char *words = enrolled == NULL ? words_of(sender, &loading->arena) : "";
    const struct listing *named = *words != '\0' ? directory_find(names, words) : NULL;
    enrolled = named != NULL && named->next == NULL ? named->item : enrolled;
    return enrolled != NULL ? enrolled->number : sender;
}

/*
 * When these very bytes first came: a retry makes nobody late. A student who has kept a link to the
 * file can change it in done, and then it dates from when that was seen. `readings` may be none.
 */
static int64_t time_of(struct loading *loading, const struct record_entry *entry,
                       const char *digest, struct entries readings)
{
    const struct record_label *first = &entry->label;
    for (size_t i = 1; i < readings.count; i++) {
        const struct record_label *earlier = &readings.items[i].label;
        const char *other = loading_contents(loading, &readings.items[i]).judgement.digest;
        bool came_again = earlier->changed != first->changed;
        if (digest != NULL && other != NULL ? !text_equal(digest, other) : came_again) {
            return came_again ? first->changed : first->filed;
        }
        first = earlier;
    }
    return first->changed;
}

static struct attempt read_attempt(struct loading *loading, const struct contents *problems,
                                   const struct record_entry *entry)
{
    const struct record_label *label = &entry->label;
    const struct test *problem = find_problem(problems, label->test);
    struct attempt attempt = {
        .problem = problem != NULL ? (size_t)(problem - problems->tests) : NO_QUESTION,
        .refusal = label->reason,
        .now = loading_contents(loading, entry).judgement,
        .is_teachers = *label->top != '\0',
        .is_outdated = load_programs_is_stale(loading->ledger, problems, entry)};
    if (attempt.refusal == NULL && problem == NULL && attempt.is_outdated) {
        attempt.refusal = "its problem has changed";
    }
    struct entries readings =
        label->id != label->file
            ? entries_of_file(loading->ledger, entry->folder, label->file, &loading->arena)
            : (struct entries){0};
    attempt.before =
        readings.count > 1 ? loading_contents(loading, &readings.items[1]).judgement : attempt.now;
    attempt.time = time_of(loading, entry, attempt.now.digest, readings) / 1000000000;
    return attempt;
}

static int compare_times(const void *one, const void *other)
{
    const struct record_entry *a = *(const struct record_entry *const *)one;
    const struct record_entry *b = *(const struct record_entry *const *)other;
    if (a->label.arrival != b->label.arrival || a->label.changed == b->label.changed) {
        return (a > b) - (a < b);
    }
    return a->label.changed > b->label.changed ? 1 : -1;
}

static void load_attempts(struct loading *loading, const struct contents *problems,
                          struct contest *contest)
{
    static const struct picture DESCRIPTION = {PICTURE_OF_ATTEMPT, RECORD_DESCRIPTION};
    static const struct form NO_FORM = {0};
    struct arena *arena = &loading->arena;
    struct exam *exam = &loading->exam;
    const struct record_entry **entries =
        ARENA_NEW(arena, const struct record_entry *, loading->entries.count);
    for (size_t i = 0; i < loading->entries.count; i++) {
        entries[exam->sheet_count] = &loading->entries.items[i];
        exam->sheet_count += loading->entries.items[i].label.kind == DOCUMENT_PROGRAM;
    }
    qsort(entries, exam->sheet_count, sizeof(struct record_entry *), compare_times);
    struct directory names = {.arena = arena};
    for (size_t i = 0; exam->roster != NULL && i < exam->roster->count; i++) {
        directory_add(&names, words_of(exam->roster->students[i].name, arena),
                      (void *)&exam->roster->students[i]);
    }
    struct sheet *pages = ARENA_NEW(arena, struct sheet, exam->sheet_count);
    contest->attempts = ARENA_NEW(arena, struct attempt, exam->sheet_count);
    for (size_t i = 0; i < exam->sheet_count; i++) {
        pages[i] = load_pages_named(loading, entries[i]);
        pages[i].id.part = 1;
        pages[i].form = &NO_FORM;
        pages[i].pictures = &DESCRIPTION;
        pages[i].picture_count = 1;
        pages[i].student = find_student(loading, &names, load_programs_sender(loading, entries[i]));
        pages[i].version = pages[i].title = "";
        contest->attempts[i] = read_attempt(loading, problems, entries[i]);
        contest->attempts[i].page = &pages[i];
    }
    exam->sheets = pages;
    contest->attempt_count = exam->sheet_count;
    directory_close(&names);
}

void load_programs(struct loading *loading, struct contents *problems)
{
    struct contest *contest = ARENA_NEW(&loading->arena, struct contest, 1);
    struct problem *all = ARENA_NEW(&loading->arena, struct problem, problems->test_count);
    for (size_t i = 0; i < problems->test_count; i++) {
        struct test *each = &problems->tests[i];
        all[i] = (struct problem){each->title,
                                  policy_of(&loading->exam.settings, each->name, each->most)};
        each->most = all[i].policy.points;
    }
    contest->problems = all;
    loading->exam.contest = contest;
    load_pages_tests(loading, problems);
    load_attempts(loading, problems, contest);
}
