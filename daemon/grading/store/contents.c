#include "grading/store/contents.h"

#include <string.h>

struct known_form {
    struct bytes bytes;
    struct form form;
    struct known_form *earlier;
};

static void code_texts(struct codec *codec, const char **texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        codec_text(codec, &texts[i]);
    }
}

static void code_questions(struct codec *codec, struct form *form)
{
    struct form_question *questions = CODEC_ARRAY(codec, form->questions, form->count);
    for (struct form_question *each = questions; each < questions + form->count; each++) {
        codec_text(codec, &each->id);
        const char **labels = CODEC_ARRAY(codec, each->labels, each->option_count);
        code_texts(codec, labels, each->option_count);
        each->kind = codec_choice(codec, each->kind, QUESTION_WRITTEN);
    }
}

static const struct form *find_form(struct codec *codec, struct forms *forms, struct bytes bytes)
{
    struct known_form *known = forms->latest;
    while (known != NULL && (known->bytes.length != bytes.length ||
                             memcmp(known->bytes.data, bytes.data, bytes.length) != 0)) {
        known = known->earlier;
    }
    if (known == NULL) {
        known = ARENA_NEW(codec->arena, struct known_form, 1);
        *known = (struct known_form){.bytes = bytes, .earlier = forms->latest};
        struct codec inner = {.rest = bytes, .arena = codec->arena};
        code_questions(&inner, &known->form);
        codec->has_failed |= !codec_is_whole(&inner);
        forms->latest = known;
    }
    return &known->form;
}

/* A form is bytes of its own, so that it is known again without being read. None means `last`. */
static const struct form *code_form(struct codec *codec, struct forms *forms,
                                    const struct form *form, const struct form *last)
{
    struct buffer written = {0};
    if (codec->output != NULL && form != last) {
        code_questions(&(struct codec){.output = &written}, (struct form *)form);
    }
    struct bytes bytes = bytes_in(&written);
    codec_bytes(codec, &bytes);
    if (codec->output == NULL) {
        form = bytes.length > 0 || last == NULL ? find_form(codec, forms, bytes) : last;
    }
    buffer_free(&written);
    return form;
}

static void code_guesses(struct codec *codec, struct sheet *sheet)
{
    codec_flag(codec, &sheet->layout_doubt);
    codec_flag(codec, &sheet->is_guessed);
    codec_text_or_null(codec, &sheet->proposed_form);
    codec_size(codec, &sheet->merit);
    struct spare_field *spares = CODEC_ARRAY(codec, sheet->spares, sheet->spare_count);
    for (size_t i = 0; i < sheet->spare_count; i++) {
        codec_text(codec, &spares[i].name);
        codec_text(codec, &spares[i].value);
        codec_flag(codec, &spares[i].doubt);
    }
    size_t *places = CODEC_ARRAY(codec, sheet->cancellations, sheet->cancellation_count);
    for (size_t i = 0; i < sheet->cancellation_count; i++) {
        codec_size(codec, &places[i]);
        codec->has_failed |= places[i] >= sheet->form->count;
    }
}

static void code_responses(struct codec *codec, struct sheet *sheet)
{
    size_t count = sheet->form->count;
    if (codec->output == NULL) {
        codec->has_failed |= count > codec->rest.length;
        count = codec->has_failed ? 0 : count;
        sheet->marked = ARENA_NEW(codec->arena, const char *, count);
        sheet->doubts = ARENA_NEW(codec->arena, bool, count);
    }
    code_texts(codec, (const char **)sheet->marked, count);
    for (size_t i = 0; i < count; i++) {
        codec_flag(codec, (bool *)&sheet->doubts[i]);
    }
    codec_text(codec, &sheet->student);
    codec_text(codec, &sheet->version);
    codec_text(codec, &sheet->title);
    codec_flag(codec, &sheet->student_doubt);
    codec_flag(codec, &sheet->version_doubt);
    codec_flag(codec, &sheet->asks_for_student);
    codec_text_or_null(codec, &sheet->side.copy);
    codec_size(codec, &sheet->side.number);
    codec_size(codec, &sheet->side.count);
}

static void code_pictures(struct codec *codec, struct sheet *sheet)
{
    struct picture *pictures = CODEC_ARRAY(codec, sheet->pictures, sheet->picture_count);
    for (size_t i = 0; i < sheet->picture_count; i++) {
        codec_text(codec, &pictures[i].subject);
        codec_text(codec, &pictures[i].suffix);
    }
}

static void code_sheets(struct codec *codec, struct forms *forms, struct sheets *sheets)
{
    const struct form *last = NULL;
    struct sheet *items = CODEC_ARRAY(codec, sheets->items, sheets->count);
    for (struct sheet *sheet = items; sheet < items + sheets->count; sheet++) {
        codec_number(codec, &sheet->id.part);
        codec_text_or_null(codec, &sheet->rejection);
        code_pictures(codec, sheet);
        if (sheet->rejection == NULL) {
            last = sheet->form = code_form(codec, forms, sheet->form, last);
            code_responses(codec, sheet);
            code_guesses(codec, sheet);
        }
    }
}

static void code_answers(struct codec *codec, struct key_answer *answers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        codec_text(codec, &answers[i].marks);
        codec_real(codec, &answers[i].points);
    }
}

static void code_traits(struct codec *codec, struct key_traits *traits)
{
    traits->kind = codec_choice(codec, traits->kind, QUESTION_WRITTEN);
    codec_size(codec, &traits->size);
    codec_text_or_null(codec, &traits->labels);
    codec_real(codec, &traits->tolerance);
    codec_flag(codec, &traits->is_relative);
    codec_flag(codec, &traits->gives_partial);
    codec_size(codec, &traits->page);
    codec_text_or_null(codec, &traits->topic);
    codec_text_or_null(codec, &traits->same_as);
}

static void code_key(struct codec *codec, struct key *key)
{
    struct key_version *versions = CODEC_ARRAY(codec, key->versions, key->count);
    for (size_t i = 0; i < key->count; i++) {
        codec_text(codec, &versions[i].name);
        struct key_question *each = CODEC_ARRAY(codec, versions[i].questions, versions[i].count);
        for (size_t j = 0; j < versions[i].count; j++, each++) {
            codec_text(codec, &each->id);
            codec_flag(codec, &each->dropped);
            struct key_answer *answers = CODEC_ARRAY(codec, each->answers, each->answer_count);
            code_answers(codec, answers, each->answer_count);
            codec_real(codec, &each->penalty);
            codec_real(codec, &each->blank_points);
            codec_flag(codec, &each->is_literal);
            code_traits(codec, &each->traits);
        }
    }
}

static void code_answer_list(struct codec *codec, struct answer_list *list)
{
    struct listed_answer *items = CODEC_ARRAY(codec, list->items, list->count);
    for (size_t i = 0; i < list->count; i++) {
        codec_text(codec, &items[i].id);
        struct key_answer *accepted = CODEC_ARRAY(codec, items[i].accepted, items[i].count);
        code_answers(codec, accepted, items[i].count);
        codec_flag(codec, &items[i].is_weighted);
    }
}

static void code_marking(struct codec *codec, struct labels *questions, struct marking *marking)
{
    const char **labels = CODEC_ARRAY(codec, questions->items, questions->count);
    code_texts(codec, labels, questions->count);
    codec_real(codec, &marking->correct);
    codec_real(codec, &marking->incorrect);
    codec_real(codec, &marking->unmarked);
}

static void code_evaluation(struct codec *codec, struct evaluation *evaluation)
{
    codec_text_or_null(codec, &evaluation->table_name);
    codec_text_or_null(codec, &evaluation->picture_name);
    code_answer_list(codec, &evaluation->answers);
    code_marking(codec, &evaluation->questions, &evaluation->marking);
    struct section *sections = CODEC_ARRAY(codec, evaluation->sections, evaluation->section_count);
    for (size_t i = 0; i < evaluation->section_count; i++) {
        codec_text(codec, &sections[i].name);
        code_marking(codec, &sections[i].questions, &sections[i].marking);
    }
}

/* The exports copy a learning system's own columns from it. */
static void code_table(struct codec *codec, struct table *table)
{
    size_t cell_count = 0;
    struct table_row *rows = CODEC_ARRAY(codec, table->rows, table->row_count);
    for (size_t i = 0; i < table->row_count; i++) {
        codec_size(codec, &rows[i].count);
        if (codec->output == NULL) {
            codec->has_failed |= rows[i].count > TABLE_COLUMN_LIMIT;
            rows[i] = (struct table_row){.first = cell_count,
                                         .count = codec->has_failed ? 0 : rows[i].count};
            table->column_count =
                rows[i].count > table->column_count ? rows[i].count : table->column_count;
        }
        cell_count += rows[i].count;
    }
    size_t coded = cell_count;
    const char **cells = CODEC_ARRAY(codec, table->cells, coded);
    codec->has_failed |= coded != cell_count;
    for (size_t i = 0; !codec->has_failed && i < table->row_count; i++) {
        code_texts(codec, cells + rows[i].first, rows[i].count);
    }
}

static void code_roster(struct codec *codec, struct roster *roster)
{
    code_table(codec, &roster->table);
    codec_size(codec, &roster->header_row);
    codec_size(codec, &roster->number_column);
    codec_flag(codec, &roster->is_headed);
    struct person *people = CODEC_ARRAY(codec, roster->people, roster->person_count);
    for (size_t i = 0; i < roster->person_count; i++) {
        codec_text(codec, &people[i].name);
        codec_size(codec, &people[i].row);
        codec->has_failed |= people[i].row >= roster->table.row_count;
    }
}

static void code_part(struct codec *codec, struct part_id *id)
{
    codec_number(codec, &id->file);
    codec_number(codec, &id->part);
}

static void code_decision(struct codec *codec, struct decision *decision)
{
    decision->kind = codec_choice(codec, decision->kind, DECIDE_LATE);
    code_part(codec, &decision->page);
    codec_text_or_null(codec, &decision->student);
    codec_text(codec, &decision->question);
    codec_text(codec, &decision->value);
    codec_real(codec, &decision->points);
    codec_flag(codec, &decision->is_undoing);
    codec_size(codec, &decision->row);
    code_part(codec, &decision->target);
    codec_text_or_null(codec, &decision->marker);
    codec_text_or_null(codec, &decision->comment);
}

static void code_settings(struct codec *codec, struct settings *settings)
{
    settings->hand_back = codec_choice(codec, settings->hand_back, HAND_BACK_FULL);
    codec_text_or_null(codec, &settings->title);
    codec_flag(codec, &settings->allows_cancelling);
    codec_size(codec, &settings->pages);
    codec_text_or_null(codec, &settings->counts_as);
    for (size_t i = 0; i < WORD_COUNT; i++) {
        codec_text_or_null(codec, &settings->words[i]);
    }
    struct policy *each = CODEC_ARRAY(codec, settings->policies, settings->policy_count);
    for (size_t i = 0; i < settings->policy_count; i++, each++) {
        codec_text_or_null(codec, &each->problem);
        each->counts = codec_choice(codec, each->counts, COUNTS_LATEST);
        codec_number(codec, &each->deadline);
        codec_real(codec, &each->penalty);
        codec_number(codec, &each->period);
        codec_number(codec, &each->max_attempts);
        codec_real(codec, &each->points);
    }
}

static void code_judgement(struct codec *codec, struct judgement *judgement)
{
    codec_text_or_null(codec, &judgement->verdict);
    codec_real(codec, &judgement->share);
    codec_text_or_null(codec, &judgement->fault);
    codec_flag(codec, &judgement->is_marked_late);
    codec_flag(codec, &judgement->had_no_choice);
    codec_text_or_null(codec, &judgement->digest);
}

static void code_rubric(struct codec *codec, struct rubric *rubric)
{
    struct rubric_item *items = CODEC_ARRAY(codec, rubric->items, rubric->count);
    for (size_t i = 0; i < rubric->count; i++) {
        codec_text(codec, &items[i].question);
        codec_text(codec, &items[i].name);
        codec_text(codec, &items[i].text);
        codec_real(codec, &items[i].points);
    }
}

static void code_course(struct codec *codec, struct course *course)
{
    struct letter_grade *grades = CODEC_ARRAY(codec, course->grades, course->grade_count);
    for (size_t i = 0; i < course->grade_count; i++) {
        codec_text(codec, &grades[i].name);
        codec_real(codec, &grades[i].least);
    }
    struct exam_group *groups = CODEC_ARRAY(codec, course->groups, course->group_count);
    for (size_t i = 0; i < course->group_count; i++) {
        codec_text(codec, &groups[i].name);
        codec_text(codec, &groups[i].patterns);
        codec_real(codec, &groups[i].weight);
        codec_size(codec, &groups[i].drop_count);
    }
}

static void code_contents(struct codec *codec, struct forms *forms, struct contents *all)
{
    code_sheets(codec, forms, &all->sheets);
    codec_size(codec, &all->page_count);
    codec_flag(codec, &all->is_accepted);
    code_judgement(codec, &all->judgement);
    code_key(codec, &all->key);
    code_answer_list(codec, &all->answers);
    if (codec_choice(codec, all->evaluation != NULL, true)) {
        all->evaluation =
            all->evaluation ? all->evaluation : ARENA_NEW(codec->arena, struct evaluation, 1);
        code_evaluation(codec, all->evaluation);
    }
    code_roster(codec, &all->roster);
    code_settings(codec, &all->settings);
    code_rubric(codec, &all->rubric);
    code_course(codec, &all->course);
    struct decision *decisions = CODEC_ARRAY(codec, all->decisions, all->decision_count);
    for (size_t i = 0; i < all->decision_count; i++) {
        code_decision(codec, &decisions[i]);
    }
    struct test *tests = CODEC_ARRAY(codec, all->tests, all->test_count);
    for (size_t i = 0; i < all->test_count; i++) {
        codec_text(codec, &tests[i].name);
        codec_number(codec, &tests[i].digest);
        codec_text_or_null(codec, &tests[i].title);
        codec_real(codec, &tests[i].most);
    }
    codec_number(codec, &all->judging);
    struct part_id *erased = CODEC_ARRAY(codec, all->erased, all->erased_count);
    for (size_t i = 0; i < all->erased_count; i++) {
        code_part(codec, &erased[i]);
    }
    codec_text_or_null(codec, &all->refusals);
}

struct bytes contents_encode(const struct contents *contents, struct arena *arena)
{
    struct buffer written = {0};
    struct contents copy = *contents;
    code_contents(&(struct codec){.output = &written}, NULL, &copy);
    struct bytes body = {arena_copy(arena, written.data, written.length), written.length};
    buffer_free(&written);
    return body;
}

bool contents_decode(struct bytes body, struct forms *forms, struct arena *arena,
                     struct contents *contents)
{
    struct codec codec = {.rest = body, .arena = arena};
    *contents = (struct contents){0};
    code_contents(&codec, forms, contents);
    if (!codec_is_whole(&codec)) {
        *contents = (struct contents){0};
    }
    return codec_is_whole(&codec);
}

bool contents_erase(struct contents *contents, int64_t part)
{
    struct sheets *sheets = &contents->sheets;
    struct roster *roster = &contents->roster;
    size_t before = sheets->count + roster->person_count + contents->decision_count;
    size_t kept = 0;
    for (size_t i = 0; i < sheets->count; i++) {
        sheets->items[kept] = sheets->items[i];
        kept += sheets->items[i].id.part != part;
    }
    sheets->count = kept;
    kept = 0;
    for (size_t i = 0; i < contents->decision_count; i++) {
        contents->decisions[kept] = contents->decisions[i];
        kept += (int64_t)contents->decisions[i].row != part;
    }
    contents->decision_count = kept;
    kept = 0;
    for (size_t i = 0; i < roster->person_count; i++) {
        roster->people[kept] = roster->people[i];
        kept += (int64_t)roster->people[i].row != part;
    }
    if (kept < roster->person_count) {
        roster->person_count = kept;
        roster->table.rows[part].count = 0;
    }
    return sheets->count + roster->person_count + contents->decision_count < before;
}
