#include "lib/tables/separator.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

/* In a tie the earlier wins, being the less likely to be part of a cell. */
static const char CANDIDATES[] = "\t;,|";
static const char OPTION_LETTERS[] = "ABCDEFGHIJabcdefghij";

enum {
    CANDIDATE_COUNT = sizeof CANDIDATES - 1,
    SAMPLE_LINES = 200
};

enum evidence {
    EVIDENCE_NONE,
    EVIDENCE_WEAK,
    EVIDENCE_STRONG
};

struct tally {
    int score;
    int lines;      /* that have the candidate */
    int latest_run; /* of such lines, with no other since */
    bool is_in_first_line;
};

static bool is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character) != NULL;
}

size_t separator_declared(const char *text, char *separator)
{
    const char *start = text + (*text == '"');
    if (strncasecmp(start, "sep=", 4) != 0 || !is_one_of(start[4], "\t;,|: ")) {
        return 0;
    }
    /* A spreadsheet that took the line for a cell has padded it with separators. */
    const char *end = start + 5 + strspn(start + 5, "\t;,|\" ");
    if (*end != '\n' && *end != '\0') {
        return 0;
    }
    *separator = start[4];
    return (size_t)(end - text) + (*end == '\n');
}

/* Whether the bar at `at` is like that of "B|D". */
static bool joins_answers(const char *line, const char *at)
{
    const char *after = at + 1 + strspn(at + 1, " ");
    size_t letters = strspn(after, OPTION_LETTERS);
    const char *end = at;
    while (end > line && end[-1] == ' ') {
        end--;
    }
    const char *start = end;
    while (start > line && is_one_of(start[-1], OPTION_LETTERS)) {
        start--;
    }
    return start < end && (start == line || is_one_of(start[-1], "\t;,| .)")) && letters > 0 &&
           (after[letters] == '\0' || is_one_of(after[letters], "\t;,| \n"));
}

static enum evidence weigh(const char *line, const char *at)
{
    char before = *(at > line ? at - 1 : "\n");
    bool is_last = at[1] == '\n' || at[1] == '\0';
    if (*at == '|' && joins_answers(line, at)) {
        return EVIDENCE_NONE;
    }
    if (*at == ',' && isdigit((unsigned char)before) && isdigit((unsigned char)at[1])) {
        return EVIDENCE_WEAK; /* a decimal comma */
    }
    if (*at == ',' && at[1] == ' ' && !isdigit((unsigned char)before)) {
        return EVIDENCE_WEAK; /* between a last name and a first */
    }
    if (*at == '\t' && is_one_of(before, "\t;,|\n")) {
        return EVIDENCE_WEAK; /* padding */
    }
    return is_last || at[1] == *at ? EVIDENCE_WEAK : EVIDENCE_STRONG;
}

/* From a cell's opening quote to its closing one, or to the last character. */
static const char *skip_quoted(const char *at)
{
    do {
        at = strchrnul(at + 1, '"');
    } while (*at != '\0' && *++at == '"');
    return at - 1;
}

/* Returns the line's end. */
static const char *weigh_line(const char *line, enum evidence best[CANDIDATE_COUNT])
{
    bool starts_cell = true;
    const char *at = line;
    for (; *at != '\n' && *at != '\0'; at++) {
        const char *candidate = strchr(CANDIDATES, *at);
        if (candidate != NULL) {
            enum evidence evidence = weigh(line, at);
            enum evidence *so_far = &best[candidate - CANDIDATES];
            *so_far = evidence > *so_far ? evidence : *so_far;
        } else if (*at == '"' && starts_cell) {
            at = skip_quoted(at);
        }
        starts_cell = candidate != NULL || (starts_cell && *at == ' ');
    }
    return at;
}

/* An odd line among single cells, such as the answer "A,C", doesn't make columns. */
static bool makes_columns(const struct tally *tally, int lines)
{
    return tally->is_in_first_line || 2 * tally->lines >= lines || tally->latest_run >= 2;
}

char separator_guess(const char *text)
{
    struct tally tallies[CANDIDATE_COUNT] = {0};
    int lines = 0;
    for (text += strspn(text, " \n"); *text != '\0' && lines < SAMPLE_LINES; lines++) {
        enum evidence best[CANDIDATE_COUNT] = {0};
        text = weigh_line(text, best);
        text += strspn(text, " \n");
        for (int i = 0; i < CANDIDATE_COUNT; i++) {
            bool is_here = best[i] != EVIDENCE_NONE;
            tallies[i].score += (int)best[i];
            tallies[i].lines += is_here;
            tallies[i].latest_run = is_here ? tallies[i].latest_run + 1 : 0;
            tallies[i].is_in_first_line |= is_here && lines == 0;
        }
    }
    char separator = '\0';
    int best_score = 0;
    for (int i = 0; i < CANDIDATE_COUNT; i++) {
        if (tallies[i].score > best_score && makes_columns(&tallies[i], lines)) {
            separator = CANDIDATES[i];
            best_score = tallies[i].score;
        }
    }
    return separator;
}
