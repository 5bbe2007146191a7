#include "grading/erasing/plan.h"

#include "base/path.h"
#include "base/tree.h"
#include "grading/gradebook_check.h"
#include "grading/handing_back.h"
#include "grading/model/binding.h"
#include "grading/model/contest.h"
#include "grading/model/decisions.h"
#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <string.h>

/* The student, as one exam knows them. */
struct subject {
    struct erasure_plan *plan;
    struct loading *loading;
    const char *number; /* as its gradebook has it */
    struct part_id *erased;
    size_t erased_count;
};

/* Just those numbers are theirs that the gradebook would put in their row. */
static bool is_theirs(struct subject *subject, const char *number)
{
    number = exam_number(&subject->loading->exam, number);
    if (number[0] != '\0' && student_number_compare_loosely(number, subject->number) == 0) {
        subject->plan->similar = arena_copy_text(subject->plan->files.arena, number);
    }
    return text_equal(number, subject->number);
}

static void erase(struct subject *subject, int64_t file, int64_t part)
{
    subject->erased = arena_extend(&subject->loading->arena, subject->erased, subject->erased_count,
                                   sizeof *subject->erased);
    subject->erased[subject->erased_count++] = (struct part_id){file, part};
}

static void erase_file(struct subject *subject, const struct record_entry *entry)
{
    erase(subject, entry->label.file, WHOLE_FILE);
    doomed_add_input(&subject->plan->files, entry, NULL);
}

static bool is_inside(const struct subject *subject, const char *folder)
{
    return path_below(subject->plan->folder, folder) != NULL;
}

static void note_kept(struct subject *subject, const struct record_entry *entry, const char *why)
{
    struct buffer *kept = &subject->plan->kept;
    struct arena *arena = &subject->loading->arena;
    const char *root = subject->plan->files.roots[entries_home(entry)];
    const char *path = entry->label.name[0] != '\0'
                           ? arena_format(arena, "%s/%s", root, entries_path(entry, arena))
                           : "the pinned roster";
    struct buffer line = {0};
    text_append_printable(&line, arena_format(arena, "keep   %s%s", path, why));
    if (entry->former == 0 && strstr(buffer_text(kept), line.data) == NULL) {
        buffer_printf(kept, "%s\n", line.data);
    }
    buffer_free(&line);
}

/* A page that a wrong layout has made unreadable is still whose it was last read as. */
static struct sheets readable_pages(struct loading *loading, const struct record_entry *entry)
{
    struct entries readings =
        entries_of_file(loading->ledger, entry->folder, entry->label.file, &loading->arena);
    struct sheets pages = load_pages_of(loading, entry);
    for (size_t i = 1; i < readings.count; i++) {
        struct sheets earlier = load_pages_of(loading, &readings.items[i]);
        pages = pages.count == 1 && pages.items->id.part == 0 ? earlier : pages;
        for (size_t j = 0; j < earlier.count && j < pages.count; j++) {
            if (pages.items[j].rejection != NULL &&
                pages.items[j].id.part == earlier.items[j].id.part) {
                pages.items[j] = earlier.items[j];
            }
        }
    }
    for (size_t i = 0; i < pages.count; i++) {
        pages.items[i].origin = entry;
    }
    return pages;
}

static const char *owner_of(const struct submissions *submissions, const struct sheet *page)
{
    size_t count = 0;
    return submission_student(
        submission_of(submissions, *submissions_find(submissions, page->id, &count)));
}

/* An ignored page is bound to nothing, though it is still its student's. */
static const struct exam *with_none_ignored(const struct exam *exam, struct arena *arena)
{
    struct exam *copy = (void *)arena_copy(arena, exam, sizeof *exam);
    struct decision *kept = ARENA_NEW(arena, struct decision, exam->decision_count);
    copy->decisions = kept;
    copy->decision_count = 0;
    for (size_t i = 0; i < exam->decision_count; i++) {
        kept[copy->decision_count] = exam->decisions[i];
        copy->decision_count += exam->decisions[i].kind != DECIDE_IGNORE;
    }
    return copy;
}

/* The sheets are those of one file. */
static void trace_file(struct subject *subject, const struct submissions owners[2],
                       const struct sheet *sheets, size_t count)
{
    const struct record_entry *entry = sheets->origin;
    struct directory others_pictures = {.arena = &subject->loading->arena};
    size_t before = subject->erased_count;
    for (const struct sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        if (is_theirs(subject, owner_of(&owners[0], sheet)) ||
            is_theirs(subject, owner_of(&owners[1], sheet))) {
            erase(subject, sheet->id.file, sheet->id.part);
            continue;
        }
        for (size_t i = 0; i < sheet->picture_count; i++) {
            directory_add(&others_pictures, sheet->pictures[i].suffix, NULL);
        }
    }
    size_t theirs = subject->erased_count - before;
    subject->plan->sheet_count += theirs;
    if (theirs == count) {
        subject->erased_count = before;
        erase_file(subject, entry);
    } else if (theirs > 0) {
        doomed_add_input(&subject->plan->files, entry, &others_pictures);
        note_kept(subject, entry, ", which has other sheets too");
    }
    directory_close(&others_pictures);
}

/* Whose a sheet is depends on the decisions. Copies and ignored sheets count too. */
static void trace_sheets(struct subject *subject)
{
    const struct exam *exam = &subject->loading->exam;
    load_pages(subject->loading, readable_pages);
    struct arena *arena = &subject->loading->arena;
    struct submissions owners[] = {
        decisions_apply_all(binding_of(exam, arena), arena),
        decisions_apply_all(binding_of(with_none_ignored(exam, arena), arena), arena)};
    for (size_t first = 0, end = 0; first < exam->sheet_count; first = end) {
        const struct record_entry *entry = exam->sheets[first].origin;
        while (end < exam->sheet_count && exam->sheets[end].origin == entry) {
            end++;
        }
        if (is_inside(subject, entry->folder)) {
            trace_file(subject, owners, exam->sheets + first, end - first);
        }
    }
    directory_close(&owners[0].rulings);
    directory_close(&owners[1].rulings);
}

static void trace_folder(struct subject *subject, const char *folder)
{
    struct error error;
    struct doomed_files *files = &subject->plan->files;
    bool is_listed = false;
    for (enum config_folder root = FOLDER_OUTBOX; root <= FOLDER_FAILED; root++) {
        is_listed |= doomed_includes(files, root, folder);
    }
    if (!is_listed && !doomed_add_folder(files, folder, &error)) {
        database_fail(subject->loading->ledger, &error);
    }
}

static bool trace_if_theirs(const struct tree_item *item, void *context)
{
    struct subject *subject = context;
    struct arena *arena = &subject->loading->arena;
    const char *folder = arena_format(arena, "%s/%s", item->folder, item->name);
    if (S_ISDIR(item->status->st_mode) && item->name[0] != '.' && is_inside(subject, folder) &&
        is_theirs(subject, files_name_for_people(item->name, arena))) {
        trace_folder(subject, folder);
    }
    return false;
}

/* In a queue with tests, a student is a folder. */
static void trace_answers(struct subject *subject)
{
    struct loading *loading = subject->loading;
    struct error unread;
    for (const struct record_entry *each = loading->entries.items;
         each < loading->entries.items + loading->entries.count; each++) {
        if (each->label.kind != DOCUMENT_PROGRAM && is_inside(subject, each->folder) &&
            is_theirs(subject, loading_name(loading, each->folder, ""))) {
            erase(subject, each->label.file, WHOLE_FILE);
            subject->plan->sheet_count++;
        }
    }
    for (enum config_folder root = FOLDER_OUTBOX; root <= FOLDER_FAILED; root++) {
        tree_walk(loading->ledger->roots[root], loading->folder, trace_if_theirs, subject, &unread);
    }
}

/* They may have come under other names, and through the teacher's folder. */
static void trace_programs(struct subject *subject)
{
    struct loading *loading = subject->loading;
    const struct contest *contest = contest_join(&loading->exam, &loading->arena)->contest;
    for (const struct attempt *each = contest->attempts;
         each < contest->attempts + contest->attempt_count; each++) {
        const struct record_entry *entry = each->page->origin;
        if (!is_inside(subject, entry->folder) || !is_theirs(subject, each->student)) {
            continue;
        }
        erase_file(subject, entry);
        subject->plan->sheet_count++;
        /* A file that was given to them alone may lie among another student's. */
        bool is_all = true;
        for (size_t i = 0; is_all && i < contest->attempt_count; i++) {
            const struct attempt *other = &contest->attempts[i];
            is_all = !text_equal(other->page->student, each->page->student) ||
                     text_equal(other->student, each->student);
        }
        const char *below = strchr(entry->folder, '/');
        for (size_t i = 0; is_all && below != NULL && i <= each->is_teachers; i++) {
            trace_folder(subject, arena_format(&loading->arena, "%s/%.*s",
                                               i == 0 ? loading->folder : entry->label.top,
                                               (int)strcspn(below + 1, "/"), below + 1));
        }
    }
}

static bool concerns(struct subject *subject, const struct decision *decision)
{
    for (const struct part_id *id = subject->erased; id < subject->erased + subject->erased_count;
         id++) {
        if (id->file == decision->page.file &&
            (id->part == WHOLE_FILE || id->part == decision->page.part)) {
            return true;
        }
    }
    const char *number = decision->kind == DECIDE_STUDENT ? decision->value : decision->student;
    return number != NULL && is_inside(subject, subject->loading->folder) &&
           is_theirs(subject, number);
}

static void trace_corrections(struct subject *subject, const struct record_entry *entry)
{
    struct contents contents = loading_contents(subject->loading, entry);
    size_t before = subject->erased_count;
    for (size_t i = 0; i < contents.decision_count; i++) {
        if (concerns(subject, &contents.decisions[i])) {
            erase(subject, entry->label.file, (int64_t)contents.decisions[i].row);
        }
    }
    size_t theirs = subject->erased_count - before;
    if (theirs > 0 && theirs == contents.decision_count) {
        erase_file(subject, entry);
    } else if (theirs > 0) {
        note_kept(subject, entry, ", which has other rows too");
    }
}

static void trace_roster(struct subject *subject, const struct record_entry *entry)
{
    struct loading *loading = subject->loading;
    struct roster roster = loading_contents(loading, entry).roster;
    load_roster_number(loading, &roster);
    size_t before = subject->erased_count;
    for (size_t i = 0; is_inside(subject, loading->folder) && i < roster.person_count; i++) {
        if (is_theirs(subject, roster_number_of(&roster, &roster.people[i], &loading->arena))) {
            erase(subject, entry->label.file, (int64_t)roster.people[i].row);
        }
    }
    size_t theirs = subject->erased_count - before;
    bool is_own = path_below(loading->folder, entry->folder) != NULL;
    if (theirs > 0 && theirs == roster.person_count && is_own &&
        entry->label.kind == DOCUMENT_ROSTER) {
        subject->erased_count = before;
        erase_file(subject, entry);
    } else if (theirs > 0) {
        note_kept(subject, entry,
                  is_inside(subject, entry->folder)
                      ? ", which has other rows too"
                      : " and the ledger's copy, which other exams use");
    }
}

/* The report quotes a refused file's name and reason. The file itself may be anybody's. */
static void trace_held(struct subject *subject)
{
    const struct exam *exam = &subject->loading->exam;
    const char *digits = student_number_core(subject->number);
    for (size_t i = 0; i < exam->held_count; i++) {
        const struct held_file *held = &exam->held[i];
        if (held->id != 0 && !held->is_waiting &&
            (strstr(held->name, digits) != NULL || strstr(held->reason, digits) != NULL)) {
            erase(subject, held->id, WHOLE_FILE);
        }
    }
    for (size_t i = 0; i < subject->loading->entries.count; i++) {
        const struct record_entry *entry = &subject->loading->entries.items[i];
        if (entry->label.kind == DOCUMENT_PRINT && is_inside(subject, entry->folder) &&
            exam->roster != NULL) {
            erase_file(subject, entry); /* its record has the named copies */
        }
        if (entry->label.kind == DOCUMENT_ARCHIVE && is_inside(subject, entry->folder)) {
            note_kept(subject, entry, ", an archive that may have their sheets too");
        }
    }
}

static void trace_tables(struct subject *subject)
{
    const unsigned rosters = KIND(DOCUMENT_ROSTER) | KIND(DOCUMENT_PINNED_ROSTER);
    struct loading *loading = subject->loading;
    struct entries entries = loading->entries;
    for (const char *folder = loading->folder; folder != NULL;) {
        for (size_t i = 0; i < entries.count; i++) {
            if (entries.items[i].label.kind == DOCUMENT_CORRECTIONS) {
                trace_corrections(subject, &entries.items[i]);
            } else if ((KIND(entries.items[i].label.kind) & rosters) != 0) {
                trace_roster(subject, &entries.items[i]);
            }
        }
        folder = folders_above(folder, &loading->arena);
        entries = folder != NULL
                      ? entries_list(loading->ledger, folder, IN_FOLDER, rosters, &loading->arena)
                      : entries;
    }
}

static void plan_record(struct subject *subject)
{
    struct erasure_plan *plan = subject->plan;
    if (subject->erased_count > 0) {
        struct contents contents = {.erased = subject->erased,
                                    .erased_count = subject->erased_count};
        plan->erasures = arena_extend(plan->files.arena, plan->erasures, plan->erasure_count,
                                      sizeof *plan->erasures);
        plan->erasures[plan->erasure_count++] = (struct record_entry){
            .folder = arena_copy_text(plan->files.arena, subject->loading->folder),
            .label.kind = DOCUMENT_ERASURE,
            .body = contents_encode(&contents, plan->files.arena)};
    }
}

/* 7 stands for the roster's 007 only while nobody was erased, since that may have been 7. */
static const char *number_in(struct loading *loading, const char *typed, bool is_loose)
{
    const struct student *enrolled = exam_enrolled(&loading->exam, typed);
    for (size_t i = 0; i < loading->entries.count; i++) {
        is_loose &= loading->entries.items[i].label.kind != DOCUMENT_ERASURE;
    }
    return enrolled != NULL && (is_loose || student_number_compare(enrolled->number, typed) == 0)
               ? enrolled->number
               : typed;
}

static void trace_student(struct erasure_plan *plan, struct loading *loading, bool is_loose)
{
    struct subject subject = {plan, loading, number_in(loading, plan->student, is_loose), NULL, 0};
    size_t sheets_before = plan->sheet_count;
    if (loading->has_contents) {
        gradebook_check(loading); /* with records missing, nobody knows what is whose */
    }
    if (loading->exam.contest != NULL) {
        trace_programs(&subject);
    }
    (loading->exam.tests != NULL ? trace_answers : trace_sheets)(&subject);
    trace_tables(&subject);
    if (subject.erased_count > 0) {
        trace_held(&subject);
    }
    for (size_t i = 0; plan->sheet_count > sheets_before && i < 2; i++) {
        const char *page =
            handing_back_path(subject.number, i == 0 ? "html" : "pdf", &loading->arena);
        doomed_add_file(&plan->files, FOLDER_OUTBOX,
                        arena_format(&loading->arena, "%s/%s", loading->folder, page));
    }
    plan_record(&subject);
}

/* Where the folder is part of an exam that goes on, an older ledger mustn't bring it back. */
static void trace_everybody(struct erasure_plan *plan, struct loading *loading)
{
    struct subject subject = {plan, loading, "", NULL, 0};
    for (size_t i = 0; i < loading->exam.sheet_count; i++) {
        plan->sheet_count += is_inside(
            &subject, ((const struct record_entry *)loading->exam.sheets[i].origin)->folder);
    }
    for (const struct record_entry *each = loading->entries.items;
         each < loading->entries.items + loading->entries.count; each++) {
        if (is_inside(&subject, each->folder) && !is_inside(&subject, loading->folder)) {
            erase(&subject, each->label.file, WHOLE_FILE);
        }
        if (is_inside(&subject, each->folder) && each->label.top[0] != '\0') {
            trace_folder(&subject, arena_format(&loading->arena, "%s%s", each->label.top,
                                                strchrnul(plan->folder, '/')));
        }
    }
    plan_record(&subject);
}

static void trace_exams(struct erasure_plan *plan, struct ledger *ledger, bool is_loose)
{
    struct arena *arena = plan->files.arena;
    struct directory seen = {.arena = arena};
    struct names folders = folders_list(ledger, plan->folder, arena);
    for (size_t i = 0; i < folders.count; i++) {
        const char *exam = folders_exam(ledger, folders.items[i], arena);
        if (directory_find_exactly(&seen, exam) != NULL) {
            continue;
        }
        struct loading loading;
        directory_add(&seen, exam, NULL);
        loading_begin(&loading, ledger, exam);
        if (plan->student != NULL) {
            trace_student(plan, &loading, is_loose);
        } else {
            trace_everybody(plan, &loading);
        }
        loading_end(&loading);
    }
    directory_close(&seen);
}

void erasure_plan_make(struct erasure_plan *plan, struct ledger *ledger)
{
    trace_exams(plan, ledger, false);
    if (plan->student != NULL && plan->erasure_count == 0 && plan->files.count == 0) {
        trace_exams(plan, ledger, true);
    }
}
