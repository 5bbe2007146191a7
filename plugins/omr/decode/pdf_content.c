#include "decode/pdf_content.h"

#include "decode/pdf_tokens.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Saved states. PDF's specification allows 28. */
    MAX_DEPTH = 32,
    /* Tools that add an OCR layer or impose pages wrap them in a form or two. */
    MAX_FORMS = 8,
    MAX_OPERANDS = 6,
    INVISIBLE_TEXT = 3
};

/* In points. Less than a pixel at the size that pages are read at. */
static const float TOLERANCE = 0.5F;

/* These put nothing on the page, and change nothing about a picture. */
static const char HARMLESS_OPERATORS[] = " Td Tf Tz Tm TD T* Tc Tw TL Ts BT ET g G rg RG k K cs CS "
                                         "sc SC scn SCN w J j M d ri i EMC MP DP ";
static const char TEXT_OPERATORS[] = " Tj TJ ' \" ";
static const char HARMLESS_SETTINGS[] = " /Type /LW /LC /LJ /ML /D /RI /FL /SM /SA /OPM /TK ";

struct state {
    cairo_matrix_t matrix;
    struct area clip;
    bool hides_text;
};

struct examiner {
    qpdf_data qpdf;
    struct area page;
    struct state states[MAX_DEPTH];
    int depth;
    int forms;
    int rectangles; /* in the current path */
    struct area path;
    bool has_picture;
    bool is_damaged;
    struct pdf_placement *placement;
};

struct operands {
    double numbers[MAX_OPERANDS];
    size_t count;
    struct pdf_token name; /* the first */
};

static bool is_among(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at != NULL; at = strstr(at + 1, word)) {
        if (at > words && at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static struct state *current(struct examiner *examiner)
{
    return &examiner->states[examiner->depth];
}

static bool save(struct examiner *examiner)
{
    if (examiner->depth + 1 == MAX_DEPTH) {
        return false;
    }
    examiner->states[examiner->depth + 1] = *current(examiner);
    examiner->depth++;
    return true;
}

static void transform(struct state *state, const double numbers[6])
{
    cairo_matrix_t step = {numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
    cairo_matrix_multiply(&state->matrix, &step, &state->matrix);
}

/* Whether a rectangle's sides stay level and plumb. If so, gives its place on the page. */
static bool place(const struct state *state, const double corners[4], struct area *area)
{
    const cairo_matrix_t *matrix = &state->matrix;
    double width = corners[2] - corners[0];
    double height = corners[3] - corners[1];
    *area = pdf_page_bounds(matrix, corners);
    return (fabs(matrix->yx * width) < TOLERANCE && fabs(matrix->xy * height) < TOLERANCE) ||
           (fabs(matrix->xx * width) < TOLERANCE && fabs(matrix->yy * height) < TOLERANCE);
}

static bool draw_picture(struct examiner *examiner, qpdf_oh picture)
{
    const struct state *state = current(examiner);
    struct area area;
    if (examiner->has_picture || !place(state, (const double[]){0, 0, 1, 1}, &area)) {
        return false;
    }
    examiner->has_picture = true;
    *examiner->placement = (struct pdf_placement){picture, state->matrix, area};
    struct area on_page = pdf_page_overlap(area, examiner->page);
    struct point clipped =
        point_subtract(area_size(on_page), area_size(pdf_page_overlap(on_page, state->clip)));
    return clipped.x < 2 * TOLERANCE && clipped.y < 2 * TOLERANCE;
}

static bool follow(struct examiner *examiner, struct graderd_bytes content, qpdf_oh resources);

static bool draw_form(struct examiner *examiner, qpdf_oh form, qpdf_oh resources)
{
    qpdf_data qpdf = examiner->qpdf;
    int depth = examiner->depth;
    double numbers[6];
    struct area box;
    if (++examiner->forms > MAX_FORMS || !save(examiner)) {
        return false;
    }
    struct state *state = current(examiner);
    if (pdf_numbers(qpdf, pdf_get(qpdf, form, "/Matrix"), numbers, 6)) {
        transform(state, numbers);
    }
    if (!pdf_numbers(qpdf, pdf_get(qpdf, form, "/BBox"), numbers, 4) ||
        !place(state, numbers, &box)) {
        return false;
    }
    state->clip = pdf_page_overlap(state->clip, box);
    if (pdf_has(qpdf, form, "/Resources")) {
        resources = pdf_get(qpdf, form, "/Resources");
    }
    QPDF_BOOL is_decoded = QPDF_FALSE;
    unsigned char *data = NULL;
    size_t length = 0;
    qpdf_oh_get_stream_data(qpdf, form, qpdf_dl_specialized, &is_decoded, &data, &length);
    bool is_plain = is_decoded && follow(examiner, (struct graderd_bytes){data, length}, resources);
    free(data);
    examiner->depth = depth;
    return is_plain;
}

static bool draw(struct examiner *examiner, qpdf_oh resources, const char *name)
{
    qpdf_data qpdf = examiner->qpdf;
    qpdf_oh object = pdf_get(qpdf, pdf_get(qpdf, resources, "/XObject"), name);
    if (!qpdf_oh_is_stream(qpdf, object)) {
        /* A name with an escape in it isn't spelled as its key is. */
        examiner->is_damaged = strchr(name, '#') == NULL;
        return false;
    }
    if (pdf_has(qpdf, object, "/OC")) {
        return false;
    }
    qpdf_oh subtype = pdf_get(qpdf, object, "/Subtype");
    if (qpdf_oh_is_name_and_equals(qpdf, subtype, "/Form")) {
        return draw_form(examiner, object, resources);
    }
    return qpdf_oh_is_name_and_equals(qpdf, subtype, "/Image") && draw_picture(examiner, object);
}

static bool has_harmless_settings(qpdf_data qpdf, qpdf_oh resources, const char *name)
{
    qpdf_oh settings = pdf_get(qpdf, pdf_get(qpdf, resources, "/ExtGState"), name);
    if (!qpdf_oh_is_dictionary(qpdf, settings)) {
        return false;
    }
    bool is_harmless = true;
    qpdf_oh_begin_dict_key_iter(qpdf, settings);
    while (is_harmless && qpdf_oh_dict_more_keys(qpdf)) {
        const char *key = qpdf_oh_dict_next_key(qpdf);
        qpdf_oh value = pdf_get(qpdf, settings, key);
        is_harmless =
            is_among(key, HARMLESS_SETTINGS) ||
            (is_among(key, " /CA /ca ") && pdf_number(qpdf, settings, key, 0) == 1) ||
            (is_among(key, " /AIS /OP /op ") && !pdf_is_true(qpdf, settings, key)) ||
            (strcmp(key, "/BM") == 0 && qpdf_oh_is_name_and_equals(qpdf, value, "/Normal")) ||
            (strcmp(key, "/SMask") == 0 && qpdf_oh_is_name_and_equals(qpdf, value, "/None"));
    }
    return is_harmless;
}

/* The only path that is understood is one rectangle, to clip by. */
static bool obey_path(struct examiner *examiner, const char *word, const struct operands *operands)
{
    struct state *state = current(examiner);
    const double *numbers = operands->numbers;
    if (strcmp(word, "re") == 0 && operands->count == 4) {
        double corners[] = {numbers[0], numbers[1], numbers[0] + numbers[2],
                            numbers[1] + numbers[3]};
        return ++examiner->rectangles == 1 && place(state, corners, &examiner->path);
    }
    if (is_among(word, " W W* ")) {
        state->clip = pdf_page_overlap(state->clip, examiner->path);
        return examiner->rectangles == 1;
    }
    examiner->rectangles = 0;
    return strcmp(word, "n") == 0;
}

/* Whether the page may still be one picture after this operator. */
static bool obey(struct examiner *examiner, const char *word, const struct operands *operands,
                 qpdf_oh resources)
{
    const char *name = operands->name.kind == PDF_TOKEN_NAME ? operands->name.text : NULL;
    if (is_among(word, TEXT_OPERATORS)) {
        return current(examiner)->hides_text;
    }
    if (strcmp(word, "q") == 0) {
        return save(examiner);
    }
    if (strcmp(word, "Q") == 0) {
        return examiner->depth-- > 0;
    }
    if (strcmp(word, "cm") == 0 && operands->count == 6) {
        transform(current(examiner), operands->numbers);
        return true;
    }
    if (strcmp(word, "Tr") == 0 && operands->count == 1) {
        current(examiner)->hides_text = operands->numbers[0] == INVISIBLE_TEXT;
        return true;
    }
    if (strcmp(word, "Do") == 0 && name != NULL) {
        return draw(examiner, resources, name);
    }
    if (strcmp(word, "gs") == 0 && name != NULL) {
        return has_harmless_settings(examiner->qpdf, resources, name);
    }
    if (is_among(word, " BMC BDC ") && name != NULL) {
        return strcmp(name, "/OC") != 0;
    }
    return is_among(word, HARMLESS_OPERATORS) || obey_path(examiner, word, operands);
}

static bool follow(struct examiner *examiner, struct graderd_bytes content, qpdf_oh resources)
{
    struct operands operands = {0};
    struct pdf_token token;
    for (pdf_token_next(&content, &token); token.kind != PDF_TOKEN_END;
         pdf_token_next(&content, &token)) {
        if (token.kind == PDF_TOKEN_NUMBER) {
            operands.numbers[operands.count++ % MAX_OPERANDS] = token.number;
        } else if (token.kind == PDF_TOKEN_NAME && operands.name.kind != PDF_TOKEN_NAME) {
            operands.name = token;
        } else if (token.kind == PDF_TOKEN_OPERATOR) {
            if (!obey(examiner, token.text, &operands, resources)) {
                return false;
            }
            operands.count = 0;
            operands.name.kind = PDF_TOKEN_END;
        }
    }
    return true;
}

static bool has_all_content(qpdf_data qpdf, qpdf_oh page)
{
    qpdf_oh streams = pdf_get(qpdf, page, "/Contents");
    for (int i = 0; i < pdf_length(qpdf, streams); i++) {
        if (!qpdf_oh_is_stream(qpdf, pdf_item(qpdf, streams, i))) {
            return false;
        }
    }
    return true;
}

enum pdf_content pdf_content_examine(qpdf_data qpdf, const struct pdf_page *page,
                                     struct pdf_placement *placement)
{
    unsigned char *data = NULL;
    size_t length = 0;
    if (!has_all_content(qpdf, page->object) ||
        (qpdf_oh_get_page_content_data(qpdf, page->object, &data, &length) & QPDF_ERRORS) != 0) {
        free(data);
        return PDF_CONTENT_DAMAGED;
    }
    struct area whole = {{0, 0}, page->size};
    struct examiner examiner = {.qpdf = qpdf,
                                .page = whole,
                                .states = {{.matrix = page->to_shown, .clip = whole}},
                                .placement = placement};
    bool is_plain = follow(&examiner, (struct graderd_bytes){data, length}, page->resources);
    free(data);
    if (examiner.is_damaged) {
        return PDF_CONTENT_DAMAGED;
    }
    bool has_annotations = pdf_length(qpdf, pdf_get(qpdf, page->object, "/Annots")) > 0;
    return is_plain && examiner.has_picture && !has_annotations ? PDF_CONTENT_ONE_PICTURE
                                                                : PDF_CONTENT_OTHER;
}
