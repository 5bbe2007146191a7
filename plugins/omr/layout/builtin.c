/* open-mcr's two forms, in millimetres, as measured on their blank PDFs. */
#include "layout/builtin.h"

#include "layout/labels.h"

/* Both forms put circles of one size on a square grid of 15 points. */
#define PITCH 5.29167F
#define DIAMETER 3.12F

/* Letter paper. */
#define PAGE_WIDTH 215.9F
#define PAGE_HEIGHT 279.4F

#define GRID(role_, names_, groups, labels_, options, x, y, across)                                \
    {                                                                                              \
        .role = (role_), .group_count = (groups), .option_count = (options), .names = (names_),    \
        .labels = (labels_), .origin = {x, y},                                                     \
        .option_step = {(across) ? PITCH : 0, (across) ? 0 : PITCH},                               \
        .group_step = {(across) ? 0 : PITCH, (across) ? PITCH : 0}, .size = {DIAMETER, DIAMETER},  \
        .shape = SHAPE_ELLIPSE                                                                     \
    }
#define WORD(names, labels, x, y)                                                                  \
    GRID(ROLE_FIELD, names, COUNT_OF(names), labels, COUNT_OF(labels), x, y, 0)
#define VERSIONS(x, y) GRID(ROLE_FIELD, VERSION, 1, LETTER_LABELS, 6, x, y, 1)
#define QUESTIONS(first, count, x, y)                                                              \
    GRID(ROLE_QUESTIONS, &IDS[first], count, LETTER_LABELS, 5, x, y, 1)

#define TWICE(name) name, name
#define SIX_TIMES(name) TWICE(name), TWICE(name), TWICE(name)
#define TEN_TIMES(name) SIX_TIMES(name), TWICE(name), TWICE(name)
#define DECADE(tens)                                                                               \
    "q" tens "0", "q" tens "1", "q" tens "2", "q" tens "3", "q" tens "4", "q" tens "5",            \
        "q" tens "6", "q" tens "7", "q" tens "8", "q" tens "9"

/* Indexed by the question's number. */
static const char *const IDS[] = {
    DECADE(""),   DECADE("1"),  DECADE("2"),  DECADE("3"), DECADE("4"),  DECADE("5"),
    DECADE("6"),  DECADE("7"),  DECADE("8"),  DECADE("9"), DECADE("10"), DECADE("11"),
    DECADE("12"), DECADE("13"), DECADE("14"), "q150",
};

static const char *const STUDENT[] = {TEN_TIMES(FIELD_STUDENT)};
static const char *const COURSE[] = {TEN_TIMES("course")};
static const char *const VERSION[] = {FIELD_VERSION};
static const char *const LAST_NAME[] = {SIX_TIMES("last_name"), SIX_TIMES("last_name")};
static const char *const FIRST_NAME[] = {SIX_TIMES("first_name")};
static const char *const MIDDLE_NAME[] = {TWICE("middle_name")};

static const struct block BLOCKS_75[] = {
    WORD(LAST_NAME, LETTER_LABELS, 20.60F, 31.2F),
    WORD(FIRST_NAME, LETTER_LABELS, 89.40F, 31.2F),
    WORD(MIDDLE_NAME, LETTER_LABELS, 126.43F, 31.2F),
    WORD(STUDENT, DIGIT_LABELS, 147.62F, 31.22F),
    WORD(COURSE, DIGIT_LABELS, 147.62F, 100.0F),
    VERSIONS(158.20F, 163.5F),
    QUESTIONS(1, 15, 25.90F, 184.67F),
    QUESTIONS(16, 15, 62.94F, 184.67F),
    QUESTIONS(31, 15, 99.98F, 184.67F),
    QUESTIONS(46, 15, 137.02F, 184.67F),
    QUESTIONS(61, 15, 174.07F, 184.67F),
};

static const struct block BLOCKS_150[] = {
    WORD(COURSE, DIGIT_LABELS, 89.29F, 31.11F),
    WORD(STUDENT, DIGIT_LABELS, 147.62F, 31.22F),
    VERSIONS(36.48F, 78.83F),
    QUESTIONS(1, 30, 25.90F, 105.29F),
    QUESTIONS(31, 30, 62.94F, 105.29F),
    QUESTIONS(61, 30, 99.98F, 105.29F),
    QUESTIONS(91, 30, 137.02F, 105.29F),
    QUESTIONS(121, 30, 174.07F, 105.29F),
};

static const struct layout OPEN_MCR_75 = {
    .name = "open-mcr-75",
    .page = {PAGE_WIDTH, PAGE_HEIGHT},
    .blocks = BLOCKS_75,
    .block_count = COUNT_OF(BLOCKS_75),
    .name_area = {{17.5F, 22.8F}, {135, 29}},
};

static const struct layout OPEN_MCR_150 = {
    .name = "open-mcr-150",
    .page = {PAGE_WIDTH, PAGE_HEIGHT},
    .blocks = BLOCKS_150,
    .block_count = COUNT_OF(BLOCKS_150),
    .name_area = {{28, 24}, {84, 36}},
};

const struct layout *const BUILTIN_LAYOUTS[] = {&OPEN_MCR_75, &OPEN_MCR_150, NULL};
