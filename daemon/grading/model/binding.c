#include "grading/model/binding.h"

#include "grading/model/decisions.h"
#include "lib/text.h"

struct binder {
    const struct exam *exam;
    struct arena *arena;
    struct submissions pages;
    const struct side *sides;
    struct gathering *
        *homes; /* per page; or NULL. An ignored page may have one, and not be in it. */
};

static void add(struct binder *binder, struct gathering *home, size_t page, size_t number)
{
    home->side = home->count == 0 ? binder->sides[page] : home->side;
    home->pages = arena_extend(binder->arena, home->pages, home->count, sizeof *home->pages);
    home->pages[home->count++] = (struct bound_page){&binder->exam->sheets[page], number};
    binder->homes[page] = home;
}

/* The page that one is attached to; or SIZE_MAX. Nothing hangs on what is itself attached. */
static size_t target_of(const struct binder *binder, size_t page)
{
    const struct decision *attachment = binder->pages.attachments[page];
    size_t count = 0;
    const struct sheet *const *found =
        attachment != NULL ? submissions_find(&binder->pages, attachment->target, &count) : NULL;
    size_t target = count > 0 ? (size_t)(*found - binder->exam->sheets) : SIZE_MAX;
    return count > 0 && (*found)->rejection == NULL && binder->pages.attachments[target] == NULL
               ? target
               : SIZE_MAX;
}

static bool is_free(const struct binder *binder, size_t page)
{
    return !binder->pages.is_ignored[page] && target_of(binder, page) == SIZE_MAX;
}

static void gather_copies(struct binder *binder)
{
    struct directory copies = {.arena = binder->arena};
    for (size_t i = 0; i < binder->exam->sheet_count; i++) {
        const struct sheet *sheet = &binder->exam->sheets[i];
        struct side side = binder->sides[i];
        if (side.copy == NULL) {
            continue;
        }
        const char *name =
            arena_format(binder->arena, "%zu %s/%s", side.count, sheet->title, side.copy);
        if (directory_find_exactly(&copies, name) == NULL) {
            directory_add(&copies, name, ARENA_NEW(binder->arena, struct gathering, 1));
        }
        struct gathering *home = binder->homes[i] = directory_find_exactly(&copies, name)->item;
        for (size_t j = 0; is_free(binder, i) && *sheet->student != '\0' && j < home->count; j++) {
            const struct sheet *other = home->pages[j].sheet;
            home->is_shared |= *other->student != '\0' && !other->student_doubt &&
                               !sheet->student_doubt && !text_equal(other->student, sheet->student);
        }
        if (is_free(binder, i)) {
            add(binder, home, i, side.number);
        }
    }
    directory_close(&copies);
}

/* Whether the pages are whole papers, each from its last page to its first. */
static bool is_reversed(const struct binder *binder, const size_t *pages, size_t count)
{
    size_t due = 0;
    for (size_t i = 0; i < count; i++, due--) {
        due = due > 0 ? due : binder->sides[pages[i]].count;
        if (binder->sides[pages[i]].number != due) {
            return false;
        }
    }
    return due == 0;
}

static bool is_whole(const struct gathering *run)
{
    return run->count == run->side.count;
}

/* Papers between one that lacks its start and one that lacks its end may each be two students'. */
static void doubt_steps(struct gathering *runs, size_t count)
{
    size_t last = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        bool lacks_end = runs[i].pages[runs[i].count - 1].number < runs[i].side.count;
        for (size_t j = last + 1; last != SIZE_MAX && lacks_end && j < i; j++) {
            runs[j].is_out_of_step = true;
        }
        last = runs[i].side.number > 1 ? i : is_whole(&runs[i]) ? last : SIZE_MAX;
    }
}

/* The pages are those of one file that go by their order. */
static void gather_runs(struct binder *binder, const size_t *pages, size_t count)
{
    bool goes_back = is_reversed(binder, pages, count);
    struct gathering *runs = ARENA_NEW(binder->arena, struct gathering, count);
    size_t run_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t page = pages[goes_back ? count - 1 - i : i];
        struct side side = binder->sides[page];
        const struct gathering *last = run_count > 0 ? &runs[run_count - 1] : NULL;
        run_count += last == NULL || side.number <= last->pages[last->count - 1].number ||
                     side.count != last->side.count ||
                     !text_equal(side.copy != NULL ? side.copy : "",
                                 last->side.copy != NULL ? last->side.copy : "");
        add(binder, &runs[run_count - 1], page, side.number);
        runs[run_count - 1].is_by_order = true;
    }
    doubt_steps(runs, run_count);
}

static void gather_by_order(struct binder *binder)
{
    const struct sheet *sheets = binder->exam->sheets;
    size_t *pages = ARENA_NEW(binder->arena, size_t, binder->exam->sheet_count);
    size_t count = 0;
    for (size_t i = 0; i < binder->exam->sheet_count; i++) {
        pages[count] = i;
        count += binder->sides[i].count > 0 && is_free(binder, i) &&
                 (binder->homes[i] == NULL || binder->homes[i]->is_shared);
        if (count > 0 &&
            (i + 1 == binder->exam->sheet_count || sheets[i + 1].id.file != sheets[i].id.file)) {
            gather_runs(binder, pages, count);
            count = 0;
        }
    }
}

static struct gathering *home_of(struct binder *binder, size_t page)
{
    if (binder->homes[page] == NULL && !binder->pages.is_ignored[page]) {
        add(binder, ARENA_NEW(binder->arena, struct gathering, 1), page, 1);
    }
    struct gathering *home = binder->homes[page];
    return home != NULL && home->count > 0 && !home->is_shared ? home : NULL;
}

/* With `pages` in exam.ini, what follows a front and has no boxes is its back. */
static void gather_backs(struct binder *binder)
{
    const struct sheet *sheets = binder->exam->sheets;
    int64_t length = (int64_t)binder->exam->settings.pages;
    size_t front = SIZE_MAX;
    for (size_t i = 0; length > 1 && i < binder->exam->sheet_count; i++) {
        if (sheets[i].rejection == NULL && sheets[i].id.part % length == 1) {
            front = i;
        } else if (sheets[i].rejection != NULL && front != SIZE_MAX && is_free(binder, i) &&
                   is_free(binder, front) && sheets[i].id.file == sheets[front].id.file &&
                   sheets[i].id.part < sheets[front].id.part + length &&
                   home_of(binder, front) != NULL) {
            add(binder, binder->homes[front], i, 0);
            binder->homes[front]->is_by_order = true;
        }
    }
}

static void gather_attached(struct binder *binder)
{
    for (size_t i = 0; i < binder->exam->sheet_count; i++) {
        size_t target = binder->pages.is_ignored[i] ? SIZE_MAX : target_of(binder, i);
        struct gathering *home = target != SIZE_MAX ? home_of(binder, target) : NULL;
        struct side side = binder->sides[i];
        if (home != NULL) {
            add(binder, home, i, side.count == home->side.count ? side.number : 0);
        } else if (target != SIZE_MAX && side.count > 0) {
            add(binder, ARENA_NEW(binder->arena, struct gathering, 1), i, side.number);
        }
    }
}

static bool attaches(const struct exam *exam)
{
    bool does = exam->settings.pages > 1;
    for (size_t i = 0; i < exam->decision_count; i++) {
        does |= exam->decisions[i].kind == DECIDE_ATTACH;
    }
    return does;
}

const struct exam *binding_of(const struct exam *exam, struct arena *arena)
{
    const struct side *sides = exam->tests == NULL ? sides_of(exam, arena) : NULL;
    if (sides == NULL && !attaches(exam)) {
        return exam;
    }
    struct binder binder = {exam, arena, decisions_apply_all(exam, arena),
                            sides != NULL ? sides
                                          : ARENA_NEW(arena, struct side, exam->sheet_count),
                            ARENA_NEW(arena, struct gathering *, exam->sheet_count)};
    gather_copies(&binder);
    gather_by_order(&binder);
    gather_backs(&binder);
    gather_attached(&binder);

    struct directory forms = {.arena = arena};
    struct sheet *sheets = ARENA_NEW(arena, struct sheet, exam->sheet_count);
    struct exam *bound = (void *)arena_copy(arena, exam, sizeof *exam);
    bound->sheets = sheets;
    bound->sheet_count = 0;
    for (size_t i = 0; i < exam->sheet_count; i++) {
        struct gathering *home = binder.pages.is_ignored[i] ? NULL : binder.homes[i];
        if (home == NULL) {
            sheets[bound->sheet_count++] = exam->sheets[i];
        } else if (!home->is_bound) {
            sheets[bound->sheet_count++] = booklet_make(home, &forms);
            home->is_bound = true;
        }
    }
    directory_close(&forms);
    directory_close(&binder.pages.rulings);
    return bound;
}
