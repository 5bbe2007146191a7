#include "lib/office/office.h"
#include "lib/tables/roster.h"
#include "print/lettering.h"
#include "print/pdf.h"
#include "tools/output.h"
#include "tools/sheet_request.h"
#include "tools/tools.h"

#include <stdlib.h>

static const char TOOL[] = "sheet";

enum {
    PAGE_LIMIT = 10000 /* twenty reams, and a few minutes of drawing */
};

struct pages {
    struct design *designs;
    size_t count;
};

static void warn_of_glyphs(const char *text)
{
    if (text != NULL && !lettering_has_glyphs(text)) {
        output_warn(TOOL,
                    "no installed font has all of \"%s\", so boxes stand for some of it; install "
                    "one that does, such as fonts-noto-core or fonts-noto-cjk",
                    text);
    }
}

static bool identify_pages(const struct roster *roster, const char *path, struct pages *pages,
                           struct arena *arena, struct error *error)
{
    if (roster->count > PAGE_LIMIT) {
        return error_status(error, GRADERD_BAD_INPUT,
                            "%s has %zu students, and a PDF's limit is %d; split the roster", path,
                            roster->count, PAGE_LIMIT);
    }
    struct design *designs = ARENA_NEW(arena, struct design, roster->count);
    for (size_t i = 0; i < roster->count; i++) {
        const struct student *student = &roster->students[i];
        designs[i] = pages->designs[0];
        designs[i].student = student->number;
        designs[i].student_name = student->name;
        struct error cause;
        if (!design_check(&designs[i], &cause)) {
            return error_status(error, GRADERD_BAD_INPUT, "%s: row %zu: %s", path,
                                roster->table.rows[student->row].number, cause.message);
        }
    }
    *pages = (struct pages){designs, roster->count};
    return true;
}

/* Turns the one page into a page for each student. */
static bool apply_roster(const char *path, struct pages *pages, struct arena *arena,
                         struct error *error)
{
    struct graderd_bytes file;
    if (!input_read(path, PLAINTEXT_SIZE_LIMIT, arena, &file, error)) {
        return false;
    }
    struct roster roster;
    struct error cause;
    struct office_sheets sheets;
    if (!office_read(file.data, file.length, arena, &sheets, &cause) ||
        !(sheets.count == 1 ||
          error_set(&cause, "it has several sheets; save the class's alone")) ||
        !roster_read(sheets.items->text, sheets.items->length, arena, &roster, &cause) ||
        !(roster.ambiguity == NULL || error_set(&cause, "%s", roster.ambiguity))) {
        return error_status(error, GRADERD_BAD_INPUT, "%s: %s", path, cause.message);
    }
    const char *guess = roster.table.source.guessed_encoding;
    if (*guess != '\0') {
        output_warn(TOOL, "%s was read as %s; if names look wrong, save it as \"CSV UTF-8\"", path,
                    guess);
    }
    for (size_t i = 0; i < roster.person_count; i++) {
        if (*roster_number_of(&roster, &roster.people[i], arena) == '\0') {
            output_warn(TOOL, "row %zu of %s has no number, and gets no page",
                        roster.table.rows[roster.people[i].row].number, path);
        }
    }
    return identify_pages(&roster, path, pages, arena, error);
}

static bool write_pdf(const char *path, struct pages pages, struct error *error)
{
    char *data = NULL;
    size_t length = 0;
    FILE *memory = memory_check(open_memstream(&data, &length));
    bool drawn = design_write_pdf(pages.designs, pages.count, memory, error);
    if (fclose(memory) != 0) {
        memory_check(NULL);
    }
    struct graderd_bytes contents = {.data = (const unsigned char *)data, .length = length};
    bool written = drawn && output_write(path, contents, error);
    free(data);
    return written;
}

static bool write_sheets(struct sheet_request *request, struct arena *arena, struct error *error)
{
    struct pages pages = {&request->design, 1};
    if (request->roster != NULL && !apply_roster(request->roster, &pages, arena, error)) {
        return false;
    }
    warn_of_glyphs(request->design.title);
    for (size_t i = 0; i < pages.count; i++) {
        warn_of_glyphs(pages.designs[i].student_name);
    }
    return write_pdf(request->output, pages, error) &&
           (request->layout == NULL ||
            output_write_layout(request->layout, design_layout(pages.designs, arena), arena,
                                error));
}

int tool_sheet(int argc, char **argv)
{
    struct sheet_request request;
    struct error error;
    if (!sheet_request_parse(argc, argv, &request, &error)) {
        return output_misuse(TOOL, &error);
    }
    if (request.wants_help) {
        fputs(SHEET_HELP, stdout);
        return TOOL_DONE;
    }
    struct arena arena = {0};
    bool written = write_sheets(&request, &arena, &error);
    arena_free(&arena);
    return written ? TOOL_DONE : output_refusal(TOOL, &error);
}
