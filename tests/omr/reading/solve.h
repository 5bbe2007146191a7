/* Has the real program read a file of the scratch folder. Any surprise fails the test. */
#ifndef READING_SOLVE_H
#define READING_SOLVE_H

#include "harness/harness.h"
#include "lib/arena.h"

#include <graderd/plugin.h>

#include <jansson.h>

/* Memory that lasts until the program ends. The JSON values from here live in it. */
struct arena *lasting(void);

void save_bytes(const char *path, struct graderd_bytes bytes);
struct graderd_bytes load_bytes(const char *path, struct arena *arena);

json_t *parse_json(const char *text);

/* What `solve --json` prints. `layout` may be NULL. */
json_t *solve(const char *path, const char *layout);

/* The one sheet of a file that has no rejected page. */
json_t *solve_sheet(const char *path, const char *layout);

/* The file must fail, with no answer, and with `words` in the reason. */
void expect_failure(const char *path, const char *layout, const char *words);

/* The member must be a string. */
const char *text_of(const json_t *object, const char *key);

json_t *item_of(const json_t *object, const char *key, size_t index);

/* The "page" of each item in a result's "sheets" or "rejected", as in "1 3". */
const char *pages_of(const json_t *result, const char *key);

bool is_doubted(const json_t *question);
bool doubts_field(const json_t *sheet, const char *field);

#endif
