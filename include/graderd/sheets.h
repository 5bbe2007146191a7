/*
 * Extension: report who answered what, which the host writes to NAME.json.
 *
 * A plugin that reports sheets lists a plain graderd_extension with this id. In `solve` it asks
 * the host for the same id, and gets a graderd_sheets. All text is UTF-8. A picture or a crop is
 * named by the suffix that the plugin gives it in the host's `attach`.
 */
#ifndef GRADERD_SHEETS_H
#define GRADERD_SHEETS_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRADERD_SHEETS "sheets/1"

/*
 * Something on a sheet that isn't a question. "student" and "version" mean what they say. A doubt
 * about "layout" is one about the whole form. A name that starts with "spare" is for a field whose
 * meaning isn't known: the host takes it for the student or the version if the roster or the keys
 * bear that out.
 */
struct graderd_field {
    size_t size;
    const char *name;
    const char *value;
    int32_t doubt;    /* not 0 if a person should check it */
    const char *crop; /* a picture of it as it was scanned; or NULL */
};

/*
 * What a plugin has guessed a form to be, from one sheet alone. The host takes the best proposal
 * for the form that most of an exam's sheets propose, and reads the others again with that as the
 * plugin's `layout` option. They must then propose what they did before.
 */
struct graderd_proposal {
    size_t size;
    const char *layout; /* a side file's suffix */
    const char *form;   /* any text that is the same for sheets that agree */
    size_t merit;       /* more is better; 0 if nothing bears the guess out */
};

/*
 * Where a sheet stands in a paper of several pages. The host joins those of one copy, or with no
 * copy those that follow each other in a file. Any of them may have the student and the version.
 */
struct graderd_side {
    size_t size;
    const char *copy; /* tells one printed copy from the others; or NULL */
    size_t number;    /* from 1 */
    size_t count;     /* at most 255 */
};

typedef int32_t graderd_question_kind;
enum {
    GRADERD_CHOICE = 0,
    GRADERD_NUMBER = 1, /* `marked` is such as "-3.5" */
    GRADERD_WRITTEN = 2 /* a person marks it, from its crop */
};

struct graderd_sheet {
    size_t size;
    size_t page;                             /* from 1; in text, the sheet's place in the file */
    const struct graderd_field *fields;      /* ends with an entry whose size is 0; or NULL */
    const char *layout;                      /* the form's name, or "guessed"; or NULL */
    const char *picture;                     /* shows what was read; or NULL */
    const struct graderd_proposal *proposal; /* or NULL */
    const struct graderd_side *side;         /* or NULL */
};

struct graderd_question {
    size_t size;
    const char *id;     /* "q1" */
    const char *marked; /* the marked options, such as "AC" or "" */
    int32_t doubt;      /* not 0 if a person should check it */
    size_t option_count;
    const uint8_t *grey;       /* per option, from 0 (filled) to 255 (empty); or NULL */
    const int32_t *boxes;      /* per option, x, y, width and height in pixels; or NULL */
    const char *const *labels; /* per option; or NULL for A, B, C and so on */
    const char *crop;          /* a picture of it as it was scanned; or NULL */
    int32_t has_cancellation; /* not 0 if its only doubt is a mark that the student has cancelled */
    graderd_question_kind kind;
};

struct graderd_sheets {
    size_t size;
    const char *id; /* GRADERD_SHEETS */

    /*
     * 0 if nobody will look at this job's sheets or side files, so that a plugin can save the work
     * of its questions and pictures. It still reports each page as a sheet, rejected or skipped.
     */
    int32_t wanted;

    /* Begins a sheet. It ends with the next one, or with the job. */
    void (*sheet)(const struct graderd_host *host, const struct graderd_sheet *sheet);

    /* Adds a question to the sheet that was begun last. */
    void (*question)(const struct graderd_host *host, const struct graderd_question *question);

    /*
     * Says why a page couldn't be read. A side file such as "page-3.jpg" is taken for its picture.
     * A file with rejected pages and no sheet fails.
     */
    void (*reject)(const struct graderd_host *host, size_t page, const char *reason);

    /* Passes over an empty page in silence. A file with skipped pages and no sheet fails. */
    void (*skip)(const struct graderd_host *host, size_t page);
};

#ifdef __cplusplus
}
#endif

#endif
