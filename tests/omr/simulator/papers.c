#include "simulator/papers.h"

#include "print/paging.h"
#include "simulator/encode.h"

#include <cairo-pdf.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUBBLED = FINAL_CHOICES + 2,
    QUALITY = 75
};

static struct paging print_key(const char *text, struct folio model, struct arena *arena)
{
    struct key key;
    struct question_list *lists = NULL;
    struct paging paging;
    struct error error;
    if (!key_read(text, strlen(text), "", arena, &key, NULL, &error) ||
        paging_list(&key, 4, false, arena, &lists, &error) == 0 ||
        !paging_make(lists, model, 0, arena, &paging, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    return paging;
}

static const char *random_key(struct dice *dice, struct arena *arena)
{
    static const char *const CHOICES[] = {"choice,4,A", "choice,5,A", "choice,TF,T",
                                          "choice,АБВГ,Б", "choice,10,A"};
    const char *text = "question,kind,options,answer,points\n";
    int number = 1;
    for (int runs = dice_whole(dice, 2, 4); runs > 0; runs--) {
        int kind = runs == 1 ? QUESTION_NUMBER : dice_whole(dice, 0, QUESTION_WRITTEN);
        const char *row = kind == QUESTION_CHOICE ? DICE_PICK(dice, CHOICES)
                          : kind == QUESTION_NUMBER
                              ? arena_format(arena, "number,%d,1", dice_whole(dice, 2, 7))
                              : arena_format(arena, "written,%d,", dice_whole(dice, 3, 20));
        for (int count = dice_whole(dice, 1,
                                    kind == QUESTION_CHOICE   ? 30
                                    : kind == QUESTION_NUMBER ? 5
                                                              : 1);
             count > 0; count--) {
            text = arena_format(arena, "%s%d,%s,1\n", text, number++, row);
        }
    }
    return text;
}

size_t papers_random(uint64_t seed, bool are_photos, struct scene **scenes, struct arena *arena)
{
    struct dice dice = {seed};
    struct folio model = {seed % 2 == 0 ? PAPER_A4 : PAPER_LETTER, .title = "Final exam"};
    model.is_named = dice_chance(&dice, 0.5F);
    model.digits = model.is_named ? 0 : dice_whole(&dice, 4, 9);
    model.copy =
        arena_format(arena, model.is_named ? "20%d" : "#%d", dice_whole(&dice, 1000, 9999));
    struct paging paging = print_key(random_key(&dice, arena), model, arena);
    *scenes = ARENA_NEW(arena, struct scene, paging.count);
    for (size_t i = 0; i < paging.count; i++) {
        (*scenes)[i] = (are_photos ? scene_photo_on
                                   : scene_on)(form_folio(&paging.folios[i], arena), &dice, arena);
    }
    return paging.count;
}

/* Of a question, counted from 0, in version 0 or 1. */
static const char *right_answer(int question, int version, struct arena *arena)
{
    return question < FINAL_CHOICES
               ? arena_format(arena, "%c", 'A' + (question * 7 + version * (question % 3 + 1)) % 4)
           : question == FINAL_CHOICES ? arena_format(arena, "4%d", version)
                                       : arena_format(arena, "-%d.5", 3 + version);
}

static const char *final_key(const struct final_plan *plan, struct arena *arena)
{
    const char *text = "question,version,kind,options,answer,points,topic\n";
    for (int i = 0; i < 2 * BUBBLED; i++) {
        bool is_choice = i / 2 < FINAL_CHOICES;
        text = arena_format(arena, "%s%d,%c,%s,4,%s,%d,%s\n", text, i / 2 + 1, 'A' + i % 2,
                            is_choice ? "choice" : "number", right_answer(i / 2, i % 2, arena),
                            is_choice ? 1 : 2, i / 2 % 2 == 0 ? "Forces" : "Energy");
    }
    for (int page = 2; page <= plan->pages; page++) {
        text = arena_format(arena, "%s%d,,written,22,,%d,Essays\n", text, BUBBLED + page - 1,
                            FINAL_ESSAY_POINTS);
    }
    return text;
}

/* Returns the points earned. The first number has a leading zero. */
static int answer(struct response *response, int student, struct arena *arena)
{
    struct dice dice = {(uint64_t)student};
    int version = student % 2;
    int points = 0;
    item_set(response_find(response, FIELD_VERSION), version == 0 ? "A" : "B");
    for (int i = 0; i < BUBBLED; i++) {
        bool is_right = dice_chance(&dice, 0.75F);
        const char *right = right_answer(i, version, arena);
        const char *wrong = i >= FINAL_CHOICES ? " 17" : *right == 'A' ? "B" : "A";
        item_set(response_find(response, arena_format(arena, "q%d", i + 1)),
                 !is_right            ? wrong
                 : i == FINAL_CHOICES ? arena_format(arena, " 0%s", right)
                                      : right);
        points += is_right * (i < FINAL_CHOICES ? 1 : 2);
    }
    return points;
}

static int scan_page(const struct final_plan *plan, struct folio folio, int student, bool is_turned,
                     cairo_t *pdf)
{
    struct arena arena = {0};
    struct dice dice = {plan->seed + (uint64_t)(student * plan->pages + folio.number)};
    folio.copy = arena_format(&arena, "%d", FINAL_FIRST_STUDENT + student);
    struct scene scene = scene_plain(form_folio(&folio, &arena), &arena);
    int points = folio.number == 1 ? answer(&scene.response, student, &arena) : 0;
    scene.feed = feed_straight(scene.form.layout->page, (float)plan->dpi);
    scene.feed.skew = dice_near(&dice, 2);
    scene.feed.quarter_turns = is_turned ? 2 : 0;
    scene.exposure.noise = 6;
    scene.exposure.white = 245;
    scene_add_pdf_page(&scene, pdf, QUALITY, &arena);
    arena_free(&arena);
    return points;
}

static bool save_text(const char *text, const char *folder, const char *name, struct arena *arena)
{
    return encoded_save((struct graderd_bytes){(const void *)text, strlen(text)},
                        arena_format(arena, "%s/%s", folder, name));
}

static void scan_leaves(const struct final_plan *plan, const struct folio *folios,
                        cairo_t *const *pdfs, int *points, struct arena *arena)
{
    struct dice dice = {plan->seed};
    int count = plan->students * plan->pages / 2;
    int *leaves = ARENA_NEW(arena, int, (size_t)count);
    for (int i = 0; i < count; i++) {
        int other = dice_whole(&dice, 0, i);
        leaves[i] = leaves[other];
        leaves[other] = i;
    }
    for (int i = 0; i < 2 * count; i++) {
        int leaf = leaves[i / 2];
        int student = 2 * leaf / plan->pages;
        struct folio folio = folios[2 * leaf % plan->pages + (i + (leaf % 5 == 0)) % 2];
        bool is_lost = plan->has_slips && student == FINAL_LOSER && folio.number == 4;
        int file = i / 2 * FINAL_FILES / count;
        points[student] +=
            scan_page(plan, folio, student, leaf % 3 == 0, pdfs[is_lost ? FINAL_FILES : file]);
        if (plan->has_slips && student == FINAL_DOUBLER && folio.number == 3) {
            scan_page(plan, folio, student, true, pdfs[(file + 1) % FINAL_FILES]);
        }
    }
}

bool final_save(const struct final_plan *plan, const char *folder, int *points)
{
    struct arena arena = {0};
    struct buffer roster = {0};
    buffer_append_text(&roster, "student,name,section\n");
    for (int i = 0; i < plan->students; i++) {
        buffer_printf(&roster, "%d,Student %02d,%s\n", FINAL_FIRST_STUDENT + i, i + 1,
                      2 * i < plan->students ? "Morning" : "Evening");
    }
    const char *key = final_key(plan, &arena);
    bool good = save_text(key, folder, "key.csv", &arena) &&
                save_text(roster.data, folder, "roster.csv", &arena);
    struct paging paging = print_key(
        key,
        (struct folio){.title = "Final exam (simulated)", .copy = "00000000", .is_named = true},
        &arena);
    cairo_t *pdfs[FINAL_FILES + 1] = {0};
    for (int i = 0; i < FINAL_FILES + plan->has_slips; i++) {
        const char *path = i < FINAL_FILES ? arena_format(&arena, "%s/scans-%d.pdf", folder, i + 1)
                                           : arena_format(&arena, "%s/lost.pdf", folder);
        cairo_surface_t *surface = cairo_pdf_surface_create(path, 1, 1);
        pdfs[i] = cairo_create(surface);
        cairo_surface_destroy(surface);
    }
    scan_leaves(plan, paging.folios, pdfs,
                points != NULL ? points : ARENA_NEW(&arena, int, (size_t)plan->students), &arena);
    for (int i = 0; i < FINAL_FILES + plan->has_slips; i++) {
        good &= cairo_status(pdfs[i]) == CAIRO_STATUS_SUCCESS;
        cairo_destroy(pdfs[i]);
    }
    buffer_free(&roster);
    arena_free(&arena);
    return good;
}
