/* Simulated sheets as files in the scratch folder. Forms and scenes live in lasting(). */
#ifndef READING_SIMULATED_H
#define READING_SIMULATED_H

#include "simulator/scene.h"
#include "solve.h"

enum {
    QUIZ_QUESTIONS = 20,
    PLAIN_ROWS = 15
};

/* The project's own sheet, with six digits of student number and three versions. */
struct form quiz_form(void);

/* Two columns of `rows` questions, with no corner marks or anything else to go by. */
struct form plain_form(int rows);

/* A clean scan at 100 dpi. The questions take the letters of `answers` in turn, over and over. */
struct scene answered(struct form form, const char *answers);

void mark(struct scene *scene, const char *name, const char *labels);

struct scene with_face(struct scene scene, enum face face);

void save_scene(const char *path, struct scene scene);

/* As a scanner writes it: each page is one JPEG. */
void save_pdf(const char *path, const struct scene *scenes, size_t count);

/* Every question is read as it was meant, or flagged. Returns how many are flagged. */
size_t expect_answers_or_flags(const json_t *sheet, const struct scene *scene);

/* Every question is read as it was meant, and none is flagged. */
void expect_answers(const json_t *sheet, const struct scene *scene);

#endif
