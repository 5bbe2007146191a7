/* Makes one sheet of the pages that belong together, and says what is amiss with them. */
#include "grading/model/binding.h"

#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

/* Extra paper goes last. */
static int compare_pages(const void *one, const void *other)
{
    const struct bound_page *a = one;
    const struct bound_page *b = other;
    return a->number != b->number ? (a->number - 1 > b->number - 1 ? 1 : -1)
                                  : (a->sheet > b->sheet) - (a->sheet < b->sheet);
}

/* Whether its answers are the sheet's: it is no extra paper, nor a second scan. */
static bool counts(const struct gathering *gathering, size_t place)
{
    const struct bound_page *page = &gathering->pages[place];
    return page->number > 0 && (place == 0 || page[-1].number != page->number);
}

static struct buffer *next_flaw(struct buffer *text)
{
    buffer_append_text(text, text->length > 0 ? "; " : "");
    return text;
}

static void list_missing(const struct gathering *gathering, struct buffer *text)
{
    struct buffer numbers = {0};
    size_t count = 0;
    size_t place = 0;
    for (size_t number = 1; number <= gathering->side.count; number++) {
        size_t first = place;
        while (place < gathering->count && gathering->pages[place].number == number) {
            place++;
        }
        if (place == first) {
            buffer_printf(&numbers, "%s%zu", count++ > 0 ? ", " : "", number);
        }
    }
    if (count > 0) {
        buffer_printf(next_flaw(text), "page%s %s %s missing", text_plural(count), numbers.data,
                      count > 1 ? "are" : "is");
    }
    buffer_free(&numbers);
}

static void describe(const struct gathering *gathering, const struct sheet *whole,
                     struct booklet *booklet, struct arena *arena)
{
    struct buffer text = {0};
    if (gathering->is_by_order && gathering->pages->number > 1) {
        buffer_printf(&text, "stray page %zu", gathering->pages->number);
    }
    list_missing(gathering, &text);
    for (size_t i = 0; i < gathering->count; i++) {
        const struct bound_page *page = &gathering->pages[i];
        if (page->number > 0 && !counts(gathering, i)) {
            booklet->is_doubled = true;
            buffer_printf(next_flaw(&text), "page %zu is doubled: %s and %s", page->number,
                          page[-1].sheet->source, page->sheet->source);
        } else if (page->number > 0 && *page->sheet->student != '\0' &&
                   student_number_compare_loosely(page->sheet->student, whole->student) != 0) {
            buffer_printf(next_flaw(&text), "page %zu has the number %s", page->number,
                          page->sheet->student);
        }
    }
    if (gathering->is_out_of_step) {
        buffer_append_text(next_flaw(&text), "the pages around it are out of sequence, so its own "
                                             "may be two students'");
    }
    const char *copy = gathering->side.copy;
    if (text.length > 0) {
        booklet->flaw = copy != NULL && *whole->student == '\0'
                            ? arena_format(arena, "copy %s: %s", copy, text.data)
                            : arena_copy_text(arena, text.data);
    }
    buffer_free(&text);
}

/* Sheets of the same pages share one. */
static const struct form *join_forms(const struct gathering *gathering, struct directory *forms)
{
    struct buffer name = {0};
    size_t count = 0;
    for (size_t i = 0; i < gathering->count; i++) {
        if (counts(gathering, i)) {
            buffer_printf(&name, "%p", (const void *)gathering->pages[i].sheet->form);
            count += gathering->pages[i].sheet->form->count;
        }
    }
    const struct listing *known = directory_find_exactly(forms, buffer_text(&name));
    if (known != NULL) {
        buffer_free(&name);
        return known->item;
    }
    struct form_question *questions = ARENA_NEW(forms->arena, struct form_question, count);
    struct form *form = ARENA_NEW(forms->arena, struct form, 1);
    form->questions = questions;
    for (size_t i = 0; i < gathering->count; i++) {
        const struct form *own = gathering->pages[i].sheet->form;
        for (size_t j = 0; counts(gathering, i) && j < own->count; j++) {
            questions[form->count++] = own->questions[j];
        }
    }
    directory_add(forms, arena_take_text(forms->arena, buffer_take(&name)), form);
    return form;
}

static void take_fields(struct sheet *whole, const struct sheet *page)
{
    if (*whole->student == '\0' && !whole->student_doubt) {
        whole->student = page->student;
        whole->student_doubt = page->student_doubt;
    }
    if (*whole->version == '\0' && !whole->version_doubt) {
        whole->version = page->version;
        whole->version_doubt = page->version_doubt;
    }
    whole->version_doubt |= *page->version != '\0' && !text_equal(page->version, whole->version);
    whole->asks_for_student |= page->asks_for_student;
    whole->layout_doubt |= page->layout_doubt;
}

/* A file that holds one student's pages and no more may be named after them. */
static void name_after_file(const struct gathering *gathering, struct sheet *whole,
                            struct arena *arena)
{
    bool is_one_file = true;
    for (size_t i = 0; i < gathering->count; i++) {
        is_one_file &= gathering->pages[i].sheet->id.file == whole->id.file;
    }
    const char *page = strrchr(whole->stem, '#');
    if (is_one_file && page != NULL && whole->pages_in_file == gathering->count) {
        whole->stem = arena_copy(arena, whole->stem, (size_t)(page - whole->stem));
    }
}

struct sheet booklet_make(struct gathering *gathering, struct directory *forms)
{
    struct arena *arena = forms->arena;
    qsort(gathering->pages, gathering->count, sizeof *gathering->pages, compare_pages);
    struct sheet whole = *gathering->pages->sheet;
    whole.form = join_forms(gathering, forms);
    const char **marked = ARENA_NEW(arena, const char *, whole.form->count);
    bool *doubts = ARENA_NEW(arena, bool, whole.form->count);
    size_t *numbers = ARENA_NEW(arena, size_t, gathering->count);
    struct booklet *booklet = ARENA_NEW(arena, struct booklet, 1);
    *booklet = (struct booklet){ARENA_NEW(arena, const struct sheet *, gathering->count), numbers,
                                gathering->count, .is_by_order = gathering->is_by_order};
    for (size_t i = 0, place = 0; i < gathering->count; i++) {
        const struct sheet *page = booklet->pages[i] = gathering->pages[i].sheet;
        numbers[i] = gathering->pages[i].number;
        for (size_t j = 0; counts(gathering, i) && j < page->form->count; j++, place++) {
            marked[place] = page->marked[j];
            doubts[place] = page->doubts[j];
        }
        if (counts(gathering, i)) {
            take_fields(&whole, page);
        }
    }
    whole.marked = marked;
    whole.doubts = doubts;
    whole.booklet = booklet;
    name_after_file(gathering, &whole, arena);
    describe(gathering, &whole, booklet, arena);
    return whole;
}
