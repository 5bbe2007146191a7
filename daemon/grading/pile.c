#include "grading/pile.h"

#include "grading/store/folders.h"
#include "grading/store/layouts.h"
#include "lib/text.h"

#include <string.h>

/* The sheets that propose one form. */
struct party {
    size_t borne_out;
    size_t count;
    const struct sheet *best;
};

struct pile {
    const struct sheet **sheets;
    size_t count;
};

/* A scanned key is of the same form. */
static struct pile gather(struct loading *loading)
{
    struct pile pile = {0};
    for (size_t i = 0; i <= loading->entries.count; i++) {
        const struct record_entry *entry = loading->entries.items + i;
        struct sheets sheets =
            i == loading->entries.count
                ? (struct sheets){(struct sheet *)loading->exam.sheets, loading->exam.sheet_count}
            : entry->label.kind == DOCUMENT_SCANNED_KEY ? load_pages_of(loading, entry)
                                                        : (struct sheets){0};
        for (size_t j = 0; j < sheets.count; j++) {
            pile.sheets =
                arena_extend(&loading->arena, pile.sheets, pile.count, sizeof(struct sheet *));
            pile.sheets[pile.count++] = &sheets.items[j];
        }
    }
    return pile;
}

/* Nothing here goes by the order of arrival. */
static bool is_better(const struct sheet *one, const struct sheet *other)
{
    return other == NULL ||
           (one->merit != other->merit ? one->merit > other->merit
                                       : strverscmp(one->source, other->source) < 0);
}

static bool outvotes(const struct party *one, const struct party *other)
{
    if (one->borne_out != other->borne_out) {
        return one->borne_out > other->borne_out;
    }
    /* A guess misses questions more often than it makes them up. */
    return one->count != other->count
               ? one->count > other->count
               : strverscmp(one->best->proposed_form, other->best->proposed_form) > 0;
}

static const struct sheet *elect(struct pile pile, struct arena *arena)
{
    struct directory forms = {.arena = arena};
    struct party *parties = ARENA_NEW(arena, struct party, pile.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < pile.count; i++) {
        const struct sheet *sheet = pile.sheets[i];
        if (sheet->proposed_form == NULL) {
            continue;
        }
        if (directory_find_exactly(&forms, sheet->proposed_form) == NULL) {
            directory_add(&forms, sheet->proposed_form, &parties[count++]);
        }
        struct party *party = directory_find_exactly(&forms, sheet->proposed_form)->item;
        party->count++;
        party->borne_out += sheet->merit > 0;
        party->best = is_better(sheet, party->best) ? sheet : party->best;
    }
    directory_close(&forms);
    const struct party *winner = parties;
    for (size_t i = 1; i < count; i++) {
        winner = outvotes(&parties[i], winner) ? &parties[i] : winner;
    }
    return winner->best;
}

static bool may_do_better(const struct sheet *sheet, const struct sheet *best)
{
    if (sheet->proposed_form == NULL) {
        const struct record_entry *entry = sheet->origin;
        return sheet->rejection != NULL || sheet->is_guessed ||
               layouts_is_learned(entry->label.basis);
    }
    return !sheet->is_guessed || sheet->merit < best->merit ||
           !text_equal(sheet->proposed_form, best->proposed_form);
}

/* Lists the entries of the files that may do better, by their folders. */
static struct names list_wanting(struct pile pile, const struct sheet *best, int64_t id,
                                 struct directory *files)
{
    struct names folders = {0};
    const struct record_entry *last = NULL;
    for (size_t i = 0; i < pile.count; i++) {
        const struct record_entry *entry = pile.sheets[i]->origin;
        if (entry != last && entry->label.basis != id && may_do_better(pile.sheets[i], best)) {
            if (directory_find_exactly(files, entry->folder) == NULL) {
                names_add(&folders, entry->folder, files->arena);
            }
            directory_add(files, entry->folder, (void *)entry);
            last = entry;
        }
    }
    return folders;
}

bool pile_learn(struct loading *loading)
{
    struct arena *arena = &loading->arena;
    struct pile pile = loading->exam.tests == NULL ? gather(loading) : (struct pile){0};
    const struct sheet *best = elect(pile, arena);
    struct buffer layout = {0};
    if (best == NULL || !load_pages_picture(loading, best, PICTURE_OF_LAYOUT, &layout)) {
        return false;
    }
    struct directory files = {.arena = arena};
    struct names folders = list_wanting(pile, best, layouts_learned_id(bytes_in(&layout)), &files);
    bool is_new = false;
    for (size_t i = 0; i < folders.count; i++) {
        struct buffer ids = {0};
        for (const struct listing *each = directory_find(&files, folders.items[i]); each != NULL;
             each = each->next) {
            const struct record_entry *entry = each->item;
            buffer_append(&ids, &entry->label.file,
                          text_equal(each->name, folders.items[i]) ? sizeof entry->label.file : 0);
        }
        is_new |= layouts_learn(loading->ledger, folders.items[i], bytes_in(&layout),
                                (int64_t *)ids.data, ids.length / sizeof(int64_t), arena);
        buffer_free(&ids);
    }
    directory_close(&files);
    buffer_free(&layout);
    return is_new;
}
