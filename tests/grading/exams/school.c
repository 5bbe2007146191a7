#include "school.h"

#include "lib/tables/table.h"
#include "lib/text.h"

#include <string.h>

enum {
    STUDENT_COLUMN = 0,
    SCORE_COLUMN = 3,
    REVIEW_COLUMN = 6
};

void hand_in(const char *path, const char *text)
{
    drop(formatted("inbox/quiz/%s", path), text);
}

const char *run_once(int status)
{
    return run_graderd(status, "watch", "-c", CONFIG, "--once").err;
}

const char *scores_in(const char *outbox_folder)
{
    const char *path = formatted("%s/gradebook.csv", outbox_folder);
    const char *text = exists(path) ? read_file(path) : "";
    struct arena arena = {0};
    struct table table;
    struct error fault;
    assert_true(table_read(text, strlen(text), &arena, &table, &fault));
    struct buffer scores = {0};
    for (size_t row = 1; row < table.row_count; row++) {
        buffer_printf(&scores, "%s%s=%s%s", row > 1 ? " " : "",
                      table_cell(&table, row, STUDENT_COLUMN),
                      table_cell(&table, row, SCORE_COLUMN),
                      *table_cell(&table, row, REVIEW_COLUMN) != '\0' ? "?" : "");
    }
    arena_free(&arena);
    return scratch_keep(buffer_take(&scores));
}

void await_scores(const char *exam, const char *scores)
{
    const char *folder = formatted("outbox/quiz/%s", exam);
    for (int64_t deadline = wait_deadline(); !text_equal(scores_in(folder), scores);) {
        wait_a_moment(deadline, formatted("\"%s\" and not \"%s\"", scores, scores_in(folder)));
    }
}

size_t count_in(const char *text, const char *part)
{
    size_t count = 0;
    for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}
