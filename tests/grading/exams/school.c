#include "school.h"

#include "base/text.h"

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

static const char *cell_of(const char *row, int column)
{
    struct buffer cell = {0};
    bool quoted = false;
    for (; *row != '\n' && *row != '\0'; row++) {
        if (*row == '"') {
            quoted = !quoted;
        } else if (*row == ',' && !quoted) {
            column--;
        } else if (column == 0) {
            buffer_append(&cell, row, 1);
        }
    }
    return scratch_keep(buffer_take(&cell));
}

const char *scores_in(const char *outbox_folder)
{
    const char *path = formatted("%s/gradebook.csv", outbox_folder);
    struct buffer scores = {0};
    const char *end = exists(path) ? strchr(read_file(path), '\n') : NULL;
    for (; end != NULL && end[1] != '\0'; end = strchr(end + 1, '\n')) {
        buffer_printf(&scores, "%s%s=%s%s", scores.length > 0 ? " " : "",
                      cell_of(end + 1, STUDENT_COLUMN), cell_of(end + 1, SCORE_COLUMN),
                      *cell_of(end + 1, REVIEW_COLUMN) != '\0' ? "?" : "");
    }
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
