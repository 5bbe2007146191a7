/* Writes clean text again as an editor, a spreadsheet or a person might have saved it. */
#ifndef TESTS_FORMS_H
#define TESTS_FORMS_H

#include <graderd/plugin.h>

#include <stdbool.h>

/* All text is UTF-8, and what is NULL stays as it was. */
struct form {
    const char *file_start;
    const char *line_start;
    const char *space;           /* between numbers */
    const char *between_letters; /* on one line */
    const char *line_end;
    const char *last_line_end;
    bool lower_case;
    const char *encoding; /* as iconv names it */
};

/* `clean` is ASCII, and ends with a newline. Free the result with form_free. */
struct graderd_bytes form_apply(const struct form *form, const char *clean);

void form_free(struct graderd_bytes saved);

#endif
