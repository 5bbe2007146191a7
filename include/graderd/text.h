/*
 * SDK: reads numbers and letters from text as people save it.
 *
 * It takes UTF-8 and UTF-16, any line ends, and letters in either case. Spaces of every kind,
 * commas, semicolons, double quotes and Ctrl-Z are all blanks, so a spreadsheet's export reads
 * like the plain file.
 *
 * A reader borrows the host and the input, allocates nothing and needs no closing. It releases the
 * input behind it, so a file of any size takes constant memory.
 *
 * The first refusal is diagnosed and kept in `status`. From then on the reader finds nothing more
 * and refuses nothing more, so it is enough to look at `status` once, at the end:
 *
 *     struct graderd_text text = graderd_text_open(host, job->input);
 *     size_t total = 0;
 *     while (graderd_text_more(&text)) {
 *         total += graderd_text_number(&text, "a mark", 0, 100);
 *     }
 *     if (text.status != GRADERD_OK) {
 *         return text.status;
 *     }
 */
#ifndef GRADERD_TEXT_H
#define GRADERD_TEXT_H

#include <graderd/output.h>
#include <graderd/plugin.h>
#include <graderd/probe.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct graderd_text {
    graderd_status status;      /* GRADERD_OK, GRADERD_BAD_INPUT or GRADERD_CUT_OFF */
    struct graderd_place place; /* of the next character */

    /* The rest is private. */
    const struct graderd_host *host;
    const unsigned char *next;
    const unsigned char *end;
    const unsigned char *released;   /* everything before this has been released */
    const unsigned char *line_start; /* where the line of `next` begins */
    size_t first_line;               /* the first one that isn't blank */
    int32_t last_blank;              /* the character that was skipped last */
    int encoding;
    bool quiet;
};

/* Starts at the first value. Refuses an empty file and a binary one. */
struct graderd_text graderd_text_open(const struct graderd_host *host, struct graderd_bytes input);

/* --- Moving --- */

/* Skips blanks and line ends. Returns whether a value follows. */
bool graderd_text_more(struct graderd_text *text);

/* Skips blanks. Returns whether a value follows on this line. */
bool graderd_text_more_on_line(struct graderd_text *text);

/* Skips whatever is left of this line, up to its line end. */
void graderd_text_skip_line(struct graderd_text *text);

/* Refuses anything but blanks on the rest of this line. */
void graderd_text_end_line(struct graderd_text *text);

/* --- Reading. `what` names the thing in a refusal: "expected WHAT, found ...". --- */

/* Reads the next value, on this line or a later one, as a whole number. Returns 0 if refused. */
size_t graderd_text_number(struct graderd_text *text, const char *what, size_t least, size_t most);

/*
 * Reads up to `capacity` letters from this line, with or without blanks between them, and returns
 * how many. They are stored as capitals, unterminated, or only counted if `letters` is NULL.
 * `alphabet` lists capitals and ranges, such as "DR" or "A-Z". Any other character is refused.
 */
size_t graderd_text_letters(struct graderd_text *text, const char *what, const char *alphabet,
                            char *letters, size_t capacity);

/* --- Looking ahead --- */

/* Whether the input ends right here, without even a line end. */
bool graderd_text_at_end(const struct graderd_text *text);

/* Whether the next character is a digit or a sign. */
bool graderd_text_at_number(const struct graderd_text *text);

/* What the rest of a line is made of, going by its first few hundred characters. */
struct graderd_shape {
    size_t values;     /* runs of characters between blanks */
    size_t numbers;    /* values that are all digits */
    size_t characters; /* all but the blanks */
    size_t letters;    /* characters in the alphabet */
};

struct graderd_shape graderd_text_shape(const struct graderd_text *text, const char *alphabet);

/* A second reader at the same place. Its refusals set its own status, and aren't diagnosed. */
struct graderd_text graderd_text_fork(const struct graderd_text *text);

/* --- Refusing --- */

/* Refuses the input as GRADERD_BAD_INPUT. */
GRADERD_PRINTF(3, 4)
void graderd_text_refuse(struct graderd_text *text, struct graderd_place place, const char *format,
                         ...);

/*
 * Refuses the input because something is missing here. At the end of the input that is
 * GRADERD_CUT_OFF, since the writer may still add it. Anywhere else it is GRADERD_BAD_INPUT.
 */
GRADERD_PRINTF(3, 4)
void graderd_text_refuse_short(struct graderd_text *text, struct graderd_place place,
                               const char *format, ...);

/* --- Probing --- */

/*
 * Does the common part of a probe. `match` gets a reader at the start of a line's values, and says
 * whether the plugin's data begins there. Data under a title is GRADERD_MAYBE_MINE, as is an empty
 * file, and a binary file is GRADERD_NOT_MINE.
 */
graderd_likeness graderd_text_probe(const struct graderd_host *host, struct graderd_bytes input,
                                    graderd_likeness (*match)(struct graderd_text *text));

/* --- For a plugin's own fast path --- */

/* The unread bytes. There are none after a refusal, or where ASCII isn't stored as ASCII. */
struct graderd_bytes graderd_text_raw(const struct graderd_text *text);

/* Skips `length` of the raw bytes, which make up `lines` lines with their whole line ends. */
void graderd_text_skip_raw(struct graderd_text *text, size_t length, size_t lines);

#ifdef __cplusplus
}
#endif

#endif
