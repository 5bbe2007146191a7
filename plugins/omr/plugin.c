/* omr: which boxes are filled on multiple-choice answer sheets. */
#include "text/probe.h"
#include "text/sheets.h"

#include <graderd/sheets.h>

static const struct graderd_probe prober = {sizeof prober, GRADERD_PROBE, text_probe};
static const struct graderd_extension reports_sheets = {sizeof reports_sheets, GRADERD_SHEETS};
static const void *const extensions[] = {&prober, &reports_sheets, NULL};

const struct graderd_plugin graderd_plugin_v1 = {
    .size = sizeof graderd_plugin_v1,
    .name = "omr",
    .version = GRADERD_VERSION,
    .description = "Reads multiple-choice answer sheets",
    .solve = text_read_sheets,
    .extensions = extensions,
};
