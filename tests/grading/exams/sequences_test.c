/*
 * Plays random sequences of what people do, and after each step compares the gradebooks with a
 * model. SEQUENCE_SEED is the first seed, and SEQUENCE_SEEDS says how many to play.
 */
#include "grading/records/actions.h"

#include "lib/buffer.h"
#include "lib/memory.h"
#include "unit/plugins/support/random.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SEEDS = 3,
    STEPS = 50,
    QUESTIONS = 4,
    MOST_PAGES = 3,
    NAMES = 3,
    ABSENTEE = 1000,   /* is on every roster, and the students' numbers follow */
    LONGEST_LIFE = 40, /* milliseconds from a drop to a kill */
    DAY = 24 * 60 * 60
};

/* Each student has one sheet, so the model needs no rule for two. */
struct sheet {
    int student;
    const char *file;   /* NULL once that is tidied away */
    const char *source; /* as a correction names it, while there is a file */
    char marks[QUESTIONS + 1];
    int adjustment;
    bool is_ignored;
    bool is_listed;
    bool is_forgotten;
};

struct exam {
    const char *name;
    char key[QUESTIONS + 1];
    bool has_roster;
    struct sheet sheets[STEPS * MOST_PAGES];
    size_t sheet_count;
};

static uint64_t dice;
static int last_student;

static size_t roll(size_t limit)
{
    return random_below(&dice, limit);
}

static void roll_marks(char *marks)
{
    for (size_t i = 0; i < QUESTIONS; i++) {
        marks[i] = random_pick(&dice, "ABC");
    }
}

static int score_of(const struct exam *exam, const struct sheet *sheet)
{
    int score = sheet->adjustment;
    for (size_t i = 0; i < QUESTIONS; i++) {
        score += sheet->marks[i] == exam->key[i];
    }
    return score;
}

/* In the form that scores_in gives. */
static const char *right_scores(const struct exam *exam)
{
    struct buffer scores = {0};
    if (exam->has_roster) {
        buffer_printf(&scores, "%d=", ABSENTEE);
    }
    for (size_t i = 0; i < exam->sheet_count; i++) {
        const struct sheet *sheet = &exam->sheets[i];
        if (sheet->is_forgotten || (sheet->is_ignored && !sheet->is_listed)) {
            continue;
        }
        buffer_printf(&scores, "%s%d=", scores.length > 0 ? " " : "", sheet->student);
        if (exam->key[0] != '\0' && !sheet->is_ignored) {
            buffer_printf(&scores, "%d", score_of(exam, sheet));
        }
        buffer_append_text(&scores, exam->has_roster && !sheet->is_listed ? "?" : "");
    }
    return scratch_keep(buffer_take(&scores));
}

static void stop(void)
{
    if (daemon_pid() != 0) {
        daemon_stop();
    }
}

static void start(void)
{
    stop();
    daemon_start("-c", CONFIG);
}

static void put(const struct exam *exam, const char *name, const char *text)
{
    print_message("       %s/%s:\n%s", exam->name, name, text);
    hand_in(formatted("%s/%s", exam->name, name), text);
}

/* A running daemon logs a file once it is committed, which the scores needn't show. */
static void submit(const struct exam *exam, const char *name, const char *text)
{
    if (daemon_pid() == 0) {
        put(exam, name, text);
        return;
    }
    const char *line = formatted("done quiz/%s/%.*s", exam->name, (int)strcspn(name, "."), name);
    size_t before = count_in(daemon_log(), line);
    put(exam, name, text);
    WAIT_UNTIL(count_in(daemon_log(), line) > before);
}

/* Tidies one of the few names away, and returns it. */
static const char *free_name(struct exam *exam)
{
    static const char *const FILES[NAMES] = {"first", "second", "third"};
    const char *name = FILES[roll(NAMES)];
    print_message("       tidy %s away\n", name);
    tidy_away(formatted("%s/%s", exam->name, name));
    for (size_t i = 0; i < exam->sheet_count; i++) {
        if (exam->sheets[i].file == name) {
            exam->sheets[i].file = NULL;
        }
    }
    return name;
}

static const char *new_scan(struct exam *exam, const char *name)
{
    struct buffer text = {0};
    size_t pages = 1 + roll(MOST_PAGES);
    for (size_t page = 1; page <= pages; page++) {
        struct sheet *sheet = &exam->sheets[exam->sheet_count++];
        *sheet = (struct sheet){++last_student, name,
                                .source = pages > 1 ? formatted("%s#%zu", name, page) : name};
        roll_marks(sheet->marks);
        buffer_printf(&text, "plain %d A %s\n", sheet->student, sheet->marks);
    }
    return scratch_keep(buffer_take(&text));
}

/* Or NULL, if the one that it rolls can't be named any more. */
static struct sheet *pick_sheet(struct exam *exam)
{
    struct sheet *sheet = exam->sheet_count > 0 ? &exam->sheets[roll(exam->sheet_count)] : NULL;
    bool is_gone = sheet == NULL || sheet->is_forgotten || (sheet->is_ignored && !sheet->file);
    return is_gone ? NULL : sheet;
}

static void drop_scan(struct exam *exam)
{
    const char *name = free_name(exam);
    submit(exam, name, new_scan(exam, name));
}

static void drop_key(struct exam *exam)
{
    roll_marks(exam->key);
    submit(exam, "key.csv", formatted("%s\n", exam->key));
}

static void drop_roster(struct exam *exam)
{
    struct buffer text = {0};
    buffer_printf(&text, "student,name\n%d,Student %d\n", ABSENTEE, ABSENTEE);
    for (size_t i = 0; i < exam->sheet_count; i++) {
        struct sheet *sheet = &exam->sheets[i];
        sheet->is_listed = !sheet->is_forgotten && roll(4) > 0;
        if (sheet->is_listed) {
            buffer_printf(&text, "%d,Student %d\n", sheet->student, sheet->student);
        }
    }
    exam->has_roster = true;
    submit(exam, "roster.csv", scratch_keep(buffer_take(&text)));
}

static void drop_correction(struct exam *exam)
{
    struct sheet *sheet = pick_sheet(exam);
    if (sheet == NULL) {
        return;
    }
    bool is_by_name = sheet->file != NULL && (sheet->is_ignored || roll(2) == 0);
    const char *source = is_by_name ? sheet->source : formatted("%d", sheet->student);
    const char *decision = NULL;
    size_t kind = roll(3);
    if (sheet->is_ignored || kind == 0) {
        sheet->is_ignored = !sheet->is_ignored;
        decision = sheet->is_ignored ? "ignore,yes" : "ignore,no";
    } else if (kind == 1) {
        sheet->adjustment = 1 + (int)roll(9);
        decision = formatted("adjust,%d", sheet->adjustment);
    } else {
        size_t question = roll(QUESTIONS);
        sheet->marks[question] = random_pick(&dice, "ABC");
        decision = formatted("%zu,%c", question + 1, sheet->marks[question]);
    }
    submit(exam, "corrections.csv", formatted(CORRECTIONS_HEADER "%s,%s\n", source, decision));
}

static void forget_student(struct exam *exam)
{
    struct sheet *sheet = pick_sheet(exam);
    if (sheet != NULL) {
        print_message("       student %d\n", sheet->student);
        forget(formatted("quiz/%s", exam->name), "--student", formatted("%d", sheet->student));
        sheet->is_forgotten = true;
    }
}

static void forget_exam(struct exam *exam)
{
    if (exam->key[0] != '\0') {
        forget(formatted("quiz/%s", exam->name));
        *exam = (struct exam){.name = exam->name};
    }
}

static void tidy_scan(struct exam *exam)
{
    free_name(exam);
}

static void delete_outputs(struct exam *exam)
{
    if (daemon_pid() != 0) {
        shell(formatted("rm -f outbox/quiz/%s/gradebook.csv", exam->name));
        reload();
    } else {
        shell(formatted("rm -rf outbox/quiz/%s", exam->name));
    }
}

static void delete_folders(struct exam *exam)
{
    stop();
    delete_exam(exam->name);
    *exam = (struct exam){.name = exam->name};
}

static void kill_during_a_drop(struct exam *exam)
{
    start();
    const char *name = free_name(exam);
    put(exam, name, new_scan(exam, name));
    let_time_pass((int64_t)roll(LONGEST_LIFE));
    daemon_end(SIGKILL);
}

static void delete_ledger(void)
{
    stop();
    shell("rm " LEDGER);
}

static void save_ledger(void)
{
    stop();
    shell("cp " LEDGER " old-ledger");
}

static void restore_ledger(void)
{
    stop();
    shell("rm -f " LEDGER "-journal; cp old-ledger " LEDGER);
}

static void rebuild_root(void)
{
    rebuild();
}

static void move_clock(void)
{
    int days = (int)roll(5) - 2;
    print_message("       to %+d days\n", days);
    stop();
    shift_clock(days * DAY);
}

/* One is done either to an exam or to the root. */
static const struct action {
    size_t weight;
    const char *name;
    void (*to_exam)(struct exam *exam);
    void (*to_root)(void);
} ACTIONS[] = {
    {8, "drop a scan", .to_exam = drop_scan},
    {5, "drop a key", .to_exam = drop_key},
    {2, "drop a roster", .to_exam = drop_roster},
    {9, "correct", .to_exam = drop_correction},
    {3, "forget a student", .to_exam = forget_student},
    {1, "forget the exam", .to_exam = forget_exam},
    {1, "tidy", .to_exam = tidy_scan},
    {2, "delete outputs", .to_exam = delete_outputs},
    {1, "delete the exam's folders", .to_exam = delete_folders},
    {2, "kill -9", .to_exam = kill_during_a_drop},
    {2, "delete the ledger", .to_root = delete_ledger},
    {2, "save the ledger", .to_root = save_ledger},
    {2, "restore the saved ledger", .to_root = restore_ledger},
    {2, "rebuild", .to_root = rebuild_root},
    {6, "start or restart the daemon", .to_root = start},
    {2, "move the clock", .to_root = move_clock},
};

static const struct action *pick_action(void)
{
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        total += ACTIONS[i].weight;
    }
    const struct action *action = ACTIONS;
    for (size_t rest = roll(total); rest >= action->weight; action++) {
        rest -= action->weight;
    }
    return action;
}

static void compare(const struct exam *exams, size_t count)
{
    bool is_running = daemon_pid() != 0;
    if (!is_running) {
        run_once(0);
    }
    for (const struct exam *exam = exams; exam < exams + count; exam++) {
        if (is_running) {
            await_scores(exam->name, right_scores(exam));
        } else {
            expect_scores(exam->name, right_scores(exam));
        }
    }
}

TEST(the_grades_are_right_after_each_step)
{
    struct exam exams[] = {{.name = "a"}, {.name = "b"}};
    last_student = ABSENTEE;
    shift_clock(0);
    write_config(QUIZ_QUEUE);
    /* A done/ that is wholly empty would be taken for one that isn't mounted. */
    hand_in("untouched/key.csv", "ABCD\n");
    hand_in("untouched/scan", "plain 11 A ABCD\n");
    run_once(0);
    save_ledger();

    for (int step = 1; step <= STEPS; step++) {
        const struct action *action = pick_action();
        struct exam *exam = &exams[roll(3) == 0];
        if (action->to_exam != NULL) {
            print_message("%2d. %s: %s\n", step, exam->name, action->name);
            action->to_exam(exam);
        } else {
            print_message("%2d. %s\n", step, action->name);
            action->to_root();
        }
        compare(exams, COUNT_OF(exams));
        expect_scores("untouched", "11=4");
    }
}

static unsigned long setting(const char *name, unsigned long usual)
{
    const char *value = getenv(name);
    return value != NULL ? strtoul(value, NULL, 10) : usual;
}

int main(void)
{
    const struct CMUnitTest tests[] = {system_test(the_grades_are_right_after_each_step)};
    unsigned long first = setting("SEQUENCE_SEED", 1);
    for (unsigned long seed = first; seed < first + setting("SEQUENCE_SEEDS", USUAL_SEEDS);
         seed++) {
        dice = seed;
        if (cmocka_run_group_tests(tests, NULL, NULL) != 0) {
            print_error("To repeat these steps: SEQUENCE_SEED=%lu SEQUENCE_SEEDS=1\n", seed);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
