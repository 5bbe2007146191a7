#include "tools/learn_request.h"

#include "layout/labels.h"
#include "lib/text.h"
#include "tools/output.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

const char LEARN_HELP[] =
    "Usage: graderd omr learn BLANK -o FILE [OPTION]...\n"
    "Finds the boxes on a picture or PDF of a blank form, and writes its layout. Look at\n"
    "the picture that it draws, and run it again with the blocks' numbers to correct it.\n"
    "\n"
    "  -o, --output FILE     the layout to write\n"
    "  --picture FILE        where to draw what was found (the layout's name, with .png)\n"
    "  --order down|across   number down each column, or row by row (as printed)\n"
    "  --blocks 2,1,3        exactly these blocks are the questions, in this order\n"
    "  --student BLOCK       this block is the student number\n"
    "  --digits 1234567890   the order of a number's boxes (0123456789)\n"
    "  --version BLOCK       this block is the test's version\n"
    "  --field NAME=BLOCK    this block is another field\n"
    "  --ignore BLOCK        this block isn't read\n"
    "  --turn DEGREES        0, 90, 180 or 270: the clockwise turn that sets BLANK upright\n"
    "\n"
    "BLOCK is a number or a list, such as 4,5. Write 4:across or 4:down to say which way\n"
    "the boxes of one digit or letter run. Where both could be, it is down.\n";

static const struct option OPTIONS[] = {
    {"output", required_argument, NULL, 'o'},  {"picture", required_argument, NULL, 'p'},
    {"order", required_argument, NULL, 'r'},   {"blocks", required_argument, NULL, 'b'},
    {"student", required_argument, NULL, 's'}, {"digits", required_argument, NULL, 'd'},
    {"version", required_argument, NULL, 'v'}, {"field", required_argument, NULL, 'f'},
    {"ignore", required_argument, NULL, 'i'},  {"turn", required_argument, NULL, 't'},
    {"help", no_argument, NULL, 'h'},          {0},
};

enum {
    LONGEST_FIELD_NAME = 40
};

static bool refuse_value(const char *option, const char *expected, struct error *error)
{
    return error_status(error, GRADERD_BAD_OPTIONS, "%s takes %s, not \"%s\"", option, expected,
                        optarg);
}

static bool skip(char **text, const char *start)
{
    bool is_there = text_starts_with(*text, start);
    *text += is_there ? strlen(start) : 0;
    return is_there;
}

/* Adds `meaning` for each block of a list such as "4,5:down". */
static bool take_blocks(const char *option, char *list, struct correction meaning,
                        struct learn_request *request, struct error *error)
{
    do {
        struct correction correction = meaning;
        correction.number = strtoul(list, &list, 10);
        if (skip(&list, ":across")) {
            correction.direction = DIRECTION_ACROSS;
        } else if (skip(&list, ":down")) {
            correction.direction = DIRECTION_DOWN;
        }
        if (correction.number < 1 || correction.number > LAYOUT_BLOCK_LIMIT ||
            (*list != ',' && *list != '\0')) {
            return refuse_value(option, "blocks' numbers, such as 4 or 2,1,3", error);
        }
        for (size_t i = 0; i < request->correction_count; i++) {
            if (request->corrections[i].number == correction.number) {
                return error_status(error, GRADERD_BAD_OPTIONS, "block %zu is named twice",
                                    correction.number);
            }
        }
        request->corrections[request->correction_count++] = correction;
    } while (skip(&list, ","));
    return true;
}

static struct correction field_named(const char *name)
{
    return (struct correction){.role = ROLE_FIELD, .field = name};
}

static bool take_field(struct arena *arena, struct learn_request *request, struct error *error)
{
    size_t length = strspn(optarg, LETTERS DIGITS "_-");
    if (length == 0 || length > LONGEST_FIELD_NAME || optarg[length] != '=') {
        return refuse_value("--field", "a short, plain name and a block, such as course=4", error);
    }
    const char *name = arena_format(arena, "%.*s", (int)length, optarg);
    return take_blocks("--field", optarg + length + 1, field_named(name), request, error);
}

static bool take_digits(struct learn_request *request, struct error *error)
{
    size_t length = strlen(optarg);
    bool is_valid = length >= 2 && strspn(optarg, DIGITS LETTERS) == length;
    for (size_t i = 0; is_valid && i < length; i++) {
        is_valid = strchr(optarg + i + 1, optarg[i]) == NULL;
    }
    request->digits = optarg;
    return is_valid || refuse_value("--digits", "each digit once, such as 1234567890", error);
}

static bool take_turn(struct learn_request *request, struct error *error)
{
    static const struct {
        const char *degrees;
        struct point down;
    } TURNS[] = {{"0", {0, 1}}, {"90", {1, 0}}, {"180", {0, -1}}, {"270", {-1, 0}}};
    for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
        if (strcmp(optarg, TURNS[i].degrees) == 0) {
            request->down = TURNS[i].down;
            return true;
        }
    }
    return refuse_value("--turn", "0, 90, 180 or 270", error);
}

/* `word` is the last one that getopt has finished with. */
static bool take_option(int option, const char *word, struct arena *arena,
                        struct learn_request *request, struct error *error)
{
    switch (option) {
    case 'o':
        request->output = optarg;
        return true;
    case 'p':
        request->picture = optarg;
        return true;
    case 'r':
        request->says_order = true;
        request->numbers_across = strcmp(optarg, "across") == 0;
        return request->numbers_across || strcmp(optarg, "down") == 0 ||
               refuse_value("--order", "down or across", error);
    case 'b':
        request->lists_questions = true;
        return take_blocks("--blocks", optarg, (struct correction){.role = ROLE_QUESTIONS}, request,
                           error);
    case 's':
        return take_blocks("--student", optarg, field_named(FIELD_STUDENT), request, error);
    case 'v':
        return take_blocks("--version", optarg, field_named(FIELD_VERSION), request, error);
    case 'i':
        return take_blocks("--ignore", optarg, (struct correction){.role = ROLE_UNUSED}, request,
                           error);
    case 'f':
        return take_field(arena, request, error);
    case 'd':
        return take_digits(request, error);
    case 't':
        return take_turn(request, error);
    case 'h':
        request->wants_help = true;
        return true;
    default:
        return input_refuse_option(option, word, error);
    }
}

static const char *with_png_ending(const char *path, struct arena *arena)
{
    const char *dot = strrchr(path, '.');
    size_t length = dot != NULL && strchr(dot, '/') == NULL ? (size_t)(dot - path) : strlen(path);
    return arena_format(arena, "%.*s.png", (int)length, path);
}

static bool name_files(struct learn_request *request, struct arena *arena, struct error *error)
{
    if (request->output == NULL) {
        return error_status(error, GRADERD_BAD_OPTIONS, "name the layout, as in -o layout.json");
    }
    if (request->picture == NULL && strcmp(request->output, "-") != 0) {
        request->picture = with_png_ending(request->output, arena);
        /* As with form.png and form.json. */
        if (output_would_replace(request->picture, request->blank)) {
            request->picture = arena_format(arena, "%s.png", request->output);
        }
    }
    if (output_would_replace(request->output, request->blank) ||
        output_would_replace(request->output, request->picture) ||
        (request->picture != NULL && output_would_replace(request->picture, request->blank))) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "the blank, the layout and the picture must be different files");
    }
    return true;
}

bool learn_request_parse(int argc, char **argv, struct arena *arena, struct learn_request *request,
                         struct error *error)
{
    *request = (struct learn_request){
        .digits = DIGITS, .corrections = ARENA_NEW(arena, struct correction, LAYOUT_BLOCK_LIMIT)};
    optind = 0; /* the host may have used getopt already */
    int option = 0;
    while ((option = getopt_long(argc, argv, ":ho:", OPTIONS, NULL)) != -1) {
        if (!take_option(option, argv[optind - 1], arena, request, error)) {
            return false;
        }
    }
    if (request->wants_help) {
        return true;
    }
    if (optind != argc - 1) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "name one picture or PDF of the blank form");
    }
    request->blank = argv[optind];
    return name_files(request, arena, error);
}
