/*
 * vote: which of the factions D and R wins an elimination vote.
 *
 * This is the plugin to copy. It reads its input with the SDK, writes its answer to the host, and
 * exports the constant at the bottom. The puzzle itself is in election.c.
 */
#include "election.h"

#include <graderd/text.h>

/* The input is an optional count, and then a letter per employee. */
static void read_employees(struct graderd_text *text, struct election *election)
{
    struct graderd_place header = text->place;
    size_t expected = 0;
    if (graderd_text_at_number(text)) {
        expected = graderd_text_number(text, "the number of employees", 1, SIZE_MAX);
    }

    size_t found = 0;
    while (graderd_text_more(text)) {
        char letters[16384];
        size_t count = graderd_text_letters(text, "D or R", "DR", letters, sizeof letters);
        election_add(election, letters, count);
        found += count;
    }

    /* A reader keeps only its first refusal, so these are silent after an earlier mistake. */
    if (found < expected) {
        graderd_text_refuse_short(text, header, "too few letters: the header says %zu, found %zu",
                                  expected, found);
    } else if (found > expected && expected > 0) {
        graderd_text_refuse(text, header, "too many letters: the header says %zu, found %zu",
                            expected, found);
    }
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    /* The file's size bounds the memory. Its header could say anything. */
    struct election *election = election_create(job->input.length);
    if (election == NULL) {
        return graderd_out_of_memory(host);
    }

    struct graderd_text text = graderd_text_open(host, job->input);
    read_employees(&text, election);
    if (text.status == GRADERD_OK) {
        const char answer[] = {election_decide(election), '\n'};
        host->write(host, answer, sizeof answer);
    }
    election_free(election);
    return text.status;
}

/* The rest of the code is optional. It claims files that are dropped outside any queue. */
static graderd_likeness match(struct graderd_text *text)
{
    bool counted = graderd_text_at_number(text);
    if (counted) {
        graderd_text_number(text, "a count", 1, SIZE_MAX);
    }
    if (!graderd_text_more(text)) {
        return text->status == GRADERD_BAD_INPUT ? GRADERD_NOT_MINE : GRADERD_MAYBE_MINE;
    }
    struct graderd_shape line = graderd_text_shape(text, "DR");
    size_t typos = line.characters - line.letters;
    if (typos == 0 || (counted && typos < line.letters)) {
        return GRADERD_MINE;
    }
    return typos <= line.characters / 4 ? GRADERD_MAYBE_MINE : GRADERD_NOT_MINE;
}

static graderd_likeness probe(const struct graderd_host *host, const struct graderd_job *job)
{
    return graderd_text_probe(host, job->input, match);
}

static const struct graderd_probe prober = {sizeof prober, GRADERD_PROBE, probe};
static const void *const extensions[] = {&prober, NULL};

const struct graderd_plugin graderd_plugin_v1 = {
    .size = sizeof graderd_plugin_v1,
    .name = "vote",
    .version = GRADERD_VERSION,
    .description = "Finds which faction wins an elimination vote",
    .solve = solve,
    .extensions = extensions,
};
