#include "tools/sheet_request.h"

#include "tools/output.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char SHEET_HELP[] =
    "Usage: graderd omr sheet --questions COUNT -o FILE [OPTION]...\n"
    "Writes an answer sheet as a PDF. Its scans are read with no further set-up.\n"
    "\n"
    "  --questions COUNT   1 to 150\n"
    "  -o, --output FILE   the PDF to write\n"
    "  --options COUNT     bubbles a question, 2 to 10 (5)\n"
    "  --title TEXT        the heading (\"Answer sheet\")\n"
    "  --paper SIZE        a4 or letter (a4)\n"
    "  --digits COUNT      of the student number, up to 12; 0 for none (8)\n"
    "  --versions COUNT    of the test, up to 8; 1 for no choice (4)\n"
    "  --roster FILE       a page for each student in this CSV file, already identified\n"
    "  --layout FILE       also write where the bubbles are, as JSON\n";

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
    {"help", no_argument, NULL, 'h'},
    {0},
};

enum {
    NOT_GIVEN = -1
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
static bool take_option(int option, const char *word, struct sheet_request *request,
                        struct error *error)
{
    struct design *design = &request->design;
    switch (option) {
    case 'q':
        return take_count("--questions", optarg, &design->questions, error);
    case 'c':
        return take_count("--options", optarg, &design->options, error);
    case 'd':
        return take_count("--digits", optarg, &design->digits, error);
    case 'v':
        return take_count("--versions", optarg, &design->versions, error);
    case 'p':
        return take_paper(optarg, &design->paper, error);
    case 't':
        design->title = optarg;
        return true;
    case 'o':
        request->output = optarg;
        return true;
    case 'r':
        request->roster = optarg;
        return true;
    case 'l':
        request->layout = optarg;
        return true;
    case 'h':
        request->wants_help = true;
        return true;
    default:
        return input_refuse_option(option, word, error);
    }
}

static bool check_request(const struct sheet_request *request, struct error *error)
{
    if (request->design.questions == NOT_GIVEN) {
        return error_status(error, GRADERD_BAD_OPTIONS, "say how many, as in --questions 60");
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
    return design_check(&request->design, error);
}

bool sheet_request_parse(int argc, char **argv, struct sheet_request *request, struct error *error)
{
    *request = (struct sheet_request){.design = design_usual(PAPER_A4, NOT_GIVEN)};
    optind = 0; /* the host may have used getopt already */
    int option = 0;
    while ((option = getopt_long(argc, argv, ":ho:", OPTIONS, NULL)) != -1) {
        if (!take_option(option, argv[optind - 1], request, error)) {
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
