/*
 * Each line is a sheet: "GUESS FORM STUDENT MARKS". By itself it is taken for GUESS, where "-" is
 * rejected, and "slip" is unsure, numbers the questions from 2 and proposes that. A layout is the
 * name of a form, and reads the sheets that are of that form. A lower-case mark is doubtful.
 */
#include "fixture.h"

#include <graderd/sheets.h>

#include <ctype.h>
#include <stdbool.h>

enum {
    OPTIONS = 4,
    PITCH = 30 /* pixels */
};

static void report_marks(const struct graderd_host *host, const char *marks, int first)
{
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    for (int row = 0; marks[row] != '\0'; row++) {
        char id[24];
        snprintf(id, sizeof id, "q%d", first + row);
        char marked[] = {(char)toupper(marks[row]), '\0'};
        int32_t boxes[OPTIONS][4];
        for (int i = 0; i < OPTIONS; i++) {
            /* No two readings put a box at quite the same pixel. */
            memcpy(boxes[i], (int32_t[]){i * PITCH - first, row * PITCH, 20, 20}, sizeof boxes[i]);
        }
        sheets->question(host, &(struct graderd_question){sizeof(struct graderd_question), id,
                                                          marked, marked[0] != marks[row], OPTIONS,
                                                          .boxes = (int32_t *)boxes});
    }
}

static void read_sheet(const struct graderd_host *host, const char *line, size_t page)
{
    const struct graderd_sheets *sheets = host->extension(host, GRADERD_SHEETS);
    struct graderd_bytes layout = host->file(host, "layout", NULL);
    char guess[32] = "-";
    char form[32] = "";
    char student[32];
    char marks[32];
    sscanf(line, "%31s %31s %31s %31s", guess, form, student, marks);
    bool is_learned = strcmp(guess, form) != 0 && layout.data != NULL &&
                      layout.length == strlen(form) &&
                      memcmp(layout.data, form, layout.length) == 0;
    bool has_guess = strcmp(guess, "-") != 0;
    bool slips = strcmp(guess, "slip") == 0;
    if (!is_learned && !has_guess) {
        sheets->reject(host, page, "no form was found");
        return;
    }
    char suffix[32];
    snprintf(suffix, sizeof suffix, "%zu.layout", page);
    host->attach(host, suffix, guess, strlen(guess));
    const struct graderd_proposal proposal = {sizeof proposal, suffix, guess, !slips};
    const struct graderd_field fields[] = {
        {sizeof *fields, "student", .value = student},
        {sizeof *fields, "layout", "", .doubt = slips && !is_learned},
        {0},
    };
    sheets->sheet(host, &(struct graderd_sheet){sizeof(struct graderd_sheet), page, fields,
                                                is_learned ? "learned" : "guessed",
                                                .proposal = has_guess ? &proposal : NULL});
    report_marks(host, marks, slips && !is_learned ? 2 : 1);
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    char text[1024];
    snprintf(text, sizeof text, "%.*s", (int)job->input.length, (const char *)job->input.data);
    size_t page = 0;
    for (char *rest = text; rest != NULL && *rest != '\0';) {
        read_sheet(host, strsep(&rest, "\n"), ++page);
    }
    return GRADERD_OK;
}

static const struct graderd_option options[] = {
    {sizeof *options, "layout", GRADERD_OPTION_FILE, NULL, "The form to read"},
    {0},
};
static const struct graderd_extension reporter = {sizeof reporter, GRADERD_SHEETS};
static const void *const extensions[] = {&reporter, NULL};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("guesser"), .solve = solve,
                                                 .options = options, .extensions = extensions};
