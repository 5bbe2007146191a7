#include "numbers/sequence.h"

enum {
    LARGEST_STEP = 10, /* columns, on a form that is numbered across */
    MOST_READ = 30
};

/* Evidence. Print with no sequence in it reaches FITTING once in about 2,000 columns. */
static const float FITTING = 16;
static const float FITTING_FROM_ONE = 10;
static const float PROMISING = 2.5F;
static const float EXPECTED = 6;
static const float CONFIRMING = 4;   /* for one row */
static const float RIVAL = 5;        /* below the best */
static const float START_AT_ONE = 3; /* these two are likelier beforehand */
static const float STEP_OF_ONE = 1;

/* Of the best's evidence. A typeface that is misread is misread alike in every row. */
static const float RIVAL_SHARE = 0.15F;

static const float LEAST_SHARE = 0.6F;

static const int SAMPLES[] = {4, 10, MOST_READ}; /* rows */

struct ranking {
    int first;
    int step;
    float best;
    float next;
};

struct sequence sequence_over(const struct image *image, const struct frame *strips, int count,
                              struct arena *arena)
{
    return (struct sequence){image, strips, ARENA_NEW(arena, struct legend *, (size_t)count), count,
                             .arena = arena};
}

static const struct legend *read_row(const struct sequence *sequence, int row)
{
    if (sequence->legends[row] == NULL) {
        sequence->legends[row] = arena_raw(sequence->arena, 1, sizeof(struct legend));
        legend_read(sequence->image, sequence->strips[row], sequence->legends[row]);
    }
    return sequence->legends[row];
}

/* A heading or two can come before the first question. */
static float evidence_in(const struct legend *legend, int number)
{
    return number >= 0 && number < NUMBER_COUNT ? legend->evidence[number] : -2;
}

float sequence_evidence_at(const struct sequence *sequence, int row, int number)
{
    return evidence_in(read_row(sequence, row), number);
}

bool sequence_confirms(const struct sequence *sequence, int row)
{
    return sequence_evidence_at(sequence, row, sequence_at(sequence, row)) > CONFIRMING;
}

/* To each total, that for its place plus `offset`. */
static void add_evidence(const struct legend *legend, int offset, float *restrict totals, int count)
{
    int i = 0;
    for (; i < -offset && i < count; i++) {
        totals[i] += evidence_in(legend, i + offset);
    }
    for (; i < count; i++) {
        totals[i] += legend->evidence[i + offset];
    }
}

/* Reads so many rows, spread evenly, and ranks every sequence by all the rows that have been read.
 */
static struct ranking rank(const struct sequence *sequence, int sample)
{
    sample = sample < sequence->count ? sample : sequence->count;
    for (int i = 0; i < sample; i++) {
        read_row(sequence, (2 * i + 1) * sequence->count / (2 * sample));
    }
    struct ranking ranking = {.best = -INFINITY, .next = -INFINITY};
    for (int step = 1; step <= LARGEST_STEP; step++) {
        int count = NUMBER_COUNT - (sequence->count > 3 ? sequence->count - 3 : 0) * step;
        float totals[NUMBER_COUNT] = {0}; /* by the third row's number */
        for (int row = 0; row < sequence->count; row++) {
            if (sequence->legends[row] != NULL) {
                add_evidence(sequence->legends[row], (row - 2) * step, totals, count);
            }
        }
        totals[1 + 2 * step] += START_AT_ONE;
        for (int i = 0; i < count; i++) {
            float total = totals[i] + (step == 1 ? STEP_OF_ONE : 0);
            if (total > ranking.next) {
                ranking = total > ranking.best
                              ? (struct ranking){i - 2 * step, step, total, ranking.best}
                              : (struct ranking){ranking.first, ranking.step, ranking.best, total};
            }
        }
    }
    return ranking;
}

/*
 * The evidence that each number is in its own row, and not in the others. A column of one letter
 * has some for every digit, but none for their order.
 */
static float order_of(const struct sequence *sequence, int first, int step)
{
    float total = 0;
    for (int row = 0; row < sequence->count; row++) {
        float sum = 0;
        float count = 0;
        for (int other = 0; sequence->legends[row] != NULL && other < sequence->count; other++) {
            if (other != row && sequence->legends[other] != NULL) {
                sum += expf(evidence_in(sequence->legends[other], first + row * step));
                count++;
            }
        }
        total += count > 0 ? evidence_in(read_row(sequence, row), first + row * step) -
                                 logf(greater(sum / count, 1))
                           : 0;
    }
    return total;
}

static float rival_to(float best)
{
    return best - RIVAL - RIVAL_SHARE * best;
}

bool sequence_fit(struct sequence *sequence)
{
    bool fits = false;
    bool is_promising = true;
    bool is_settled = false;
    for (size_t i = 0; i < COUNT_OF(SAMPLES) && is_promising && !is_settled; i++) {
        struct ranking ranking = rank(sequence, SAMPLES[i]);
        float order = order_of(sequence, ranking.first, ranking.step);
        is_promising = order > PROMISING * (float)(i + 1);
        fits = order >= (ranking.first == 1 && ranking.step == 1 ? FITTING_FROM_ONE : FITTING);
        is_settled = fits && ranking.next < rival_to(ranking.best);
        sequence->first = ranking.first;
        sequence->step = fits ? ranking.step : 0;
    }
    return fits;
}

float sequence_allows(const struct sequence *sequence, int first, int step)
{
    struct ranking ranking = rank(sequence, SAMPLES[0]);
    if (ranking.next >= rival_to(ranking.best) || ranking.best < FITTING ||
        order_of(sequence, first, step) < FITTING) {
        ranking = rank(sequence, MOST_READ);
    }
    float evidence = 0;
    for (int row = 0; row < sequence->count; row++) {
        evidence += sequence->legends[row] != NULL
                        ? evidence_in(sequence->legends[row], first + row * step)
                        : 0;
    }
    bool is_enough =
        sequence->count > 2 ? order_of(sequence, first, step) >= EXPECTED : evidence > CONFIRMING;
    float share = lesser((evidence + START_AT_ONE + STEP_OF_ONE) / greater(ranking.best, 1), 1);
    return is_enough && share >= LEAST_SHARE ? share : 0;
}
