#include "grading/outputs/wording.h"

#include "grading/outputs/cells.h"
#include "lib/text.h"

#include <math.h>

char *wording_of_answer(const struct key_question *question)
{
    if (question->dropped) {
        return text_copy("dropped");
    }
    if (question_is_in_points(question->traits.kind)) {
        return text_format("written, out of %g", question->answers->points);
    }
    const struct key_traits *traits = &question->traits;
    struct buffer text = {0};
    for (size_t i = 0; i < question->answer_count; i++) {
        const struct key_answer *answer = &question->answers[i];
        buffer_printf(&text, "%s%s", i > 0 ? " or " : "", answer->marks);
        if (traits->tolerance > 0) {
            buffer_printf(&text, " ± %g%s", traits->tolerance * (traits->is_relative ? 100 : 1),
                          traits->is_relative ? "%" : "");
        }
        if (answer->points != 1) {
            buffer_append_text(&text, " (");
            cells_append_number(&text, answer->points);
            buffer_append_text(&text, " points)");
        }
    }
    buffer_append_text(&text, traits->gives_partial ? ", each option counting" : "");
    if (question->penalty != 0) {
        buffer_append_text(&text, question->penalty > 0 ? ", penalty " : ", any other ");
        cells_append_number(&text, fabs(question->penalty));
    }
    if (question->blank_points != 0) {
        buffer_append_text(&text, ", no mark ");
        cells_append_number(&text, question->blank_points);
    }
    return buffer_take(&text);
}
