/* Layouts and templates. What is accepted is fit to locate, and stays so when written back. */
#include "fuzz.h"
#include "layout/file.h"

#include <string.h>

static void check_block(const struct block *block, enum anchor anchor)
{
    REQUIRE(block->group_count > 0 && block->option_count > 0);
    REQUIRE(block->option_count <= LAYOUT_OPTION_LIMIT);
    REQUIRE(block->labels[block->option_count - 1][0] != '\0' || anchor != ANCHOR_NONE);
    REQUIRE(block->role == ROLE_UNUSED || block->names[block->group_count - 1][0] != '\0');
    REQUIRE(isnormal(point_length(block->option_step)) &&
            isnormal(point_length(block->group_step)));
    REQUIRE(block->size.x > 0 && block->size.y > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct error error = {0};
    const struct layout *layout = layout_parse((struct graderd_bytes){data, size}, &arena, &error);
    if (layout == NULL) {
        REQUIRE(error.status == GRADERD_BAD_OPTIONS && error.message[0] != '\0');
    } else {
        REQUIRE(layout_box_count(layout) <= LAYOUT_BOX_LIMIT);
        REQUIRE((layout->marker_file != NULL) == (layout->anchor == ANCHOR_MARKERS));
        for (size_t i = 0; i < layout->block_count; i++) {
            check_block(&layout->blocks[i], layout->anchor);
        }
        const char *text = layout_format(layout, &arena);
        const struct layout *again = layout_parse(
            (struct graderd_bytes){(const uint8_t *)text, strlen(text)}, &arena, &error);
        REQUIRE(again != NULL && strcmp(layout_format(again, &arena), text) == 0);
    }
    arena_free(&arena);
    return 0;
}
