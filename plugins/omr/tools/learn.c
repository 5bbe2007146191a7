#include "layout/check.h"
#include "layout/labels.h"
#include "scan/blank.h"
#include "tools/learn_picture.h"
#include "tools/output.h"
#include "tools/tools.h"

#include <stdio.h>
#include <string.h>

static const char TOOL[] = "learn";

enum {
    BLANK_LIMIT = 500 << 20, /* bytes; an A3 page at 600 dpi in plain colour has 210 million */
    MOST_VERSIONS = 8 /* boxes in a lone row that is hinted at: as many as our own sheet has */
};

/* Finding a form takes over an arena, so each finding has its own. */
struct arenas {
    struct arena common;
    struct arena found;
    struct arena unturned;
};

static const char *hint_for(const struct draft_block *entry, struct arena *arena)
{
    const struct block *block = &entry->block;
    if (block->role != ROLE_UNUSED) {
        return "";
    }
    if (block->group_count == 1 && block->option_count <= MOST_VERSIONS) {
        return arena_format(arena, "; if it is the version, add --version %zu", entry->number);
    }
    if (block_rows(block) == DIGIT_COUNT || block_columns(block) == DIGIT_COUNT) {
        return arena_format(arena, "; if it is the student number, add --student %zu",
                            entry->number);
    }
    return "";
}

static void print_table(FILE *out, const struct draft *draft, struct arena *arena)
{
    size_t highest = 0;
    for (size_t i = 0; i < draft->count; i++) {
        highest = draft->blocks[i].number > highest ? draft->blocks[i].number : highest;
    }
    fputs("block  rows  columns  meaning\n", out);
    for (size_t number = 1; number <= highest; number++) {
        for (size_t i = 0; i < draft->count; i++) {
            const struct block *block = &draft->blocks[i].block;
            if (draft->blocks[i].number == number) {
                fprintf(out, "%5zu  %4zu  %7zu  %s%s\n", number, block_rows(block),
                        block_columns(block), draft_meaning(block, arena),
                        hint_for(&draft->blocks[i], arena));
            }
        }
    }
}

static bool find_draft(const struct learn_request *request, struct arenas *arenas,
                       struct sheet *sheet, struct draft *draft, struct error *error)
{
    struct graderd_bytes file;
    if (!input_read(request->blank, BLANK_LIMIT, &arenas->common, &file, error)) {
        return false;
    }
    if (!blank_learn(file, request->down, &arenas->found, sheet, error)) {
        return error_prefix(error, "%s", request->blank);
    }
    struct sheet unturned;
    struct error cause;
    bool has_unturned =
        point_length(request->down) > 0 &&
        blank_learn(file, (struct point){0, 0}, &arenas->unturned, &unturned, &cause);
    *draft = draft_start(&sheet->location.placement,
                         has_unturned ? &unturned.location.placement : NULL, &arenas->common);
    return true;
}

static bool write_layout(const char *path, const struct draft *draft, struct arena *arena,
                         struct error *error)
{
    const struct layout *layout = draft_layout(draft, arena);
    struct error cause;
    if (!layout_check(layout, &cause)) {
        return error_status(error, GRADERD_BAD_INPUT,
                            "what was found makes no layout (%s); try a cleaner scan",
                            cause.message);
    }
    return output_write_layout(path, layout, arena, error);
}

static void tell(const struct learn_request *request, const struct sheet *sheet,
                 const struct draft *draft, struct arena *arena)
{
    bool output_is_taken = strcmp(request->output, "-") == 0 ||
                           (request->picture != NULL && strcmp(request->picture, "-") == 0);
    FILE *out = output_is_taken ? stderr : stdout;
    print_table(out, draft, arena);
    if (!output_is_taken) {
        fprintf(out, "Wrote %s. Check it against the form in %s.\n", request->output,
                request->picture);
    }
    if (sheet->location.is_unproven) {
        output_warn(
            TOOL,
            "no printed numbers bear this layout out; check it against the form before you use it");
    }
    if (sheet->location.either_way_up && point_length(request->down) == 0) {
        output_warn(TOOL, "little tells which way is up; if the picture isn't upright, add --turn");
    }
}

static int learn(int argc, char **argv, struct arenas *arenas)
{
    struct arena *arena = &arenas->common;
    struct learn_request request;
    struct error error;
    if (!learn_request_parse(argc, argv, arena, &request, &error)) {
        return output_misuse(TOOL, &error);
    }
    if (request.wants_help) {
        fputs(LEARN_HELP, stdout);
        return TOOL_DONE;
    }
    struct sheet sheet = {0};
    struct draft draft = {0};
    if (!find_draft(&request, arenas, &sheet, &draft, &error)) {
        return output_refusal(TOOL, &error);
    }
    if (!draft_correct(&draft, &request, arena, &error)) {
        return output_misuse(TOOL, &error);
    }
    if ((request.picture != NULL &&
         !learn_picture_write(request.picture, &sheet.page.image, &draft, arena, &error)) ||
        !write_layout(request.output, &draft, arena, &error)) {
        return output_refusal(TOOL, &error);
    }
    tell(&request, &sheet, &draft, arena);
    return TOOL_DONE;
}

int tool_learn(int argc, char **argv)
{
    struct arenas arenas = {0};
    int status = learn(argc, argv, &arenas);
    arena_free(&arenas.common);
    arena_free(&arenas.found);
    arena_free(&arenas.unturned);
    return status;
}
