/* hotel: the name that begins where HOTEL ends on a sign, and repeats its moves. */
#include "probe.h"
#include "rows.h"

#include <stdio.h>

struct route {
    char text[160];
};

static struct route describe(const struct path *path)
{
    struct route route;
    snprintf(route.text, sizeof route.text, "from row %zu, column %zu to row %zu, column %zu",
             path->first.row + 1, path->first.column + 1, path->last.row + 1,
             path->last.column + 1);
    return route;
}

/* Answers with the name, or says why there is none. `text` stands just after the header. */
static graderd_status report(const struct graderd_host *host, struct graderd_text *text,
                             struct header header, const struct finding *finding)
{
    if (finding->kind == FOUND_ONE_NAME) {
        host->write(host, finding->path.name, WORD_LENGTH);
        host->write(host, "\n", 1);
        return GRADERD_OK;
    }

    struct graderd_place place = rows_locate(text, header, finding->path.first);
    if (finding->kind == FOUND_TWO_NAMES) {
        graderd_text_refuse(text, place,
                            "expected one name, found that HOTEL %s gives %s, and HOTEL %s "
                            "gives %s",
                            describe(&finding->path).text, finding->path.name,
                            describe(&finding->rival).text, finding->rival.name);
    } else if (finding->kind == FOUND_OFF_SIGN) {
        graderd_text_refuse(text, place, "found HOTEL %s, but the name runs off the sign after %s",
                            describe(&finding->path).text, finding->path.name);
    } else {
        graderd_text_refuse(text, place,
                            "found no HOTEL from row 1, column 1 to row %zu, column %zu; each of "
                            "its letters must share a side with the one before",
                            header.rows, header.columns);
    }
    return text->status;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    struct graderd_text text = graderd_text_open(host, job->input);
    struct header header = rows_read_header(&text);
    if (text.status != GRADERD_OK) {
        return text.status;
    }
    /* A sign that the file is too small to hold gets no memory. Reading finds where it fails. */
    if (header.rows > job->input.length / header.columns) {
        rows_read(&text, header, NULL);
        return text.status;
    }

    struct sign *sign = sign_create(header.rows, header.columns);
    if (sign == NULL) {
        return graderd_out_of_memory(host);
    }
    struct graderd_text start = text;
    rows_read(&text, header, sign);
    struct finding finding = sign_finding(sign);
    sign_free(sign);
    return text.status == GRADERD_OK ? report(host, &start, header, &finding) : text.status;
}

static const struct graderd_probe prober = {sizeof prober, GRADERD_PROBE, probe_sign};
static const void *const extensions[] = {&prober, NULL};

const struct graderd_plugin graderd_plugin_v1 = {
    .size = sizeof graderd_plugin_v1,
    .name = "hotel",
    .version = GRADERD_VERSION,
    .description = "Finds a hotel's name on its sign",
    .solve = solve,
    .extensions = extensions,
};
