/* Which field of a sheet is the student's number and which its version, going by the evidence. */
#include "grading/model/loading.h"

#include "grading/model/submissions.h"
#include "lib/text.h"

#include <search.h>
#include <string.h>

enum {
    AGREEING_PERCENT = 70, /* of the sheets, that do best under the version that they name */
    MOST_TRIED = 32        /* spare fields */
};

static const struct spare_field NO_FIELD = {"", "", false};

static const struct spare_field *find_spare(const struct sheet *sheet, const char *name)
{
    for (size_t i = 0; i < sheet->spare_count; i++) {
        if (text_equal(sheet->spares[i].name, name)) {
            return &sheet->spares[i];
        }
    }
    return &NO_FIELD;
}

/* Each once. Returns how many. */
static size_t list_spares(const struct exam *exam, const char *names[MOST_TRIED])
{
    size_t count = 0;
    for (const struct sheet *sheet = exam->sheets; sheet < exam->sheets + exam->sheet_count;
         sheet++) {
        for (size_t i = 0; i < sheet->spare_count && count < MOST_TRIED; i++) {
            size_t place = 0;
            while (place < count && !text_equal(names[place], sheet->spares[i].name)) {
                place++;
            }
            names[place] = sheet->spares[i].name;
            count += place == count;
        }
    }
    return count;
}

static void give_picture(struct sheet *sheet, const char *spare, const char *subject)
{
    struct picture *pictures = (struct picture *)sheet->pictures;
    for (struct picture *each = pictures; each < pictures + sheet->picture_count; each++) {
        each->subject = text_equal(each->subject, spare)     ? subject
                        : text_equal(each->subject, subject) ? spare
                                                             : each->subject;
    }
}

/* With no name, by the field that the plugin took for the student's. */
static size_t count_enrolled(const struct exam *exam, const char *name)
{
    struct arena arena = {0};
    bool *is_named = ARENA_NEW(&arena, bool, exam->roster->count);
    size_t count = 0;
    for (const struct sheet *sheet = exam->sheets; sheet < exam->sheets + exam->sheet_count;
         sheet++) {
        const struct student *found =
            sheet->spare_count > 0
                ? exam_enrolled(exam,
                                name != NULL ? find_spare(sheet, name)->value : sheet->student)
                : NULL;
        if (found != NULL && !is_named[found - exam->roster->students]) {
            is_named[found - exam->roster->students] = true;
            count++;
        }
    }
    arena_free(&arena);
    return count;
}

static void choose_number(const struct exam *exam, const char *const *names, size_t count,
                          size_t sheet_count)
{
    const char *best = NULL;
    size_t most = count_enrolled(exam, NULL);
    for (size_t i = 0; i < count; i++) {
        size_t enrolled = count_enrolled(exam, names[i]);
        best = enrolled >= most && 2 * enrolled > sheet_count ? names[i] : best;
        most = best == names[i] ? enrolled : most;
    }
    for (size_t i = 0; best != NULL && i < exam->sheet_count; i++) {
        struct sheet *sheet = (struct sheet *)&exam->sheets[i];
        if (sheet->is_guessed || sheet->spare_count > 0) {
            sheet->student = find_spare(sheet, best)->value;
            sheet->student_doubt = find_spare(sheet, best)->doubt;
            sheet->asks_for_student = true;
            give_picture(sheet, best, PICTURE_OF_STUDENT);
        }
    }
}

static size_t count_right(const struct sheet *sheet, const struct key_version *key)
{
    size_t right = 0;
    for (size_t i = 0; i < key->count; i++) {
        const struct key_question *question = &key->questions[i];
        size_t place = form_find(sheet->form, question->id, i);
        right += place != NO_QUESTION && question->answer_count > 0 &&
                 text_equal(sheet->marked[place], question->answers->marks);
    }
    return right;
}

/* The name of the version that it does best under; or "". */
static const char *find_best_version(const struct exam *exam, const struct sheet *sheet)
{
    const char *best = "";
    size_t most = 0;
    for (const struct key *key = exam->keys; key < exam->keys + exam->key_count; key++) {
        for (const struct key_version *each = key->versions; each < key->versions + key->count;
             each++) {
            size_t right = each->name[0] != '\0' ? count_right(sheet, each) : 0;
            best = right > most ? each->name : best;
            most = right > most ? right : most;
        }
    }
    return best;
}

/* An example row has the same mark on every sheet, so two versions must be borne out. */
static bool is_version(const struct exam *exam, const char *name, const char *const *best,
                       size_t sheet_count)
{
    const char *first = NULL;
    bool varies = false;
    size_t agreeing = 0;
    for (size_t i = 0; i < exam->sheet_count; i++) {
        if (best[i][0] != '\0' && text_equal(find_spare(&exam->sheets[i], name)->value, best[i])) {
            first = first != NULL ? first : best[i];
            varies |= !text_equal(first, best[i]);
            agreeing++;
        }
    }
    return varies && agreeing * 100 >= sheet_count * AGREEING_PERCENT;
}

static void choose_version(const struct exam *exam, const char *const *names, size_t count,
                           size_t sheet_count, struct arena *arena)
{
    const char **best = ARENA_NEW(arena, const char *, exam->sheet_count);
    for (size_t i = 0; i < exam->sheet_count; i++) {
        best[i] = exam->sheets[i].spare_count > 0 ? find_best_version(exam, &exam->sheets[i]) : "";
    }
    size_t chosen = 0;
    while (chosen < count && !is_version(exam, names[chosen], best, sheet_count)) {
        chosen++;
    }
    for (size_t i = 0; chosen < count && i < exam->sheet_count; i++) {
        struct sheet *sheet = (struct sheet *)&exam->sheets[i];
        if (sheet->spare_count > 0 && sheet->version[0] == '\0') {
            sheet->version = find_spare(sheet, names[chosen])->value;
            sheet->version_doubt = find_spare(sheet, names[chosen])->doubt;
            give_picture(sheet, names[chosen], PICTURE_OF_VERSION);
        }
    }
}

/* Only the very number counts, since a scanner's 0017.jpg isn't student 17's. */
static void heed_file_name(const struct exam *exam, struct sheet *sheet)
{
    const struct student *named = exam_enrolled(exam, sheet_own_stem(sheet));
    if (named != NULL && strcasecmp(named->number, sheet_own_stem(sheet)) == 0 &&
        sheet->student[0] != '\0') {
        sheet->student_doubt = exam_enrolled(exam, sheet->student) != named;
        sheet->other_number = sheet->student_doubt ? sheet->student : NULL;
        sheet->student = named->number;
    }
}

static int compare_addresses(const void *one, const void *other)
{
    return ((uintptr_t)one > (uintptr_t)other) - ((uintptr_t)one < (uintptr_t)other);
}

static void leave_to_arena(void *form)
{
    (void)form;
}

/* Plugins give no number and a blank one alike. A form has a place for it if anybody used that. */
static void share_asking(struct sheet *sheets, size_t count)
{
    void *asking = NULL;
    for (size_t i = 0; i < count; i++) {
        if (sheets[i].asks_for_student) {
            memory_check(tsearch(sheets[i].form, &asking, compare_addresses));
        }
    }
    for (size_t i = 0; i < count; i++) {
        sheets[i].asks_for_student = tfind(sheets[i].form, &asking, compare_addresses) != NULL;
    }
    tdestroy(asking, leave_to_arena);
}

void load_fields(struct loading *loading)
{
    const struct exam *exam = &loading->exam;
    struct sheet *sheets = (struct sheet *)exam->sheets;
    const char *names[MOST_TRIED];
    size_t count = list_spares(exam, names);
    size_t sheet_count = 0;
    for (size_t i = 0; i < exam->sheet_count; i++) {
        sheet_count += sheets[i].spare_count > 0;
    }
    if (count > 0 && exam->roster != NULL) {
        choose_number(exam, names, count, sheet_count);
    }
    if (count > 0) {
        choose_version(exam, names, count, sheet_count, &loading->arena);
    }
    for (size_t i = 0; exam->roster != NULL && i < exam->sheet_count; i++) {
        if (sheets[i].rejection == NULL) {
            heed_file_name(exam, &sheets[i]);
        }
    }
    share_asking(sheets, exam->sheet_count);
}
