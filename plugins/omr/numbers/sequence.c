#include "numbers/sequence.h"

enum {
    NOT_YET = LEGEND_NOTHING - 1,
    LARGEST_STEP = 10, /* columns, on a form that is numbered across */
    SAMPLE = 4,        /* rows that settle it if they all agree */
    LARGER_SAMPLE = 9, /* and that end it if hardly any do */
    LEAST_AGREEING = 3,
    AGREEING_PERCENT = 40,
    MOST_READ = 30
};

struct sequence sequence_over(const struct legends *legends, const struct frame *strips, int count,
                              struct arena *arena)
{
    struct sequence sequence = {legends, strips, ARENA_NEW(arena, int, (size_t)count), count, 0, 0};
    for (int row = 0; row < count; row++) {
        sequence.numbers[row] = NOT_YET;
    }
    return sequence;
}

int sequence_read(struct sequence *sequence, int row)
{
    if (sequence->numbers[row] == NOT_YET) {
        sequence->numbers[row] = legend_read(sequence->legends, sequence->strips[row]);
    }
    return sequence->numbers[row];
}

static int count_read_agreeing(const struct sequence *sequence, int first, int step)
{
    int agreeing = 0;
    for (int row = 0; row < sequence->count; row++) {
        agreeing += sequence->numbers[row] >= 0 && sequence->numbers[row] == first + row * step;
    }
    return agreeing;
}

int sequence_count_agreeing(struct sequence *sequence, int first, int step)
{
    for (int row = 0; row < sequence->count; row++) {
        sequence_read(sequence, row);
    }
    return count_read_agreeing(sequence, first, step);
}

/* Reads rows that are spread evenly, and returns how many agree with the best sequence. */
static int fit_to(struct sequence *sequence, int sample, int *read_count)
{
    sample = sample < sequence->count ? sample : sequence->count;
    for (int i = 0; i < sample; i++) {
        sequence_read(sequence, i * (sequence->count - 1) / (sample > 1 ? sample - 1 : 1));
    }
    int most = 0;
    *read_count = 0;
    for (int row = 0; row < sequence->count; row++) {
        *read_count += sequence->numbers[row] != NOT_YET;
        for (int step = 1; sequence->numbers[row] >= 0 && step <= LARGEST_STEP; step++) {
            int first = sequence->numbers[row] - row * step;
            int agreeing = count_read_agreeing(sequence, first, step);
            /* At most a heading or two can come before the first question. */
            if (agreeing > most && first >= -step) {
                most = agreeing;
                sequence->first = first;
                sequence->step = step;
            }
        }
    }
    return most;
}

bool sequence_fit(struct sequence *sequence)
{
    int read = 0;
    int agreeing = fit_to(sequence, SAMPLE, &read);
    if (agreeing < read && agreeing > 0) {
        agreeing = fit_to(sequence, LARGER_SAMPLE, &read);
    }
    if (agreeing < read - 2 && agreeing > 1) {
        agreeing = fit_to(sequence, MOST_READ, &read);
    }
    bool fits = agreeing >= LEAST_AGREEING && agreeing * 100 >= read * AGREEING_PERCENT;
    sequence->step = fits ? sequence->step : 0;
    return fits;
}
