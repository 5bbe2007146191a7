#include "simulator/class.h"

#include "simulator/scene.h"

#include <cairo-pdf.h>
#include <stdio.h>

enum {
    OPTIONS = 5,
    DIGITS = 6,
    FIRST_NUMBER = 204100,
    QUALITY = 70
};

static const float SKIP_RATE = 0.015F;
static const float FLAW_RATE = 0.006F; /* leaves a class a handful of doubts */

/* A question by the three-parameter logistic model, where abilities lie around 0. */
struct exam_question {
    float difficulty;
    float discrimination;
    int answer;
    int lure; /* the wrong option that draws the most */
};

struct exam {
    const struct class_plan *plan;
    struct form form;
    struct exam_question *questions;
    struct dice dice;
};

static int student_number(int student)
{
    return FIRST_NUMBER + 37 * student;
}

/* A later version has the same questions with their options moved round. */
static char letter_of(int option, int question, int version)
{
    return (char)('A' + (option + version * (1 + question % (OPTIONS - 1))) % OPTIONS);
}

static void set_questions(struct exam *exam, struct arena *arena)
{
    exam->questions = ARENA_NEW(arena, struct exam_question, (size_t)exam->plan->questions);
    for (int i = 0; i < exam->plan->questions; i++) {
        struct exam_question *question = &exam->questions[i];
        question->difficulty = dice_near(&exam->dice, 2.2F) - 0.6F;
        question->discrimination = dice_real(&exam->dice, 0.7F, 2.2F);
        question->answer = dice_whole(&exam->dice, 0, OPTIONS - 1);
        question->lure = (question->answer + dice_whole(&exam->dice, 1, OPTIONS - 1)) % OPTIONS;
    }
}

static int attempt(const struct exam_question *question, float ability, struct dice *dice)
{
    float odds = expf(question->discrimination * (ability - question->difficulty));
    if (dice_chance(dice, odds / (1 + odds))) {
        return question->answer;
    }
    return dice_chance(dice, 0.3F) ? question->lure : dice_whole(dice, 0, OPTIONS - 1);
}

static struct scene sit_exam(struct exam *exam, int student, struct arena *arena)
{
    struct dice *dice = &exam->dice;
    struct scene scene = scene_plain(exam->form, arena);
    struct response *response = &scene.response;
    item_set(response_find(response, FIELD_STUDENT),
             arena_format(arena, "%d", student_number(student)));
    int version = 0;
    if (exam->plan->versions > 0) {
        version = student % exam->plan->versions;
        item_set(response_find(response, FIELD_VERSION), arena_format(arena, "%c", 'A' + version));
    }
    float ability = dice_near(dice, 2.3F);
    for (int i = 0; i < exam->plan->questions; i++) {
        char letter[] = {letter_of(attempt(&exam->questions[i], ability, dice), i, version), '\0'};
        item_set(response_find(response, arena_format(arena, "q%d", i + 1)),
                 dice_chance(dice, SKIP_RATE) ? "" : letter);
    }
    scene.hand = hand_random(dice);
    struct habits habits = {FLAW_RATE, scene.hand.implement == IMPLEMENT_PENCIL, false};
    response_spoil(response, habits, dice);

    scene.feed.dpi = (float)exam->plan->dpi;
    scene.feed.quarter_turns = dice_chance(dice, 0.08F) ? 2 : 0;
    scene.feed.skew = dice_near(dice, 1.2F);
    scene.feed.shift.x = dice_near(dice, 2);
    scene.feed.shift.y = dice_near(dice, 2);
    scene.feed.stretch = dice_near(dice, 1);
    scene.exposure = (struct exposure){.blur = 0.2F,
                                       .noise = 4,
                                       .gamma = 1.3F,
                                       .black = 10,
                                       .white = 258,
                                       .seed = dice_roll(dice)};
    return scene;
}

/* cairo puts the JPEG in the file as it is, and is done with it when the page is shown. */
static bool save_scans(struct exam *exam, const char *path, struct arena *arena)
{
    int students = exam->plan->students;
    int *pile = ARENA_NEW(arena, int, (size_t)students);
    for (int i = 0; i < students; i++) {
        int place = dice_whole(&exam->dice, 0, i);
        pile[i] = pile[place];
        pile[place] = i + 1;
    }
    cairo_surface_t *file = cairo_pdf_surface_create(path, 1, 1);
    cairo_pdf_surface_set_metadata(file, CAIRO_PDF_METADATA_TITLE, "Simulated scans");
    /* Or else each run would give other bytes. */
    cairo_pdf_surface_set_metadata(file, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
    cairo_t *pdf = cairo_create(file);
    for (int i = 0; i < students && cairo_status(pdf) == CAIRO_STATUS_SUCCESS; i++) {
        struct arena page = {0};
        struct scene scene = sit_exam(exam, pile[i], &page);
        scene_add_pdf_page(&scene, pdf, QUALITY, &page);
        arena_free(&page);
    }
    cairo_destroy(pdf);
    cairo_surface_finish(file);
    cairo_status_t status = cairo_surface_status(file);
    cairo_surface_destroy(file);
    if (status != CAIRO_STATUS_SUCCESS) {
        fprintf(stderr, "%s: %s\n", path, cairo_status_to_string(status));
    }
    return status == CAIRO_STATUS_SUCCESS;
}

static void write_key(const struct exam *exam, FILE *file)
{
    int versions = exam->plan->versions;
    fputs(versions > 0 ? "question,answer,version\n" : "question,answer\n", file);
    for (int version = 0; version == 0 || version < versions; version++) {
        for (int i = 0; i < exam->plan->questions; i++) {
            fprintf(file, "%d,%c", i + 1, letter_of(exam->questions[i].answer, i, version));
            if (versions > 0) {
                fprintf(file, ",%c", 'A' + version);
            }
            fputc('\n', file);
        }
    }
}

static void write_roster(const struct exam *exam, FILE *file)
{
    fputs("student,name\n", file);
    for (int student = 1; student <= exam->plan->students; student++) {
        fprintf(file, "%d,Student %02d\n", student_number(student), student);
    }
}

static bool save_table(const struct exam *exam, const char *path,
                       void (*write_rows)(const struct exam *exam, FILE *file))
{
    FILE *file = fopen(path, "w");
    if (file != NULL) {
        write_rows(exam, file);
    }
    if (file == NULL || fclose(file) != 0) {
        perror(path);
        return false;
    }
    return true;
}

bool class_save(const struct class_plan *plan, const char *folder)
{
    struct design design = {.paper = PAPER_A4,
                            .questions = plan->questions,
                            .options = OPTIONS,
                            .digits = DIGITS,
                            .versions = plan->versions,
                            .title = "Midterm exam (simulated)"};
    struct error error;
    if (!design_check(&design, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    struct arena arena = {0};
    struct exam exam = {.plan = plan, .form = form_own(design, &arena), .dice = {plan->seed}};
    set_questions(&exam, &arena);
    bool saved = save_table(&exam, arena_format(&arena, "%s/key.csv", folder), write_key) &&
                 save_table(&exam, arena_format(&arena, "%s/roster.csv", folder), write_roster) &&
                 save_scans(&exam, arena_format(&arena, "%s/scans.pdf", folder), &arena);
    arena_free(&arena);
    return saved;
}
