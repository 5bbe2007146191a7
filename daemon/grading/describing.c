#include "grading/describing.h"

#include "grading/scoring/grades.h"
#include "lib/text.h"

enum {
    NAMES_SHOWN = 5
};

/* "20 questions, 25 points". */
static const char *describe_version(const struct key_version *version, struct arena *arena)
{
    double points = credit_max(version);
    size_t dropped = 0;
    for (size_t i = 0; i < version->count; i++) {
        dropped += version->questions[i].dropped;
    }
    return arena_format(arena, "%zu question%s%s, %.10g point%s", version->count,
                        text_plural(version->count),
                        dropped > 0 ? arena_format(arena, " (%zu dropped)", dropped) : "", points,
                        points == 1 ? "" : "s");
}

void describe_key(const struct key *key, struct arena *arena, struct buffer *text)
{
    for (size_t first = 0, end = 0; first < key->count; first = end) {
        const struct key_version *version = &key->versions[first];
        const char *size = describe_version(version, arena);
        for (end = first + 1; end < key->count && version->name[0] != '\0' &&
                              key->versions[end].name[0] != '\0' &&
                              text_equal(size, describe_version(&key->versions[end], arena));) {
            end++;
        }
        buffer_printf(text, "key: %s", size);
        if (version->name[0] != '\0') {
            buffer_printf(text, ", version%s %s", text_plural(end - first), version->name);
        } else if (key->count > 1) {
            buffer_append_text(text, ", any other version");
        }
        for (size_t i = first + 1; i < end; i++) {
            buffer_printf(text, "%s%s", i + 1 < end ? ", " : " and ", key->versions[i].name);
        }
        buffer_append_text(text, "\n");
    }
}

static void describe_left_out(const struct roster *roster, struct arena *arena, struct buffer *text)
{
    size_t count = 0;
    for (const struct person *each = roster->people; each < roster->people + roster->person_count;
         each++) {
        if (*roster_number_of(roster, each, arena) == '\0' && ++count <= NAMES_SHOWN) {
            buffer_append_text(text, count == 1 ? "Left out, for having no number: " : "; ");
            text_append_printable(text, *each->name != '\0' ? each->name : "a row with no name");
        }
    }
    if (count > NAMES_SHOWN) {
        buffer_printf(text, "; and %zu more", count - NAMES_SHOWN);
    }
    buffer_append_text(text, count > 0 ? ".\n" : "");
}

void describe_roster(const struct roster *roster, struct roster_evidence evidence,
                     struct arena *arena, struct buffer *text)
{
    buffer_printf(text, "roster: %zu student%s\n", roster->count, text_plural(roster->count));
    buffer_append_text(text, "The numbers are taken from ");
    table_name_column(&roster->table, roster->header_row, roster->number_column, text);
    if (evidence.matches > 0) {
        buffer_printf(text, ", which matches %zu of the %zu that have come in", evidence.matches,
                      evidence.numbers);
    } else if (evidence.numbers > 0) {
        buffer_printf(text, ", though no column matches the %zu that %s come in", evidence.numbers,
                      evidence.numbers == 1 ? "has" : "have");
    }
    buffer_append_text(text, ". If another column comes to match the students' work better, that "
                             "one is taken.\n");
    describe_left_out(roster, arena, text);
}

void describe_settings(const struct settings *settings, struct buffer *text)
{
    static const char *const HAND_BACK[] = {
        [HAND_BACK_NONE] = "no pages are handed back",
        [HAND_BACK_MARKS] = "students get a page with their marks",
        [HAND_BACK_FULL] = "students get a page with their marks and the right answers",
    };
    buffer_printf(text, "settings: %s", HAND_BACK[settings->hand_back]);
    if (settings->title != NULL) {
        buffer_printf(text, "; the title is \"%s\"", settings->title);
    }
    buffer_append_text(text, settings->allows_cancelling
                                 ? "; students may cancel a cross by blacking it out"
                                 : "");
    buffer_append_text(text, "\n");
}

void describe_encoding(struct bytes bytes, struct arena *arena, struct buffer *text)
{
    struct plaintext plain;
    struct error unused;
    if (bytes.data != NULL && plaintext_decode(bytes.data, bytes.length, arena, &plain, &unused) &&
        plain.guessed_encoding[0] != '\0') {
        buffer_printf(text, "It was read as %s. If accents look wrong, save it as UTF-8.\n",
                      plain.guessed_encoding);
    }
}
