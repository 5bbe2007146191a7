/*
 * A self-contained web page: files from pages/, and data that its scripts read as JSON. The data is
 * appended to a buffer piece by piece. `name` is NULL for the whole, and for an item of a list.
 */
#ifndef GRADING_OUTPUTS_PAGE_H
#define GRADING_OUTPUTS_PAGE_H

#include "base/embedded.h"
#include "grading/model/exam.h"
#include "lib/error.h"
#include "lib/records/codec.h"

extern const struct embedded_file PAGE_FILES[];

/* `bracket` is '{' or '[', and then '}' or ']'. */
void page_open(struct buffer *data, const char *name, char bracket);
void page_close(struct buffer *data, char bracket);

/* NULL and NAN become null. */
void page_text(struct buffer *data, const char *name, const char *text);
void page_number(struct buffer *data, const char *name, double number);
void page_count(struct buffer *data, const char *name, size_t count);
void page_flag(struct buffer *data, const char *name, bool flag);
void page_answer(struct buffer *data, const char *name, const struct key_question *question);

/* The pictures that a page still has room for. */
struct album {
    const struct exam *exam;
    size_t room;     /* in bytes */
    size_t left_out; /* for lack of room */
};

/* Its media type; or NULL, since a plugin made it and a format such as SVG could carry a script. */
const char *page_picture_type(struct bytes picture);

/* Adds a picture's address, or returns false if it has none. */
bool page_link(struct buffer *data, const char *name, const struct exam *exam,
               const struct sheet *sheet, const char *subject);

/*
 * Adds a data URI, or returns false unless there is a picture and room for it. For an exam that
 * fetches no pictures, it is page_link.
 */
bool page_picture(struct buffer *data, const char *name, struct album *album,
                  const struct sheet *sheet, const char *subject);

/* Frees the data. `files` names the style sheets, the body and the scripts, and then NULL. */
bool page_write(const char *const *files, struct buffer *data, int fd, struct error *error);

#endif
