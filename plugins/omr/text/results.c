#include "text/results.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>

/*
 * A bit per filled box, with A in the lowest. A box is filled if its grey is 127 or less, which is
 * to say that its top bit is clear. The product gathers those bits of A to D.
 */
static unsigned filled_boxes(const struct question *question)
{
    uint32_t first_four;
    memcpy(&first_four, question->grey, sizeof first_four);
    uint32_t gathered = (~le32toh(first_four) & 0x80808080) * 0x00204081 >> 28;
    return gathered | (unsigned)(question->grey[4] <= 127) << 4;
}

static void report_question(const struct results *results, const struct question *question,
                            size_t number)
{
    char id[32];
    snprintf(id, sizeof id, "q%zu", number);

    char marked[BOX_COUNT + 1] = "";
    size_t marked_count = 0;
    unsigned filled = filled_boxes(question);
    for (unsigned box = 0; box < BOX_COUNT; box++) {
        if ((filled >> box & 1) != 0) {
            marked[marked_count++] = (char)('A' + box);
        }
    }

    const struct graderd_question report = {
        .size = sizeof report,
        .id = id,
        .marked = marked,
        .option_count = BOX_COUNT,
        .grey = question->grey,
    };
    results->sheets->question(results->host, &report);
}

void results_open(struct results *results, const struct graderd_host *host)
{
    results->host = host;
    results->sheets = host->extension(host, GRADERD_SHEETS);
    results->sheet_count = 0;
    results->question_count = 0;
    graderd_answer_open(&results->answer, host);
}

void results_begin_sheet(struct results *results)
{
    results->sheet_count++;
    results->question_count = 0;
    const struct graderd_sheet sheet = {.size = sizeof sheet, .page = results->sheet_count};
    results->sheets->sheet(results->host, &sheet);
}

void results_add(struct results *results, const struct question *questions, size_t count)
{
    /* By filled_boxes: a letter where just one bit is set. A branch here would often miss. */
    static const char verdicts[(1 << BOX_COUNT) + 1] = "*AB*C***D*******E***************";

    char lines[RESULTS_BATCH][2] = {{0}};
    for (size_t i = 0; i < count; i++) {
        lines[i][0] = verdicts[filled_boxes(&questions[i])];
        lines[i][1] = '\n';
    }
    graderd_answer_write(&results->answer, lines, count * sizeof *lines);

    for (size_t i = 0; results->sheets->wanted && i < count; i++) {
        report_question(results, &questions[i], results->question_count + i + 1);
    }
    results->question_count += count;
}

void results_close(struct results *results)
{
    graderd_answer_flush(&results->answer);
}
