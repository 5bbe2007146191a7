#include "tools/sheet_request.h"

#include "lib/tables/header.h"
#include "tools/output.h"

#include <getopt.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

const char SHEET_HELP[] =
    "Usage: graderd omr sheet --questions COUNT -o FILE [OPTION]...\n"
    "   or: graderd omr sheet --key FILE -o FILE [OPTION]...\n"
    "Writes an answer sheet as a PDF. Its scans are read with no further set-up.\n"
    "\n"
    "  --questions COUNT   1 to 150\n"
    "  --key FILE          or a key, for its bubbles, numbers and frames on any number of pages\n"
    "  -o, --output FILE   the PDF to write\n"
    "  --options COUNT     bubbles a question, 2 to 10 (5)\n"
    "  --title TEXT        the heading (\"Answer sheet\")\n"
    "  --paper SIZE        a4 or letter (a4)\n"
    "  --digits COUNT      of the student number, up to 12; 0 for none (8)\n"
    "  --versions COUNT    of the test, up to 8; 1 for no choice (4)\n"
    "  --roster FILE       a page for each student in this CSV file, already identified\n"
    "  --copies COUNT      numbered copies; with a roster of no more, the first are named\n"
    "  --exam FILE         your question paper, to stamp and put behind a cover. For versions, "
    "one\n"
    "                      for each, named such as final-A.pdf\n"
    "  --sides COUNT       2 starts each copy on a new leaf, and 1 adds no empty page (2)\n"
    "  --word-name TEXT    in place of \"Name\"; likewise --word-date, -class, -student, "
    "-version,\n"
    "                      -page, -copy, -fill and -erase\n"
    "  --layout FILE       also write where the bubbles are, as JSON; FILE.2 is page 2's\n";

#define WORD_OPTION(flag, english)                                                                 \
    {"word-" #flag, required_argument, NULL, FIRST_WORD + (int)offsetof(struct words, flag)},

enum {
    FIRST_WORD = 256,
    COPY_LIMIT = 10000
};

static const struct option OPTIONS[] = {
    {"questions", required_argument, NULL, 'q'},
    {"output", required_argument, NULL, 'o'},
    {"options", required_argument, NULL, 'c'},
    {"title", required_argument, NULL, 't'},
    {"paper", required_argument, NULL, 'p'},
    {"digits", required_argument, NULL, 'd'},
    {"versions", required_argument, NULL, 'v'},
    {"roster", required_argument, NULL, 'r'},
    {"layout", required_argument, NULL, 'l'},
    {"key", required_argument, NULL, 'k'},
    {"exam", required_argument, NULL, 'e'},
    {"copies", required_argument, NULL, 'n'},
    {"sides", required_argument, NULL, 's'},
    {"help", no_argument, NULL, 'h'},
    PRINTED_WORDS(WORD_OPTION){0},
};

static bool take_count(const char *option, const char *text, int *count, struct error *error)
{
    char *end = NULL;
    long value = strtol(text, &end, 10);
    if (end == text || *end != '\0' || value < 0 || value > INT_MAX) {
        return error_status(error, GRADERD_BAD_OPTIONS, "%s takes a count, not \"%s\"", option,
                            text);
    }
    *count = (int)value;
    return true;
}

static bool take_paper(const char *text, enum paper *paper, struct error *error)
{
    *paper = strcasecmp(text, "letter") == 0 ? PAPER_LETTER : PAPER_A4;
    return *paper == PAPER_LETTER || strcasecmp(text, "a4") == 0 ||
           error_status(error, GRADERD_BAD_OPTIONS, "--paper is a4 or letter, not \"%s\"", text);
}

/* `word` is the last one that getopt has finished with. */
static bool take_option(int option, const char *value, const char *word,
                        struct sheet_request *request, struct error *error)
{
    struct design *design = &request->design;
    if (option >= FIRST_WORD) {
        memcpy((char *)&request->words + option - FIRST_WORD, (const void *)&value, sizeof value);
        return design_check_text("word", value, error);
    }
    switch (option) {
    case 'k':
        request->key = value;
        return true;
    case 'e':
        request->papers[request->paper_count++ % SHEET_PAPER_LIMIT] = value;
        return request->paper_count <= SHEET_PAPER_LIMIT ||
               error_status(error, GRADERD_BAD_OPTIONS, "there can be %d question papers",
                            SHEET_PAPER_LIMIT);
    case 'n':
        return take_count("--copies", value, &request->copies, error) &&
               ((request->copies > 0 && request->copies <= COPY_LIMIT) ||
                error_status(error, GRADERD_BAD_OPTIONS, "--copies is 1 to %d, not %s", COPY_LIMIT,
                             value));
    case 's':
        return take_count("--sides", value, &request->sides, error) &&
               (request->sides == 1 || request->sides == 2 ||
                error_status(error, GRADERD_BAD_OPTIONS, "--sides is 1 or 2, not %s", value));
    case 'q':
        return take_count("--questions", value, &design->questions, error);
    case 'c':
        return take_count("--options", value, &design->options, error);
    case 'd':
        return take_count("--digits", value, &design->digits, error);
    case 'v':
        return take_count("--versions", value, &design->versions, error);
    case 'p':
        return take_paper(value, &design->paper, error);
    case 't':
        design->title = value;
        return true;
    case 'o':
        request->output = value;
        return true;
    case 'r':
        request->roster = value;
        return true;
    case 'l':
        request->layout = value;
        return true;
    case 'h':
        request->wants_help = true;
        return true;
    default:
        return input_refuse_option(option, word, error);
    }
}

static bool check_design(const struct sheet_request *request, bool has_key, struct error *error)
{
    struct design design = request->design;
    design.questions = has_key ? 1 : design.questions;
    return design_check(&design, error);
}

static struct sheet_request usual_request(void)
{
    return (struct sheet_request){
        .design = design_usual(PAPER_A4, SHEET_NOT_GIVEN), .sides = 2, .words = ENGLISH_WORDS};
}

static bool check_request(const struct sheet_request *request, struct error *error)
{
    if ((request->design.questions == SHEET_NOT_GIVEN) == (request->key == NULL)) {
        return error_status(error, GRADERD_BAD_OPTIONS, "%s",
                            request->key == NULL
                                ? "say how many, as in --questions 60, or give a --key"
                                : "give --questions or --key, but not both");
    }
    if (request->output == NULL) {
        return error_status(error, GRADERD_BAD_OPTIONS, "name the PDF, as in -o sheet.pdf");
    }
    if (output_would_replace(request->output, request->roster) ||
        output_would_replace(request->layout, request->roster) ||
        output_would_replace(request->layout, request->output)) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "the PDF, the layout and the roster must be different files");
    }
    for (size_t i = 0; i <= request->paper_count; i++) {
        const char *input = i < request->paper_count ? request->papers[i] : request->key;
        if (output_would_replace(request->output, input) ||
            output_would_replace(request->layout, input)) {
            return error_status(error, GRADERD_BAD_OPTIONS, "that would replace %s", input);
        }
    }
    return check_design(request, request->key != NULL, error);
}

bool sheet_request_parse(int argc, char **argv, struct sheet_request *request, struct error *error)
{
    *request = usual_request();
    optind = 0; /* the host may have used getopt already */
    int option = 0;
    while ((option = getopt_long(argc, argv, ":ho:", OPTIONS, NULL)) != -1) {
        if (!take_option(option, optarg, argv[optind - 1], request, error)) {
            return false;
        }
    }
    if (request->wants_help) {
        return true;
    }
    if (optind < argc) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "\"%s\" belongs to no option (a title with spaces needs quotes)",
                            argv[optind]);
    }
    return check_request(request, error);
}

bool sheet_request_read(char *lines, bool has_key, struct sheet_request *request,
                        struct error *error)
{
    *request = usual_request();
    for (char *value = NULL; (value = strsep(&lines, "\n")) != NULL && *value != '\0';) {
        const char *key = strsep(&value, "=");
        const struct option *known = OPTIONS;
        while (known->name != NULL &&
               !header_is_one_of(key, (const char *const[]){known->name, NULL})) {
            known++;
        }
        if (known->name == NULL || value == NULL) {
            return error_set(error, "\"%.*s\" isn't a setting, as copies, paper and title are",
                             error_excerpt(key), key);
        }
        if (known->val < FIRST_WORD && strchr("keorlh", known->val) != NULL) {
            return error_set(error,
                             "\"%s\" isn't needed here: the folder's own key, roster and "
                             "NAME.print.pdf are used",
                             key);
        }
        if (!take_option(known->val, value, key, request, error)) {
            return false;
        }
    }
    if (!has_key && request->design.questions == SHEET_NOT_GIVEN) {
        return error_set(error,
                         "there is no key to print from; drop one, and this will be tried again");
    }
    return check_design(request, request->design.questions == SHEET_NOT_GIVEN, error);
}
