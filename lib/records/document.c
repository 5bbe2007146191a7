#include "lib/records/document.h"

#include "lib/memory.h"
#include "lib/text.h"

#include "lib/tables/plaintext.h"
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define TABLES " csv txt tsv xlsx xlsm xls ods numbers docx doc odt pages rtf "

enum {
    COPY_NUMBER_DIGITS = 2, /* after a bare space; "exam 2024" is no copy */
    VERSION_DIGITS = 2,
    GREY_VALUES_PER_ROW = 5
};

/* Cuts `before`, up to `most` digits and `after` off the end. */
static bool cut_number(char *stem, char before, size_t most, const char *after)
{
    char *start = strrchr(stem, before);
    size_t digits = start != NULL ? strspn(start + 1, DIGITS) : 0;
    bool found = digits > 0 && digits <= most && text_equal(start + 1 + digits, after);
    if (found) {
        *start = '\0';
    }
    return found;
}

/* Browsers, Explorer, Finder, GNOME Files and the spool each have their own, and they stack. */
static bool cut_copy_suffix(char *stem)
{
    return text_cut_suffix(stem, " ") || text_cut_suffix(stem, " - copy") ||
           text_cut_suffix(stem, " copy") || text_cut_suffix(stem, "(copy)") ||
           cut_number(stem, '(', NAME_MAX, ")") || cut_number(stem, '~', NAME_MAX, "") ||
           cut_number(stem, ' ', COPY_NUMBER_DIGITS, "");
}

static bool is_among(const char *extension, const char *list)
{
    char word[NAME_MAX + 3];
    snprintf(word, sizeof word, " %s ", extension);
    return strchr(extension, ' ') == NULL && strstr(list, word) != NULL;
}

static bool is_version(const char *text)
{
    size_t length = strlen(text);
    return (length == 1 && text[0] >= 'a' && text[0] <= 'z') ||
           (length > 0 && length <= VERSION_DIGITS && strspn(text, DIGITS) == length);
}

static struct document_name name_key(const char *rest, const char *extension)
{
    struct document_name key = {
        .kind = is_among(extension, TABLES) ? DOCUMENT_TYPED_KEY : DOCUMENT_SCANNED_KEY,
    };
    if (*rest == '\0' || (text_equal(rest, "s") && key.kind == DOCUMENT_TYPED_KEY)) {
        return key;
    }
    const char *version = rest + strspn(rest, "-_ ");
    if (version == rest || !is_version(version)) {
        return (struct document_name){.kind = DOCUMENT_SHEETS};
    }
    for (size_t i = 0; version[i] != '\0'; i++) {
        key.version[i] = (char)toupper((unsigned char)version[i]);
    }
    return key;
}

/* A number at the end is likelier that of the exam than of a version. */
static struct document_name name_paper(char *stem)
{
    struct document_name paper = {.kind = DOCUMENT_PAPER};
    while (cut_copy_suffix(stem)) {
    }
    size_t length = strlen(stem);
    if (length > 0 && islower((unsigned char)stem[length - 1]) &&
        (length == 1 || strchr("-_ ", stem[length - 2]) != NULL)) {
        paper.version[0] = (char)toupper((unsigned char)stem[length - 1]);
    }
    return paper;
}

/* Fills `stem` in small letters. Returns the extension, which lies in it too; or NULL. */
static const char *split(const char *name, char stem[NAME_MAX + 1])
{
    snprintf(stem, NAME_MAX + 1, "%s", name);
    text_lower(stem);
    char *extension = strrchr(stem, '.');
    if (extension == NULL) {
        return NULL;
    }
    *extension++ = '\0';
    /* Where extensions are hidden, typing one gives key.csv.csv or exam.ini.txt. */
    char *typed = strrchr(stem, '.');
    if (typed != NULL && (text_equal(typed + 1, extension) || is_among(extension, " txt "))) {
        *typed = '\0';
        extension = typed + 1;
    }
    return extension;
}

struct document_name document_named(const char *name)
{
    static const struct {
        const char *stem;
        const char *extensions; /* or NULL for any */
        enum document_kind kind;
    } NAMES[] = {
        {"roster", TABLES, DOCUMENT_ROSTER},  {"corrections", TABLES, DOCUMENT_CORRECTIONS},
        {"exam", " ini ", DOCUMENT_SETTINGS}, {"template", " json ", DOCUMENT_LAYOUT},
        {"layout", NULL, DOCUMENT_LAYOUT},    {"config", " json ", DOCUMENT_UNUSED},
        {"rubric", TABLES, DOCUMENT_RUBRIC},  {"course", " ini ", DOCUMENT_COURSE},
        {"print", " ini ", DOCUMENT_PRINT},
    };
    char stem[NAME_MAX + 1] = "";
    const char *extension = split(name, stem);
    if (extension == NULL || text_equal(extension, "zip")) {
        return (struct document_name){.kind = DOCUMENT_SHEETS};
    }
    while (cut_copy_suffix(stem)) {
    }
    if (text_equal(stem, "evaluation") && text_equal(extension, "json")) {
        return (struct document_name){.kind = DOCUMENT_TYPED_KEY, .is_evaluation = true};
    }
    if (text_equal(extension, "pdf") && text_cut_suffix(stem, ".print")) {
        return name_paper(stem);
    }
    char *desk = strstr(stem, DOCUMENT_FROM_DESK);
    if (desk != NULL && plaintext_is_digits(desk + strlen(DOCUMENT_FROM_DESK))) {
        *desk = '\0';
        bool is_rubric = text_equal(stem, "rubric");
        return is_rubric || text_equal(stem, "corrections")
                   ? (struct document_name){is_rubric ? DOCUMENT_RUBRIC : DOCUMENT_CORRECTIONS,
                                            .is_from_desk = true}
                   : (struct document_name){.kind = DOCUMENT_SHEETS};
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal(stem, NAMES[i].stem) &&
            (NAMES[i].extensions == NULL || is_among(extension, NAMES[i].extensions))) {
            return (struct document_name){.kind = NAMES[i].kind};
        }
    }
    return text_starts_with(stem, "key") ? name_key(stem + strlen("key"), extension)
                                         : (struct document_name){.kind = DOCUMENT_SHEETS};
}

bool document_may_be_typed(const char *name)
{
    char stem[NAME_MAX + 1];
    const char *extension = split(name, stem);
    return extension != NULL && is_among(extension, TABLES);
}

bool document_is_side_file(const char *name)
{
    char stem[NAME_MAX + 1];
    const char *extension = split(name, stem);
    return extension != NULL && is_among(extension, " aae mov mp4 mp xmp thm ");
}

bool document_is_archive(const char *name)
{
    return document_has_extension(name, "zip") || document_has_extension(name, "kpp");
}

char *document_own_name(const char *name)
{
    char stem[NAME_MAX + 1];
    const char *extension = split(name, stem);
    if (extension == NULL) {
        return text_copy(name);
    }
    /* "week 2.c" is no copy here, since a problem may be called so. */
    while (text_cut_suffix(stem, " ") || text_cut_suffix(stem, " - copy") ||
           text_cut_suffix(stem, " copy") || cut_number(stem, '(', NAME_MAX, ")") ||
           cut_number(stem, '~', NAME_MAX, "")) {
    }
    return text_format("%.*s.%.*s", (int)strlen(stem), name, (int)strlen(extension),
                       name + (extension - stem));
}

char *document_stem(const char *name)
{
    char *own = document_own_name(name);
    char *dot = strrchr(own, '.');
    if (dot != NULL && dot != own) {
        *dot = '\0';
    }
    return own;
}

bool document_has_same_stem(const char *one, const char *other)
{
    char stems[2][NAME_MAX + 1];
    split(one, stems[0]);
    split(other, stems[1]);
    while (cut_copy_suffix(stems[0]) || cut_copy_suffix(stems[1])) {
    }
    return text_equal(stems[0], stems[1]);
}

bool document_has_extension(const char *name, const char *extension)
{
    char stem[NAME_MAX + 1];
    const char *own = split(name, stem);
    return own != NULL && strcasecmp(own, extension) == 0;
}

bool document_is_copy_of(const char *name, const char *original)
{
    char stem[NAME_MAX + 1];
    char wanted[NAME_MAX + 1];
    const char *extension = split(name, stem);
    const char *wanted_extension = split(original, wanted);
    if (extension == NULL || wanted_extension == NULL || !text_equal(extension, wanted_extension)) {
        return false;
    }
    while (!text_equal(stem, wanted) && cut_copy_suffix(stem)) {
    }
    return text_equal(stem, wanted);
}

const void *document_find_test(const char *name,
                               const void *(*find)(const char *test, const void *context),
                               const void *context)
{
    char stem[NAME_MAX + 1];
    snprintf(stem, sizeof stem, "%s", name);
    text_lower(stem);
    const void *found = NULL;
    /* One suffix at a time, since a test may itself be called "case 2". */
    for (bool is_first = true;
         found == NULL && (text_cut_suffix(stem, ".out") || text_cut_suffix(stem, ".txt") ||
                           (!is_first && cut_copy_suffix(stem)));
         is_first = false) {
        found = find(stem, context);
    }
    return found;
}

bool document_is_typed(enum document_kind kind)
{
    return kind == DOCUMENT_TYPED_KEY || kind == DOCUMENT_ROSTER || kind == DOCUMENT_CORRECTIONS ||
           kind == DOCUMENT_SETTINGS || kind == DOCUMENT_ANSWER_TABLE ||
           kind == DOCUMENT_ARRANGEMENT || kind == DOCUMENT_RUBRIC || kind == DOCUMENT_COURSE ||
           kind == DOCUMENT_PRINT || kind == DOCUMENT_PAPER;
}

/* Passes the next line that isn't blank. Returns how many numbers it has, or 0 if it has more. */
static size_t count_numbers(const char **text)
{
    size_t count = 0;
    *text += strspn(*text, " \t\r\n");
    for (size_t digits = 0; (digits = strspn(*text, DIGITS)) > 0; count++) {
        *text += digits;
        *text += strspn(*text, " \t,;");
    }
    return strchr("\r\n", **text) != NULL ? count : 0;
}

bool document_holds_grey_values(const char *text)
{
    size_t in_heading = count_numbers(&text);
    return in_heading == 1 && count_numbers(&text) == GREY_VALUES_PER_ROW;
}

bool document_is_withdrawal(const char *text)
{
    static const char WORD[] = "withdraw";
    text += strspn(text, " \t\n\"");
    return strncasecmp(text, WORD, strlen(WORD)) == 0 &&
           text[strlen(WORD) + strspn(text + strlen(WORD), " \t\n\".")] == '\0';
}

static bool starts_an_output(const char *name, char next)
{
    static const char *const OUTPUTS[] = {
        "gradebook.csv", "gradebook.xlsx", "canvas.csv",    "moodle.csv", "report.html",
        "unmarked.csv",  "print.pdf",      "hand-back.pdf", "totals.csv", "totals.xlsx"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        if (strncasecmp(name, OUTPUTS[i], length) == 0 && OUTPUTS[i][length] == next) {
            return true;
        }
    }
    return false;
}

bool document_is_output(const char *name)
{
    return starts_an_output(name, '\0');
}

bool document_is_output_stem(const char *name)
{
    return starts_an_output(name, '.');
}
