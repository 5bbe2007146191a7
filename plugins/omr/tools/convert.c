#include "layout/file.h"
#include "layout/json.h"
#include "scan/marker.h"
#include "tools/output.h"
#include "tools/tools.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char TOOL[] = "convert";

static const char HELP[] =
    "Usage: graderd omr convert TEMPLATE -o LAYOUT\n"
    "\n"
    "Writes an OMRChecker template.json as a layout file that reads the same.\n"
    "The marker's picture, if there is one, is copied to the layout's folder.\n"
    "\n"
    "  -o, --output FILE  the layout to write, or - for standard output\n"
    "  -h, --help         show this\n";

enum {
    MARKER_LIMIT = 64 << 20 /* bytes; a marker is a small crop */
};

struct request {
    const char *template;
    const char *output;
    bool wants_help;
};

static bool parse_request(int argc, char **argv, struct request *request, struct error *error)
{
    static const struct option OPTIONS[] = {
        {"output", required_argument, NULL, 'o'}, {"help", no_argument, NULL, 'h'}, {0}};
    optind = 0; /* the host may have used getopt already */
    for (int option = 0; (option = getopt_long(argc, argv, ":ho:", OPTIONS, NULL)) != -1;) {
        if (option == ':' || option == '?') {
            return input_refuse_option(option, argv[optind - 1], error);
        }
        request->wants_help |= option == 'h';
        request->output = option == 'o' ? optarg : request->output;
    }
    if (request->wants_help) {
        return true;
    }
    if (optind != argc - 1) {
        return error_status(error, GRADERD_BAD_OPTIONS, "name one template");
    }
    request->template = argv[optind];
    if (*request->output == '\0') {
        return error_status(error, GRADERD_BAD_OPTIONS, "name the layout, as in -o layout.json");
    }
    return !output_would_replace(request->output, request->template) ||
           error_status(error, GRADERD_BAD_OPTIONS,
                        "the template and the layout must be different files");
}

static const char *beside(const char *path, const char *name, struct arena *arena)
{
    return arena_format(arena, "%.*s%s", (int)(basename(path) - path), path, name);
}

/* Another form's marker may have the same name, so a file that is there is never replaced. */
static bool copy_marker(const struct request *request, const char *name, struct arena *arena,
                        struct error *error)
{
    const char *source = beside(request->template, name, arena);
    const char *copy = beside(request->output, name, arena);
    if (strcmp(request->output, "-") == 0 || access(source, F_OK) != 0) {
        output_warn(TOOL, "put the marker's picture, %s, in the layout's folder", name);
        return true;
    }
    struct graderd_bytes picture;
    if (!input_read(source, MARKER_LIMIT, arena, &picture, error) ||
        marker_decode(picture, name, arena, error) == NULL) {
        return false;
    }
    if (access(copy, F_OK) != 0) {
        return output_write(copy, picture, error);
    }
    struct graderd_bytes old;
    return input_read(copy, MARKER_LIMIT, arena, &old, error) &&
           ((old.length == picture.length && memcmp(old.data, picture.data, old.length) == 0) ||
            error_status(error, GRADERD_FAILED,
                         "%s is not the template's marker; move it, or choose another folder",
                         copy));
}

static bool convert(const struct request *request, struct arena *arena, struct error *error)
{
    struct graderd_bytes file;
    if (!input_read(request->template, LAYOUT_FILE_LIMIT, arena, &file, error)) {
        return false;
    }
    const struct layout *layout = layout_parse(file, arena, error);
    if (layout == NULL) {
        return error_prefix(error, "%s", request->template);
    }
    const char *marker = layout->marker_file;
    if (marker != NULL &&
        output_would_replace(request->output, beside(request->output, marker, arena))) {
        return error_status(error, GRADERD_FAILED, "the layout can't have its marker's name");
    }
    return (marker == NULL || copy_marker(request, marker, arena, error)) &&
           output_write_layout(request->output, layout, arena, error);
}

int tool_convert(int argc, char **argv)
{
    struct request request = {.template = "", .output = ""};
    struct error error;
    if (!parse_request(argc, argv, &request, &error)) {
        return output_misuse(TOOL, &error);
    }
    if (request.wants_help) {
        fputs(HELP, stdout);
        return TOOL_DONE;
    }
    struct arena arena = {0};
    bool is_done = convert(&request, &arena, &error);
    arena_free(&arena);
    return is_done ? TOOL_DONE : output_refusal(TOOL, &error);
}
