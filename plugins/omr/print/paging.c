#include "print/paging.h"

#include "lib/text.h"

#include <glib.h>
#include <string.h>

enum {
    LEAST_COLUMNS = 4,
    LEAST_LINES = 3,
    MOST_UNASKED_LINES = 20 /* with the name above them, they still fit on a first page */
};

/* What the widest answer needs. Every question gets as much, so that none gives its own away. */
struct needs {
    int options;
    int columns;
};

static void note_needs(struct needs *needs, const struct key_question *question)
{
    for (size_t i = 0; question->traits.size == 0 && i < question->answer_count; i++) {
        const char *marks = question->answers[i].marks;
        if (question->traits.kind == QUESTION_NUMBER) {
            needs->columns = MAX(needs->columns, (int)strlen(marks + strspn(marks, "-+")) + 1);
        }
        for (; question->traits.kind == QUESTION_CHOICE && *marks != '\0'; marks++) {
            int place = *marks >= 'A' && *marks <= 'J'   ? *marks - 'A' + 1
                        : *marks >= '1' && *marks <= '9' ? *marks - '0'
                                                         : 0;
            needs->options = MAX(needs->options, place);
        }
    }
}

static struct folio_question question_of(const struct key_question *question, struct needs needs)
{
    const struct key_traits *traits = &question->traits;
    double points = question->answer_count > 0 ? question->answers->points : 0;
    int usual[] = {needs.options, MIN(needs.columns, FOLIO_DIGIT_LIMIT),
                   (int)fmin(LEAST_LINES + points, MOST_UNASKED_LINES)};
    return (struct folio_question){question->id, traits->kind,
                                   traits->size > 0 ? (int)traits->size : usual[traits->kind],
                                   traits->labels};
}

static bool check_question(const struct key_question *question,
                           const struct folio_question *printed, struct error *error)
{
    static const int LIMITS[] = {DESIGN_OPTION_LIMIT, FOLIO_DIGIT_LIMIT, FOLIO_LINE_LIMIT};
    static const char *const UNITS[] = {"options", "columns", "lines"};
    if (printed->size > LIMITS[printed->kind]) {
        return error_set(error, "%s has %d %s, and at most %d can be printed", printed->id,
                         printed->size, UNITS[printed->kind], LIMITS[printed->kind]);
    }
    for (size_t i = 0; i < question->answer_count; i++) {
        const char *marks = question->answers[i].marks;
        size_t length = strlen(marks + strspn(marks, "-+"));
        if (printed->kind == QUESTION_NUMBER &&
            (int)strcspn(marks + strspn(marks, "-+"), ".") > printed->size) {
            return error_set(error, "%s has %d columns, too few for %s", printed->id, printed->size,
                             marks);
        }
        bool is_option = marks[strspn(marks, "ABCDEFGHIJT")] == '\0' || text_equal(marks, "TRUE") ||
                         text_equal(marks, "FALSE") ||
                         (length == 1 && *marks >= '1' && *marks <= '9');
        if (printed->kind == QUESTION_CHOICE && printed->labels == NULL && !is_option) {
            return error_set(
                error, "%s's answer, %s, is no option; give it the kind number, or its options",
                printed->id, marks);
        }
    }
    return true;
}

static bool share_a_paper(const struct question_list *all, const struct question_list *other)
{
    bool is_alike = all->count == other->count && g_utf8_strlen(other->version, -1) == 1;
    for (size_t i = 0; is_alike && i < all->count; i++) {
        const struct folio_question *own = &all->items[i];
        const struct folio_question *theirs = &other->items[i];
        is_alike = text_equal(own->id, theirs->id) && own->kind == theirs->kind &&
                   own->size == theirs->size && g_strcmp0(own->labels, theirs->labels) == 0 &&
                   all->pages[i] == other->pages[i];
    }
    return is_alike;
}

size_t paging_list(const struct key *key, int options, bool keeps_apart, struct arena *arena,
                   struct question_list **lists, struct error *error)
{
    struct needs needs = {options, LEAST_COLUMNS};
    for (size_t i = 0; i < key->count; i++) {
        for (size_t j = 0; j < key->versions[i].count; j++) {
            note_needs(&needs, &key->versions[i].questions[j]);
        }
    }
    *lists = ARENA_NEW(arena, struct question_list, key->count);
    size_t count = 0;
    const char *names = "";
    bool are_alike = !keeps_apart;
    for (size_t i = key->count > 1 && *key->versions->name == '\0'; i < key->count; i++) {
        const struct key_version *version = &key->versions[i];
        struct question_list *list = &(*lists)[count++];
        *list = (struct question_list){version->name, false,
                                       ARENA_NEW(arena, struct folio_question, version->count),
                                       ARENA_NEW(arena, size_t, version->count), version->count};
        for (size_t j = 0; j < version->count; j++) {
            list->items[j] = question_of(&version->questions[j], needs);
            list->pages[j] = version->questions[j].traits.page;
            if (!check_question(&version->questions[j], &list->items[j], error)) {
                return 0;
            }
        }
        are_alike &= share_a_paper(*lists, list);
        names = arena_format(arena, "%s%s", names, version->name);
    }
    if (are_alike && count > 1 && count <= DESIGN_VERSION_LIMIT) {
        (*lists)->version = names;
        (*lists)->offers_versions = true;
        return 1;
    }
    return count;
}

static bool fits(const struct folio *folio)
{
    struct arena arena = {0};
    bool does = folio_fits_code(folio, &arena) && folio_plan(folio, &arena).fits;
    arena_free(&arena);
    return does;
}

static struct folio *add_page(struct paging *paging, struct folio model, struct arena *arena)
{
    model.number = (int)paging->count + 1;
    model.questions = ARENA_NEW(arena, struct folio_question, FOLIO_QUESTION_LIMIT + 1);
    if (model.number > 1) {
        model.version = model.offers_versions ? "" : model.version;
        model.offers_versions = false;
        model.digits = 0;
    }
    paging->folios = arena_extend(arena, paging->folios, paging->count, sizeof model);
    paging->folios[paging->count] = model;
    return &paging->folios[paging->count++];
}

static bool add_if_room(struct folio *folio, struct folio_question question)
{
    ((struct folio_question *)folio->questions)[folio->question_count++] = question;
    bool has_room = fits(folio);
    folio->question_count -= !has_room;
    return has_room;
}

static bool stamp(const struct question_list *list, size_t place, struct folio *folios,
                  size_t count, struct error *error)
{
    const char *id = list->items[place].id;
    if (list->pages[place] > count) {
        return error_set(error, "the key has %s on page %zu, and the question paper has %zu", id,
                         list->pages[place], count);
    }
    return add_if_room(&folios[list->pages[place] - 1],
                       (struct folio_question){id, QUESTION_WRITTEN, 1, NULL}) ||
           error_set(error, "page %zu's code has no room for %s; give the questions shorter names",
                     list->pages[place], id);
}

bool paging_make(const struct question_list *list, struct folio model, size_t stamped,
                 struct arena *arena, struct paging *paging, struct error *error)
{
    *paging = (struct paging){0};
    model.version = list->version;
    model.offers_versions = list->offers_versions;
    struct folio *page = add_page(paging, model, arena);
    for (size_t i = 0; i < list->count && paging->count <= FOLIO_PAGE_LIMIT; i++) {
        if ((stamped > 0 && list->pages[i] > 0) ||
            (list->pages[i] <= paging->count && add_if_room(page, list->items[i]))) {
            continue;
        }
        page = add_page(paging, model, arena);
        if (!add_if_room(page, list->items[i])) {
            return error_set(error,
                             "%s fits on no page; give it fewer lines, or a shorter name or labels",
                             list->items[i].id);
        }
    }
    if (paging->count + stamped > FOLIO_PAGE_LIMIT) {
        return error_set(error, "a paper can have at most %d pages", FOLIO_PAGE_LIMIT);
    }
    size_t own = paging->count;
    model.is_stamped = true;
    while (paging->count < own + stamped) {
        add_page(paging, model, arena);
    }
    for (size_t i = 0; stamped > 0 && i < list->count; i++) {
        if (list->pages[i] > 0 && !stamp(list, i, paging->folios + own, stamped, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < paging->count; i++) {
        paging->folios[i].count = (int)paging->count;
    }
    return fits(paging->folios) ||
           error_set(error,
                     "the student numbers and the version's name are too long for a page's code");
}
