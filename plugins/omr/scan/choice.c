#include "scan/choice.h"

#include "report/proposal.h"
#include "scan/blank.h"

#include <stdlib.h>
#include <string.h>

struct page_part {
    struct document *document;
    size_t index;
    struct area part;
};

struct finding {
    struct arena arena;
    enum sheet_outcome outcome;
    struct sheet sheet;
    struct error error;
};

static struct finding find(struct page_part where, const struct layout *layout)
{
    struct finding found = {0};
    found.outcome =
        sheet_find(where.document, where.index, where.part, &(struct expectation){.layout = layout},
                   &found.arena, &found.sheet, &found.error);
    found.sheet.location.is_unproven |=
        layout != NULL && layout->warrant == WARRANT_NONE && found.sheet.location.title == NULL;
    return found;
}

static bool is_plain(const struct finding *found)
{
    const struct location *location = &found->sheet.location;
    return found->outcome == SHEET_FOUND && !location->is_irregular && !location->either_way_up;
}

static bool is_sound(const struct finding *found)
{
    return is_plain(found) && !found->sheet.location.is_unproven;
}

static size_t count_read_boxes(const struct layout *layout)
{
    return layout_box_count(layout) - layout_count_boxes(layout, ROLE_UNUSED);
}

static struct finding keep_one(bool is_first, struct finding first, struct finding second)
{
    arena_free(is_first ? &second.arena : &first.arena);
    return is_first ? first : second;
}

static const char *first_question(const struct layout *layout)
{
    const struct block *block = layout->blocks;
    while (block->role != ROLE_QUESTIONS && block + 1 < layout->blocks + layout->block_count) {
        block++;
    }
    return block->names != NULL ? block->names[0] : "";
}

/* Its printed numbers start where the blank's end. */
static bool is_other_side(const struct layout *own, const struct layout *blank)
{
    size_t count = 0;
    for (size_t i = 0; i < blank->block_count; i++) {
        count += blank->blocks[i].role == ROLE_QUESTIONS ? blank->blocks[i].group_count : 0;
    }
    const char *first = first_question(own);
    return first[0] == 'q' && strtoul(first + 1, NULL, 10) == count + 1;
}

/* Where the blank's fit isn't borne out, the sheet's own print may do better. */
static struct finding find_by_blank(struct page_part where, const struct layout *blank)
{
    struct finding fitted = find(where, blank);
    if (is_sound(&fitted) || fitted.outcome == SHEET_EMPTY || fitted.outcome == SHEET_FAILED) {
        return fitted;
    }
    struct finding own = find(where, NULL);
    bool is_better = is_sound(&own) && own.sheet.location.is_guessed &&
                     (blank->warrant == WARRANT_NONE ||
                      is_other_side(own.sheet.location.placement.layout, blank) ||
                      layout_count_boxes(own.sheet.location.placement.layout, ROLE_QUESTIONS) ==
                          layout_count_boxes(blank, ROLE_QUESTIONS));
    return keep_one(is_better || own.sheet.is_back, own, fitted);
}

static bool falls_short(struct finding *own, const struct layout *proposed)
{
    const struct layout *guess = own->sheet.proposal;
    if (guess == NULL) {
        return own->outcome == SHEET_REJECTED ||
               (own->outcome == SHEET_FOUND && own->sheet.location.is_guessed);
    }
    return proposal_merit(guess) < proposal_merit(proposed) ||
           strcmp(proposal_form(guess, &own->arena), proposal_form(proposed, &own->arena)) != 0;
}

/* `proposed` may be NULL. */
static struct finding find_by_guess(struct page_part where, const struct layout *proposed)
{
    struct finding own = find(where, NULL);
    if (is_plain(&own) && own.sheet.location.is_guessed) {
        struct layout *layout = blank_layout_of(&own.sheet, &own.arena);
        layout->is_proposal = true;
        own.sheet.proposal = layout;
    }
    if (proposed == NULL || !falls_short(&own, proposed)) {
        return own;
    }
    struct finding fitted = find(where, proposed);
    bool is_better = is_sound(&own) ? is_sound(&fitted) && count_read_boxes(proposed) >
                                                               count_read_boxes(own.sheet.proposal)
                                    : fitted.outcome == SHEET_FOUND;
    if (is_better && own.sheet.proposal != NULL) {
        fitted.sheet.proposal = blank_keep(own.sheet.proposal, &fitted.arena);
    }
    return keep_one(is_better, fitted, own);
}

enum sheet_outcome choice_find(struct document *document, size_t index, struct area part,
                               const struct expectation *expected, struct arena *arena,
                               struct sheet *sheet, struct error *error)
{
    const struct layout *layout = expected->layout;
    struct page_part where = {document, index, part};
    struct finding found = layout == NULL || layout->is_proposal ? find_by_guess(where, layout)
                           : layout->warrant != WARRANT_PERSON   ? find_by_blank(where, layout)
                                                                 : find(where, layout);
    arena_adopt(arena, &found.arena);
    *sheet = found.sheet;
    *error = found.error;
    return found.outcome;
}
