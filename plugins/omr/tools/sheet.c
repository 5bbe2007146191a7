#include "layout/file.h"
#include "print/draw.h"
#include "print/pdf.h"
#include "tools/output.h"
#include "tools/sheet_request.h"
#include "tools/tools.h"

#include <stdlib.h>
#include <string.h>

static const char TOOL[] = "sheet";

struct pages {
    struct design *designs;
    size_t count;
};

static void warn_of_glyphs(const char *text)
{
    if (text != NULL && !design_can_draw(text)) {
        output_warn(TOOL,
                    "no installed font has all of \"%s\", so boxes stand for some of it; install "
                    "one that does, such as fonts-noto-core or fonts-noto-cjk",
                    text);
    }
}

static bool write_pdf(const char *path, struct pages pages, struct problem *problem)
{
    char *data = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&data, &length);
    if (memory == NULL) {
        abort(); /* out of memory, as in an arena */
    }
    bool drawn = design_write_pdf(pages.designs, pages.count, memory, problem);
    if (fclose(memory) != 0) {
        abort();
    }
    struct graderd_bytes contents = {.data = (const unsigned char *)data, .length = length};
    bool written = drawn && output_write(path, contents, problem);
    free(data);
    return written;
}

static bool write_layout(const char *path, const struct design *design, struct arena *arena,
                         struct problem *problem)
{
    const char *text = layout_format(design_layout(design, arena), arena);
    struct graderd_bytes contents = {.data = (const unsigned char *)text, .length = strlen(text)};
    return output_write(path, contents, problem);
}

static bool write_sheets(struct sheet_request *request, struct arena *arena,
                         struct problem *problem)
{
    struct pages pages = {&request->design, 1};
    warn_of_glyphs(request->design.title);
    return write_pdf(request->output, pages, problem) &&
           (request->layout == NULL ||
            write_layout(request->layout, pages.designs, arena, problem));
}

int tool_sheet(int argc, char **argv)
{
    struct sheet_request request;
    struct problem problem;
    if (!sheet_request_parse(argc, argv, &request, &problem)) {
        return output_misuse(TOOL, &problem);
    }
    if (request.wants_help) {
        fputs(SHEET_HELP, stdout);
        return TOOL_DONE;
    }
    struct arena arena = {0};
    bool written = write_sheets(&request, &arena, &problem);
    arena_free(&arena);
    return written ? TOOL_DONE : output_refusal(TOOL, &problem);
}
