/*
 * Format 2 of the QR code: "GRD2"; a byte each for the flags, the page, the pages and the digits;
 * three for a hash of the title; the copy and the version, each after its length; and then steps,
 * each a byte with its kind in the top three bits and a count in the rest. Questions count on from
 * the last number.
 */
#include "print/folio.h"

#include "lib/tables/plaintext.h"
#include "print/code.h"

#include <glib.h>
#include <qrencode.h>
#include <stdlib.h>
#include <string.h>

enum flag {
    FLAG_LETTER = 1,
    FLAG_NAMED = 2,
    FLAG_OFFERS_VERSIONS = 4,
    FLAG_STAMPED = 8
};

enum step {
    STEP_END,
    STEP_CHOICE, /* these three are in the order of enum question_kind, and have the size */
    STEP_NUMBER,
    STEP_WRITTEN,
    STEP_REPEAT,   /* the last question, so many times */
    STEP_LABELS,   /* so many bytes of them follow; they are the next set */
    STEP_LABELLED, /* a choice, with the set of this place */
    STEP_ID        /* so many bytes of it follow; or with 0, two of its number */
};

enum {
    COUNT_BITS = 5,
    COUNT_LIMIT = (1 << COUNT_BITS) - 1,
    SHORTEST_CODE = 17, /* bytes: what the first release needs, to say that it is of a later one */
    /* The bytes that a symbol of version 3 holds at level H, and one of version 4 at H, Q and M. */
    SMALL_CAPACITY = 24,
    HIGH_CAPACITY = 34,
    QUARTILE_CAPACITY = 46,
    CAPACITY = 62
};

struct encoder {
    struct buffer code;
    const char *sets[COUNT_LIMIT];
    size_t set_count;
    bool has_failed;
};

static void put(struct encoder *encoder, size_t byte)
{
    buffer_append(&encoder->code, &(unsigned char){(unsigned char)byte}, 1);
}

static void put_step(struct encoder *encoder, enum step step, size_t count, const char *text)
{
    encoder->has_failed |= count > COUNT_LIMIT;
    put(encoder, (size_t)step << COUNT_BITS | count);
    buffer_append_text(&encoder->code, text);
}

/* Or 0. */
static size_t number_of(const char *id)
{
    size_t number =
        id[0] == 'q' && id[1] != '0' && plaintext_is_digits(id + 1) ? strtoul(id + 1, NULL, 10) : 0;
    return number <= UINT16_MAX ? number : 0;
}

static bool are_alike(const struct folio_question *one, const struct folio_question *other)
{
    return one->kind == other->kind && one->size == other->size &&
           g_strcmp0(one->labels, other->labels) == 0;
}

static void put_question(struct encoder *encoder, const struct folio_question *question)
{
    if (question->labels == NULL) {
        put_step(encoder, (enum step)(STEP_CHOICE + (int)question->kind), (size_t)question->size,
                 "");
        return;
    }
    size_t place = 0;
    while (place < encoder->set_count && strcmp(encoder->sets[place], question->labels) != 0) {
        place++;
    }
    if (place == encoder->set_count && place < COUNT_LIMIT) {
        encoder->sets[encoder->set_count++] = question->labels;
        put_step(encoder, STEP_LABELS, strlen(question->labels), question->labels);
    }
    put_step(encoder, STEP_LABELLED, place, "");
}

static void put_questions(struct encoder *encoder, const struct folio *folio)
{
    const struct folio_question *end = folio->questions + folio->question_count;
    size_t due = 1;
    for (const struct folio_question *each = folio->questions; each < end; each++) {
        size_t number = number_of(each->id);
        if (number == 0) {
            put_step(encoder, STEP_ID, strlen(each->id), each->id);
        } else if (number != due) {
            put_step(encoder, STEP_ID, 0, "");
            put(encoder, number >> 8);
            put(encoder, number);
        }
        put_question(encoder, each);
        due = number > 0 ? number + 1 : due;
        size_t repeats = 0;
        for (; each + 1 < end && repeats < COUNT_LIMIT && number_of(each[1].id) == due &&
               are_alike(each, each + 1);
             each++, due++) {
            repeats++;
        }
        if (repeats > 0) {
            put_step(encoder, STEP_REPEAT, repeats, "");
        }
    }
}

/* Its length is above the capacity if it can't be done. */
static struct graderd_bytes encode(const struct folio *folio, struct arena *arena)
{
    struct encoder encoder = {0};
    unsigned hash = code_title_hash(folio->title);
    buffer_append_text(&encoder.code, CODE_SIGNATURE "2");
    const int fixed[] = {
        (folio->paper == PAPER_LETTER) * FLAG_LETTER + folio->is_named * FLAG_NAMED +
            folio->offers_versions * FLAG_OFFERS_VERSIONS + folio->is_stamped * FLAG_STAMPED,
        folio->number,
        folio->count,
        folio->digits,
        (int)hash >> 16,
        (int)hash >> 8,
        (int)hash};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        put(&encoder, (size_t)fixed[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        put(&encoder, strlen(i == 0 ? folio->copy : folio->version));
        buffer_append_text(&encoder.code, i == 0 ? folio->copy : folio->version);
    }
    put_questions(&encoder, folio);
    while (encoder.code.length < (encoder.has_failed ? CAPACITY + 1 : SHORTEST_CODE)) {
        put(&encoder, STEP_END);
    }
    struct graderd_bytes code = {
        (const void *)arena_copy(arena, encoder.code.data, encoder.code.length),
        encoder.code.length};
    buffer_free(&encoder.code);
    return code;
}

bool folio_fits_code(const struct folio *folio, struct arena *arena)
{
    return folio->question_count <= FOLIO_QUESTION_LIMIT && encode(folio, arena).length <= CAPACITY;
}

static int symbol_version(size_t length)
{
    return length <= SMALL_CAPACITY ? 3 : 4;
}

int folio_modules(size_t length)
{
    return 17 + 4 * symbol_version(length);
}

struct image folio_symbol(const struct folio *folio, struct arena *arena)
{
    struct graderd_bytes code = encode(folio, arena);
    QRecLevel level = code.length <= HIGH_CAPACITY       ? QR_ECLEVEL_H
                      : code.length <= QUARTILE_CAPACITY ? QR_ECLEVEL_Q
                                                         : QR_ECLEVEL_M;
    return code_picture(memory_check(QRcode_encodeData((int)code.length, code.data,
                                                       symbol_version(code.length), level)),
                        arena);
}

struct decoder {
    struct graderd_bytes rest;
    struct arena *arena;
    bool has_failed;
    const char *sets[COUNT_LIMIT + 1];
    size_t set_count;
    const char *id; /* of the next question; or NULL */
    size_t due;
};

static size_t take(struct decoder *decoder)
{
    decoder->has_failed |= decoder->rest.length == 0;
    if (decoder->has_failed) {
        return 0;
    }
    decoder->rest.length--;
    return *decoder->rest.data++;
}

static const char *take_text(struct decoder *decoder, size_t length)
{
    char *text = arena_new(decoder->arena, length + 1, 1);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)take(decoder);
        decoder->has_failed |= (unsigned char)text[i] < ' ';
    }
    decoder->has_failed |= !g_utf8_validate(text, -1, NULL);
    return decoder->has_failed ? "" : text;
}

static void add_question(struct decoder *decoder, struct folio *folio,
                         struct folio_question question)
{
    static const int LIMITS[] = {DESIGN_OPTION_LIMIT, FOLIO_DIGIT_LIMIT, FOLIO_LINE_LIMIT};
    decoder->has_failed |= folio->question_count == FOLIO_QUESTION_LIMIT || question.size < 1 ||
                           question.size > LIMITS[question.kind] ||
                           (folio->is_stamped && question.kind != QUESTION_WRITTEN);
    question.id =
        decoder->id != NULL ? decoder->id : arena_format(decoder->arena, "q%zu", decoder->due++);
    decoder->id = NULL;
    for (size_t i = 0; i < folio->question_count; i++) {
        decoder->has_failed |= strcmp(folio->questions[i].id, question.id) == 0;
    }
    if (!decoder->has_failed) {
        ((struct folio_question *)folio->questions)[folio->question_count++] = question;
    }
}

static void take_step(struct decoder *decoder, struct folio *folio)
{
    size_t byte = take(decoder);
    enum step step = (enum step)(byte >> COUNT_BITS);
    size_t count = byte & COUNT_LIMIT;
    const char *labels = decoder->sets[count];
    if (step == STEP_ID && count == 0) {
        decoder->due = take(decoder) << 8;
        decoder->due |= take(decoder);
    } else if (step == STEP_ID) {
        decoder->id = take_text(decoder, count);
    } else if (step == STEP_LABELS) {
        decoder->sets[decoder->set_count++ & COUNT_LIMIT] = take_text(decoder, count);
    } else if (step == STEP_LABELLED) {
        add_question(
            decoder, folio,
            (struct folio_question){.size = labels != NULL ? (int)g_utf8_strlen(labels, -1) : 0,
                                    .labels = labels});
    } else if (step == STEP_REPEAT) {
        decoder->has_failed |= folio->question_count == 0;
        while (!decoder->has_failed && count-- > 0) {
            add_question(decoder, folio, folio->questions[folio->question_count - 1]);
        }
    } else if (step != STEP_END) {
        add_question(decoder, folio,
                     (struct folio_question){.kind = (enum question_kind)(step - STEP_CHOICE),
                                             .size = (int)count});
    }
}

bool folio_parse(struct graderd_bytes code, struct arena *arena, struct folio *folio)
{
    struct decoder decoder = {code, arena, .due = 1};
    size_t fixed[7];
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        fixed[i] = take(&decoder);
    }
    *folio = (struct folio){
        .paper = (fixed[0] & FLAG_LETTER) != 0 ? PAPER_LETTER : PAPER_A4,
        .is_named = (fixed[0] & FLAG_NAMED) != 0,
        .offers_versions = (fixed[0] & FLAG_OFFERS_VERSIONS) != 0,
        .is_stamped = (fixed[0] & FLAG_STAMPED) != 0,
        .number = (int)fixed[1],
        .count = (int)fixed[2],
        .digits = (int)fixed[3],
        .title = arena_format(arena, "%02zX%02zX%02zX", fixed[4], fixed[5], fixed[6]),
        .questions = ARENA_NEW(arena, struct folio_question, FOLIO_QUESTION_LIMIT)};
    folio->copy = take_text(&decoder, take(&decoder));
    folio->version = take_text(&decoder, take(&decoder));
    while (decoder.rest.length > 0 && !decoder.has_failed) {
        take_step(&decoder, folio);
    }
    long versions = folio->offers_versions ? g_utf8_strlen(folio->version, -1) : 1;
    return !decoder.has_failed && folio->number >= 1 && folio->number <= folio->count &&
           folio->digits <= DESIGN_DIGIT_LIMIT && versions >= 1 &&
           versions <= DESIGN_VERSION_LIMIT && folio_plan(folio, arena).fits;
}
