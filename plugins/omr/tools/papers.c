#include "tools/papers.h"

#include "decode/pdf_render.h"
#include "lib/text.h"
#include "print/folio_draw.h"
#include "print/pdf.h"

#include <string.h>

enum {
    PAGE_LIMIT = 100000
};

/* Poppler and Cairo round some things to whole units, so a page is recorded in small ones. */
static const double UNITS_PER_MILLIMETRE = 10;
static const struct point STAMPED_OVERHANG = {2, 6}; /* beyond the body, since it has margins */

/* The pages of one version, named or not, and what is drawn on every copy of them. */
struct edition {
    struct paging paging;
    cairo_surface_t **bodies;
};

struct press {
    const struct papers_order *order;
    const struct key *key;
    const struct words *words;
    struct edition *editions; /* the named ones, and then the others */
    size_t version_count;
    struct papers_made made;
    struct arena *arena;
};

static struct key plain_key(const struct design *design, struct arena *arena)
{
    struct key_question *questions =
        ARENA_NEW(arena, struct key_question, (size_t)design->questions);
    size_t count = design->versions > 1 ? (size_t)design->versions : 1;
    struct key_version *versions = ARENA_NEW(arena, struct key_version, count);
    for (int i = 0; i < design->questions; i++) {
        questions[i].id = arena_format(arena, "q%d", i + 1);
    }
    for (size_t i = 0; i < count; i++) {
        versions[i] =
            (struct key_version){count > 1 ? arena_format(arena, "%c", (char)('A' + i)) : "",
                                 questions, (size_t)design->questions};
    }
    return (struct key){.versions = versions, .count = count};
}

static cairo_surface_t *record_body(const struct folio *folio, const struct words *words,
                                    struct pdf_renderer *paper, size_t index, struct arena *arena)
{
    struct folio_plan plan = folio_plan(folio, arena);
    cairo_rectangle_t extents = {0, 0, ceil(plan.layout.page.x * UNITS_PER_MILLIMETRE),
                                 ceil(plan.layout.page.y * UNITS_PER_MILLIMETRE)};
    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extents);
    cairo_t *canvas = cairo_create(surface);
    cairo_scale(canvas, UNITS_PER_MILLIMETRE, UNITS_PER_MILLIMETRE);
    if (folio->is_stamped) {
        struct area area = area_grown(plan.body, STAMPED_OVERHANG, 1);
        area.low.y = plan.body.low.y - 1;
        pdf_renderer_draw(paper, index, area, canvas);
    }
    folio_draw_body(folio, words, canvas);
    cairo_destroy(canvas);
    return surface;
}

/* "Physics I.pdf" is for none. */
static bool is_for_a_version(const struct key *key, const struct question_paper *paper)
{
    bool is = false;
    for (size_t i = 0; *paper->version != '\0' && i < key->count; i++) {
        is |= text_equal(key->versions[i].name, paper->version);
    }
    return is;
}

/* Sets `*renderer` to NULL if there is no paper at all. */
static bool open_paper(const struct press *press, const char *version,
                       struct pdf_renderer **renderer, struct error *error)
{
    const struct papers_order *order = press->order;
    const struct question_paper *found = NULL;
    for (const struct question_paper *each = order->papers;
         each < order->papers + order->paper_count; each++) {
        found = text_equal(each->version, version) ||
                        (found == NULL && !is_for_a_version(press->key, each))
                    ? each
                    : found;
    }
    *renderer = found != NULL ? pdf_renderer_open(found->file, error) : NULL;
    if (order->paper_count > 0 && found == NULL) {
        return error_set(error,
                         "version %s has no question paper; name one such as exam-%s.print.pdf",
                         version, version);
    }
    return found == NULL || (*renderer != NULL && pdf_renderer_page_count(*renderer) > 0) ||
           error_set(error,
                     "the question paper can't be opened: it is damaged, or needs a password");
}

static bool prepare(struct press *press, const struct question_list *list, bool is_named,
                    struct edition *edition, struct error *error)
{
    const struct design *design = &press->order->request->design;
    /* The longest copy decides how much a code holds. */
    struct folio model = {design->paper, .title = design->title != NULL ? design->title : "",
                          .copy = "00000000", .is_named = is_named,
                          .digits = is_named ? 0 : design->digits};
    for (size_t i = 0; is_named && i < press->made.named_count; i++) {
        const char *student = press->order->named[i].student;
        model.copy = strlen(student) > strlen(model.copy) ? student : model.copy;
    }
    struct pdf_renderer *paper = NULL;
    struct paging paging = {0};
    bool good = open_paper(press, list->version, &paper, error);
    size_t stamped = paper != NULL ? pdf_renderer_page_count(paper) : 0;
    good = good && paging_make(list, model, stamped, press->arena, &paging, error);
    if (good) {
        *edition =
            (struct edition){paging, ARENA_NEW(press->arena, cairo_surface_t *, paging.count)};
    }
    for (size_t i = 0; i < edition->paging.count; i++) {
        edition->bodies[i] = record_body(&paging.folios[i], press->words, paper,
                                         i + stamped - paging.count, press->arena);
    }
    pdf_renderer_close(paper);
    return good &&
           (paging.count * press->made.count <= PAGE_LIMIT ||
            error_set(error, "that is over %d pages; print fewer copies at a time", PAGE_LIMIT));
}

static void draw_copies(cairo_t *canvas, const void *context)
{
    const struct press *press = context;
    const struct papers_order *order = press->order;
    for (size_t i = 0; i < press->made.count && cairo_status(canvas) == CAIRO_STATUS_SUCCESS; i++) {
        bool is_named = i < press->made.named_count;
        const struct edition *edition =
            &press->editions[(is_named ? 0 : press->version_count) + i % press->version_count];
        char number[32];
        snprintf(number, sizeof number, "#%zu", i + 1); /* which is no student's */
        for (size_t j = 0; j < edition->paging.count; j++) {
            struct folio folio = edition->paging.folios[j];
            folio.copy = is_named                     ? order->named[i].student
                         : order->request->copies > 0 ? number
                                                      : "";
            cairo_save(canvas);
            cairo_scale(canvas, 1 / UNITS_PER_MILLIMETRE, 1 / UNITS_PER_MILLIMETRE);
            cairo_set_source_surface(canvas, edition->bodies[j], 0, 0);
            cairo_paint(canvas);
            cairo_restore(canvas);
            folio_draw_heading(&folio, is_named ? order->named[i].student_name : "", press->words,
                               canvas);
            cairo_show_page(canvas);
        }
        if (order->request->sides == 2 && press->made.count > 1 && edition->paging.count > 1 &&
            edition->paging.count % 2 == 1) {
            cairo_show_page(canvas);
        }
    }
}

bool papers_write(const struct papers_order *order, FILE *file, struct arena *arena,
                  struct papers_made *made, struct error *error)
{
    const struct sheet_request *request = order->request;
    struct key key = order->key != NULL ? *order->key : plain_key(&request->design, arena);
    struct question_list *lists = NULL;
    size_t for_versions = 0;
    for (size_t i = 0; i < order->paper_count; i++) {
        for_versions += is_for_a_version(&key, &order->papers[i]);
    }
    if (order->paper_count > for_versions + 1) {
        return error_set(
            error, "there are several question papers, whose names end in no version of the key's");
    }
    struct press press = {order, &key, &request->words, .arena = arena,
                          .version_count = paging_list(&key, request->design.options,
                                                       for_versions > 0, arena, &lists, error)};
    size_t copies = (size_t)request->copies;
    press.made.named_count = copies == 0 || copies >= order->named_count ? order->named_count : 0;
    press.made.count = copies > 0               ? copies
                       : order->named_count > 0 ? order->named_count
                                                : press.version_count;
    press.editions = ARENA_NEW(arena, struct edition, 2 * press.version_count);
    bool good = press.version_count > 0;
    for (size_t i = 0; good && i < 2 * press.version_count; i++) {
        bool is_named = i < press.version_count;
        if (is_named ? press.made.named_count > 0 : press.made.count > press.made.named_count) {
            good = prepare(&press, &lists[i % press.version_count], is_named, &press.editions[i],
                           error);
        }
    }
    if (good) {
        press.made.first =
            press.editions[press.made.named_count > 0 ? 0 : press.version_count].paging;
        good = pdf_write(folio_plan(press.made.first.folios, arena).layout.page, draw_copies,
                         &press, file, error);
    }
    for (size_t i = 0; i < 2 * press.version_count; i++) {
        for (size_t j = 0; j < press.editions[i].paging.count; j++) {
            cairo_surface_destroy(press.editions[i].bodies[j]);
        }
    }
    *made = press.made;
    return good;
}
