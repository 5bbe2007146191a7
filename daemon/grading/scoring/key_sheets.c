/* A sheet that is filled in with the number 9999999999 is its version's key, as in open-mcr. */
#include "grading/scoring/steps.h"

static bool is_settled(const struct row *row)
{
    bool has_mark = false;
    bool has_doubt = row->concerns != 0;
    for (size_t i = 0; i < row->sheet->form->count; i++) {
        has_mark |= row->marked[i][0] != '\0';
        has_doubt |= row->doubts[i];
    }
    return has_mark && !has_doubt;
}

static struct key key_of(const struct row *row, struct arena *arena)
{
    const struct form *form = row->sheet->form;
    struct key_version *version = ARENA_NEW(arena, struct key_version, 1);
    struct key_question *questions = ARENA_NEW(arena, struct key_question, form->count);
    struct key_answer *answers = ARENA_NEW(arena, struct key_answer, form->count);
    *version = (struct key_version){row->version, questions, 0};
    for (size_t i = 0; i < form->count; i++) {
        if (row->marked[i][0] != '\0') {
            answers[i] = (struct key_answer){row->marked[i], 1};
            questions[version->count++] = (struct key_question){
                form->questions[i].id, .answers = &answers[i], .answer_count = 1};
        }
    }
    return (struct key){row->sheet->source, version, 1,
                        row->sheet->layout_doubt ? row->sheet : NULL};
}

struct key *key_sheets_take(struct grades *grades, size_t *key_count, struct arena *arena)
{
    const struct exam *exam = grades->exam;
    struct key *keys = ARENA_NEW(arena, struct key, 0);
    size_t count = 0;
    size_t kept = 0;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (!row->is_key_sheet || !is_settled(row)) {
            grades->rows[kept++] = *row;
            continue;
        }
        /* The one with no version comes first, so it covers only those that have no sheet. */
        keys = arena_extend(arena, keys, count, sizeof *keys);
        keys[count++] = key_of(row, arena);
        grades_remark(grades,
                      arena_format(arena,
                                   "%s has the number %s, so it is a key and no student's sheet. "
                                   "A key that is dropped as such outranks it.",
                                   row->sheet->source, row->student),
                      arena);
    }
    grades->row_count = kept;
    for (size_t i = 0; i < exam->key_count; i++) {
        keys = arena_extend(arena, keys, count, sizeof *keys);
        keys[count++] = exam->keys[i];
    }
    *key_count = count;
    return keys;
}
