#include "lib/office/office.h"
#include "lib/records/document.h"
#include "lib/tables/roster.h"
#include "lib/text.h"
#include "print/lettering.h"
#include "print/pdf.h"
#include "tools/output.h"
#include "tools/papers.h"
#include "tools/sheet_request.h"
#include "tools/tools.h"

#include <graderd/printing.h>
#include <stdlib.h>
#include <string.h>

static const char TOOL[] = "sheet";

enum {
    PAGE_LIMIT = 10000 /* twenty reams, and a few minutes of drawing */
};

struct pages {
    struct design *designs;
    size_t count;
};

/* What is printed from, whether the files were named on a command line or are an exam's. */
struct printing {
    const struct graderd_host *host; /* or NULL */
    struct sheet_request request;
    struct graderd_bytes key; /* these two have no data if there is none */
    struct graderd_bytes roster;
    struct question_paper papers[SHEET_PAPER_LIMIT + 1];
    size_t paper_count;
    struct arena arena;

    struct pages pages;
    struct papers_made made; /* with no copies, if they are plain sheets */
    struct graderd_bytes pdf;
};

static void warn(struct printing *printing, const char *text)
{
    if (printing->host != NULL) {
        graderd_diagnose(printing->host, GRADERD_WARNING, (struct graderd_place){0}, "%s", text);
    } else {
        output_warn(TOOL, "%s", text);
    }
}

static void warn_of_glyphs(struct printing *printing, const char *text)
{
    if (text != NULL && !lettering_has_glyphs(text)) {
        warn(printing,
             arena_format(
                 &printing->arena,
                 "no installed font has all of \"%s\", so boxes stand for some of it; install "
                 "one that does, such as fonts-noto-core or fonts-noto-cjk",
                 text));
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

static bool read_only_sheet(struct graderd_bytes file, struct arena *arena,
                            struct office_sheet *sheet, struct error *error)
{
    struct office_sheets sheets;
    if (!office_read(file.data, file.length, arena, &sheets, error)) {
        return false;
    }
    *sheet = *sheets.items;
    return sheets.count == 1 ||
           error_set(error, "it has several sheets; save the one that is meant alone");
}

/* Turns the one page into a page for each student. */
static bool apply_roster(struct printing *printing, struct error *error)
{
    struct arena *arena = &printing->arena;
    const char *path = printing->request.roster != NULL ? printing->request.roster : "the roster";
    struct roster roster;
    struct error cause;
    struct office_sheet sheet;
    if (!read_only_sheet(printing->roster, arena, &sheet, &cause) ||
        !roster_read(sheet.text, sheet.length, arena, &roster, &cause) ||
        !(roster.ambiguity == NULL || error_set(&cause, "%s", roster.ambiguity))) {
        return error_status(error, GRADERD_BAD_INPUT, "%s: %s", path, cause.message);
    }
    const char *guess = roster.table.source.guessed_encoding;
    if (*guess != '\0') {
        warn(printing,
             arena_format(arena, "%s was read as %s; if names look wrong, save it as \"CSV UTF-8\"",
                          path, guess));
    }
    for (size_t i = 0; i < roster.person_count; i++) {
        if (*roster_number_of(&roster, &roster.people[i], arena) == '\0') {
            warn(printing, arena_format(arena, "row %zu of %s has no number, and gets no page",
                                        roster.table.rows[roster.people[i].row].number, path));
        }
    }
    return identify_pages(&roster, path, &printing->pages, arena, error);
}

static const char *name_in(const char *path)
{
    return strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
}

static bool read_key(struct printing *printing, struct key *key, struct error *error)
{
    const char *path = printing->request.key;
    struct office_sheet sheet;
    struct buffer notes = {0};
    /* An exam's own has passed the checks already. */
    bool good = read_only_sheet(printing->key, &printing->arena, &sheet, error) &&
                key_read(sheet.text, sheet.length,
                         path != NULL ? document_hinted(name_in(path)).version : "",
                         &printing->arena, key, path != NULL ? &notes : NULL, error);
    for (char *rest = notes.data, *line = NULL;
         good && (line = strsep(&rest, "\n")) != NULL && *line != '\0';) {
        warn(printing, line);
    }
    buffer_free(&notes);
    return good || error_prefix(error, "%s", path != NULL ? path : "the key");
}

static bool draw(struct printing *printing, FILE *file, struct error *error)
{
    const struct sheet_request *request = &printing->request;
    bool has_key = request->design.questions == SHEET_NOT_GIVEN;
    if (!has_key && request->copies == 0 && printing->paper_count == 0) {
        return design_write_pdf(printing->pages.designs, printing->pages.count, file, error);
    }
    struct key key;
    struct papers_order order = {request,
                                 has_key ? &key : NULL,
                                 printing->pages.designs,
                                 printing->roster.data != NULL ? printing->pages.count : 0,
                                 printing->papers,
                                 printing->paper_count};
    bool good = (!has_key || read_key(printing, &key, error)) &&
                papers_write(&order, file, &printing->arena, &printing->made, error);
    if (good && printing->made.named_count < order.named_count) {
        warn(printing,
             arena_format(&printing->arena,
                          "there are fewer copies than the roster's %zu students, so none is named",
                          order.named_count));
    }
    return good;
}

/* The caller frees the PDF. */
static bool make_pdf(struct printing *printing, struct error *error)
{
    struct design *first =
        (void *)arena_copy(&printing->arena, &printing->request.design, sizeof *first);
    first->words = &printing->request.words;
    first->questions = first->questions == SHEET_NOT_GIVEN ? 1 : first->questions;
    printing->pages = (struct pages){first, 1};
    if (printing->roster.data != NULL && !apply_roster(printing, error)) {
        return false;
    }
#define WARN_OF_WORD(flag, english) warn_of_glyphs(printing, first->words->flag);
    PRINTED_WORDS(WARN_OF_WORD)
    warn_of_glyphs(printing, first->title);
    for (size_t i = 0; i < printing->pages.count; i++) {
        warn_of_glyphs(printing, printing->pages.designs[i].student_name);
    }
    char *data = NULL;
    FILE *memory = memory_check(open_memstream(&data, &printing->pdf.length));
    bool is_drawn = draw(printing, memory, error);
    if (fclose(memory) != 0) {
        memory_check(NULL);
    }
    printing->pdf.data = (const unsigned char *)data;
    return is_drawn;
}

static bool read_inputs(struct printing *printing, struct error *error)
{
    const struct sheet_request *request = &printing->request;
    struct arena *arena = &printing->arena;
    for (; printing->paper_count < request->paper_count; printing->paper_count++) {
        const char *path = request->papers[printing->paper_count];
        struct question_paper *paper = &printing->papers[printing->paper_count];
        char *stem = text_lower(arena_copy_text(arena, name_in(path)));
        text_cut_suffix(stem, ".pdf");
        text_cut_suffix(stem, ".print");
        paper->version = arena_copy_text(
            arena, document_named(arena_format(arena, "%s.print.pdf", stem)).version);
        if (!input_read(path, PLAINTEXT_SIZE_LIMIT, arena, &paper->file, error)) {
            return false;
        }
    }
    return (request->key == NULL ||
            input_read(request->key, PLAINTEXT_SIZE_LIMIT, arena, &printing->key, error)) &&
           (request->roster == NULL ||
            input_read(request->roster, PLAINTEXT_SIZE_LIMIT, arena, &printing->roster, error));
}

static bool write_layouts(struct printing *printing, struct error *error)
{
    const char *path = printing->request.layout;
    struct arena *arena = &printing->arena;
    bool good =
        printing->made.count > 0 ||
        output_write_layout(path, design_layout(printing->pages.designs, arena), arena, error);
    for (size_t i = 0; good && i < printing->made.first.count; i++) {
        struct folio_plan plan = folio_plan(&printing->made.first.folios[i], arena);
        good = plan.layout.block_count == 0 ||
               output_write_layout(i == 0 || text_equal(path, "-")
                                       ? path
                                       : arena_format(arena, "%s.%zu", path, i + 1),
                                   &plan.layout, arena, error);
    }
    return good;
}

static void take_papers(struct printing *printing)
{
    for (int version = 'A' - 1; version <= 'Z'; version++) {
        const char *name =
            version < 'A' ? "paper" : arena_format(&printing->arena, "paper-%c", version);
        struct graderd_bytes file = printing->host->file(printing->host, GRADERD_PRINTING, name);
        printing->papers[printing->paper_count] =
            (struct question_paper){version < 'A' ? "" : strchr(name, '-') + 1, file};
        printing->paper_count += file.data != NULL && printing->paper_count < SHEET_PAPER_LIMIT;
    }
}

static char *text_of(struct printing *printing, const char *name)
{
    struct graderd_bytes file = printing->host->file(printing->host, GRADERD_PRINTING, name);
    return arena_copy(&printing->arena, file.data != NULL ? (const char *)file.data : "",
                      file.length);
}

graderd_status tool_print_exam(const struct graderd_host *host)
{
    struct printing printing = {host, .key = host->file(host, GRADERD_PRINTING, "key"),
                                .roster = host->file(host, GRADERD_PRINTING, "roster")};
    struct error error;
    take_papers(&printing);
    bool good = sheet_request_read(text_of(&printing, "settings"), printing.key.data != NULL,
                                   &printing.request, &error);
    struct design *design = &printing.request.design;
    design->title = design->title != NULL ? design->title : text_of(&printing, "title");
    good = good && design_check_text("title", design->title, &error) && make_pdf(&printing, &error);
    if (good) {
        size_t copies = printing.made.count > 0 ? printing.made.count : printing.pages.count;
        size_t pages = printing.made.count > 0 ? printing.made.first.count : 1;
        const char *line =
            arena_format(&printing.arena, "print.pdf has %zu cop%s of %zu page%s.\n", copies,
                         copies == 1 ? "y" : "ies", pages, text_plural(pages));
        host->write(host, line, strlen(line));
        host->attach(host, "pdf", printing.pdf.data, printing.pdf.length);
    } else {
        graderd_diagnose(host, GRADERD_ERROR, (struct graderd_place){0}, "%s", error.message);
    }
    free((void *)printing.pdf.data);
    arena_free(&printing.arena);
    return good ? GRADERD_OK : GRADERD_BAD_INPUT;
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
    struct printing printing = {.request = request};
    bool written = read_inputs(&printing, &error) && make_pdf(&printing, &error) &&
                   output_write(request.output, printing.pdf, &error) &&
                   (request.layout == NULL || write_layouts(&printing, &error));
    free((void *)printing.pdf.data);
    arena_free(&printing.arena);
    return written ? TOOL_DONE : output_refusal(TOOL, &error);
}
