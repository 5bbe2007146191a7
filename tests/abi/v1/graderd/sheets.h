/*
 * Extension: report who answered what, which the host writes to NAME.json.
 *
 * A plugin that reports sheets lists a plain graderd_extension with this id. In `solve` it asks
 * the host for the same id, and gets a graderd_sheets, or NULL if nobody wants this job's sheets.
 * All text is UTF-8.
 */
#ifndef GRADERD_SHEETS_H
#define GRADERD_SHEETS_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRADERD_SHEETS "sheets/1"

/* Something on a sheet that isn't a question. "student" and "version" mean what they say. */
struct graderd_field {
    size_t size;
    const char *name;
    const char *value;
    int32_t doubt; /* not 0 if a person should check it */
};

struct graderd_sheet {
    size_t size;
    size_t page;                        /* from 1; in text, the sheet's place in the file */
    const struct graderd_field *fields; /* ends with an entry whose size is 0; or NULL */
};

struct graderd_question {
    size_t size;
    const char *id;     /* "q1" */
    const char *marked; /* the marked options, such as "AC" or "" */
    int32_t doubt;      /* not 0 if a person should check it */
    size_t option_count;
    const uint8_t *grey;  /* per option, from 0 (filled) to 255 (empty); or NULL */
    const int32_t *boxes; /* per option, x, y, width and height in pixels; or NULL */
};

struct graderd_sheets {
    size_t size;
    const char *id; /* GRADERD_SHEETS */

    /* Begins a sheet. It ends with the next one, or with the job. */
    void (*sheet)(const struct graderd_host *host, const struct graderd_sheet *sheet);

    /* Adds a question to the sheet that was begun last. */
    void (*question)(const struct graderd_host *host, const struct graderd_question *question);

    /* Says why a page couldn't be read. A file with rejected pages and no sheet fails. */
    void (*reject)(const struct graderd_host *host, size_t page, const char *reason);
};

#ifdef __cplusplus
}
#endif

#endif
