#include "grading/outputs/wording.h"

#include "base/text.h"
#include "grading/outputs/cells.h"

char *wording_of_answer(const struct key_question *question)
{
    if (question->dropped) {
        return text_copy("dropped");
    }
    struct buffer text = {0};
    for (size_t i = 0; i < question->answer_count; i++) {
        const struct key_answer *answer = &question->answers[i];
        buffer_printf(&text, "%s%s", i > 0 ? " or " : "", answer->marks);
        if (answer->points != 1) {
            buffer_append_text(&text, " (");
            cells_append_number(&text, answer->points);
            buffer_append_text(&text, " points)");
        }
    }
    if (question->penalty != 0) {
        buffer_append_text(&text, ", penalty ");
        cells_append_number(&text, question->penalty);
    }
    return buffer_take(&text);
}
