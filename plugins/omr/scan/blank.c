#include "scan/blank.h"

#include "locate/imprint.h"

enum {
    PAGES_TRIED = 4 /* a form may come after a cover and its back */
};

struct layout *blank_layout_of(const struct sheet *sheet, struct arena *arena)
{
    const struct placement *placement = &sheet->location.placement;
    struct layout *layout = ARENA_NEW(arena, struct layout, 1);
    *layout = *placement->layout;
    layout->name = LEARNED_LAYOUT;
    layout->warrant = sheet->location.is_unproven ? WARRANT_NONE : WARRANT_PRINT;
    layout->imprint = imprint_take(&sheet->page.image, placement, arena);
    return layout;
}

bool blank_learn(struct graderd_bytes file, struct point down, struct arena *arena,
                 struct sheet *sheet, struct error *error)
{
    struct document *document = document_open(file, error);
    if (document == NULL) {
        return false;
    }
    error_status(error, GRADERD_BAD_INPUT, "the picture of the form is an empty page");
    enum sheet_outcome outcome = SHEET_EMPTY;
    for (size_t index = 0; index < document_page_count(document) && index < PAGES_TRIED &&
                           (outcome == SHEET_EMPTY || outcome == SHEET_REJECTED);
         index++) {
        arena_free(arena);
        outcome =
            sheet_find(document, index, WHOLE_PAGE,
                       &(struct expectation){.down = down, .is_blank = true}, arena, sheet, error);
    }
    document_close(document);
    if (outcome == SHEET_FOUND && sheet->location.is_guessed) {
        sheet->location.placement.layout = blank_layout_of(sheet, arena);
    }
    return outcome == SHEET_FOUND;
}

static const char *const *keep_texts(const char *const *texts, size_t count, struct arena *arena)
{
    const char **copies = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; texts != NULL && i < count; i++) {
        copies[i] = arena_format(arena, "%s", texts[i]);
    }
    return texts != NULL ? copies : NULL;
}

const struct layout *blank_keep(const struct layout *layout, struct arena *arena)
{
    struct layout *copy = ARENA_NEW(arena, struct layout, 1);
    struct block *blocks = ARENA_NEW(arena, struct block, layout->block_count);
    *copy = *layout;
    copy->name = arena_format(arena, "%s", layout->name);
    copy->blocks = blocks;
    for (size_t i = 0; i < layout->block_count; i++) {
        blocks[i] = layout->blocks[i];
        blocks[i].names = keep_texts(blocks[i].names, blocks[i].group_count, arena);
        blocks[i].labels = keep_texts(blocks[i].labels, blocks[i].option_count, arena);
        if (blocks[i].ranks != NULL) {
            blocks[i].ranks =
                (void *)arena_copy(arena, blocks[i].ranks, blocks[i].group_count * sizeof(size_t));
        }
    }
    if (layout->imprint != NULL) {
        struct imprint *imprint = ARENA_NEW(arena, struct imprint, 1);
        *imprint = *layout->imprint;
        copy->imprint = imprint;
    }
    return copy;
}
