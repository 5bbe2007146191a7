#include "grading/writing.h"

#include "base/path.h"
#include "grading/outputs/outputs.h"
#include "grading/store/staged_files.h"
#include "lib/text.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAGES_FOLDER "students"

enum {
    STEM_LIMIT = 180,     /* bytes, which leaves room for a hash, the ending and a staged prefix */
    WHOLESALE_PAGES = 64, /* from this many on, one syncfs is quicker than an fsync for each */
    UNSURE_WHOSE = CONCERN_UNREADABLE | CONCERN_STUDENT_DOUBT | CONCERN_NO_STUDENT |
                   CONCERN_UNKNOWN_STUDENT | CONCERN_RIVAL
};

struct writing {
    struct grades grades;
    struct arena *arena;
    const char *scratch;
    struct staged_files files;
    struct staged_files pages;
    struct names *written;
};

/* A file that is being written. */
struct draft {
    struct writing *writing;
    const char *name;
    int fd;
    bool is_written;
    struct error error;
};

static struct draft begin_draft(struct writing *writing, const char *name, output_writer *write)
{
    struct draft draft = {writing, name, .fd = -1};
    draft.fd = staged_stage(&writing->files, name, &draft.error);
    draft.is_written =
        draft.fd >= 0 && write != NULL && write(&writing->grades, draft.fd, &draft.error);
    return draft;
}

static bool end_draft(struct draft draft, struct error *error)
{
    struct staged_files *files = &draft.writing->files;
    if (draft.is_written) {
        staged_keep(files, draft.name, draft.fd);
        names_add(draft.writing->written, draft.name, draft.writing->arena);
        return true;
    }
    *error = draft.error;
    if (draft.fd >= 0) {
        staged_drop(files, draft.name, draft.fd);
        error_prefix(error, "%s/%s", files->path, draft.name);
    }
    return false;
}

static void *write_workbook(void *context)
{
    struct draft *draft = context;
    draft->is_written =
        draft->fd >= 0 && output_gradebook_xlsx(&draft->writing->grades, draft->fd,
                                                draft->writing->scratch, &draft->error);
    return NULL;
}

/* Different students get different names, which any filesystem takes. */
const char *writing_page_path(const char *student, struct arena *arena)
{
    struct buffer stem = {0};
    const unsigned char *next = (const unsigned char *)student;
    bool escapes_all = text_equal(student, "report"); /* the folder may be an exam's too */
    for (; *next != '\0' && (stem.length < STEM_LIMIT || (*next & 0xC0) == 0x80); next++) {
        bool is_safe = isalnum(*next) || *next >= 0x80 || strchr("-_~ ()#", *next) != NULL;
        buffer_printf(&stem, is_safe && !escapes_all ? "%c" : "%%%02X", *next);
    }
    if (*next != '\0') {
        buffer_printf(&stem, "+%016" PRIx64, text_hash(student, strlen(student)));
    }
    const char *path = arena_format(arena, PAGES_FOLDER "/%s.html", buffer_text(&stem));
    buffer_free(&stem);
    return path;
}

/* A page that hasn't changed is left as it is. */
static bool stage_page(struct writing *writing, const struct row *row, struct error *error)
{
    const char *path = writing_page_path(row->student, writing->arena);
    const char *name = path_name(path);
    int fd = staged_stage(&writing->pages, name, error);
    if (fd < 0) {
        return false;
    }
    bool good = output_hand_back(&writing->grades, row, fd, error);
    (good && !staged_has_same(&writing->pages, name, fd) ? staged_keep
                                                         : staged_drop)(&writing->pages, name, fd);
    names_add(writing->written, path, writing->arena);
    return good || error_prefix(error, "%s/%s", writing->pages.path, name);
}

/* A student gets one if their sheet is surely their own. */
static bool stage_pages(struct writing *writing, struct error *error)
{
    const struct grades *grades = &writing->grades;
    bool good = true;
    writing->pages.changes.wholesale = grades->row_count >= WHOLESALE_PAGES;
    for (const struct row *row = grades->rows; good && row < grades->rows + grades->row_count;
         row++) {
        if (row->sheet != NULL && row->sheet->rejection == NULL && row->student[0] != '\0' &&
            (row->concerns & UNSURE_WHOSE) == 0) {
            good = stage_page(writing, row, error);
        }
    }
    return good;
}

/* The gradebook gets its name last, so whoever sees it finds the rest up to date. */
static bool stage_exam(struct writing *writing, bool has_pages, struct error *error)
{
    const struct exam *exam = writing->grades.exam;
    if (exam->tests != NULL) {
        return end_draft(begin_draft(writing, WRITING_GRADEBOOK, output_standings_csv), error);
    }
    /* The workbook takes as long as all the rest. */
    struct draft workbook = begin_draft(writing, "gradebook.xlsx", NULL);
    pthread_t thread;
    bool is_beside = pthread_create(&thread, NULL, write_workbook, &workbook) == 0;
    struct draft gradebook = begin_draft(writing, WRITING_GRADEBOOK, output_gradebook_csv);
    bool good = end_draft(begin_draft(writing, "report.html", output_report), error) &&
                (exam->roster == NULL ||
                 (end_draft(begin_draft(writing, "canvas.csv", output_canvas_csv), error) &&
                  end_draft(begin_draft(writing, "moodle.csv", output_moodle_csv), error))) &&
                (!has_pages || stage_pages(writing, error));
    if (is_beside) {
        pthread_join(thread, NULL);
    } else {
        write_workbook(&workbook);
    }
    struct error later;
    good &= end_draft(workbook, good ? error : &later);
    good &= end_draft(gradebook, good ? error : &later);
    return good;
}

static bool remove_stale(struct writing *writing, const struct names *earlier, bool *had_pages,
                         struct error *error)
{
    struct directory current = {.arena = writing->arena};
    for (size_t i = 0; i < writing->written->count; i++) {
        directory_add(&current, writing->written->items[i], NULL);
    }
    bool good = true;
    for (size_t i = 0; good && i < earlier->count; i++) {
        bool is_page = strchr(earlier->items[i], '/') != NULL;
        *had_pages |= is_page;
        good = directory_find_exactly(&current, earlier->items[i]) != NULL ||
               staged_remove(is_page ? &writing->pages : &writing->files,
                             path_name(earlier->items[i]), error);
    }
    directory_close(&current);
    return good;
}

bool writing_outputs(struct loading *loading, const char *const *roots, const char *folder,
                     const struct names *earlier, struct names *written, struct error *error)
{
    struct writing writing = {.arena = loading != NULL ? &loading->arena : NULL,
                              .scratch = roots[FOLDER_STATE],
                              .written = written};
    bool has_pages = loading != NULL && loading->exam.tests == NULL &&
                     loading->exam.settings.hand_back != HAND_BACK_NONE;
    bool had_pages = false;
    char *pages = path_join(folder, PAGES_FOLDER);
    struct error later;
    bool good = staged_open(&writing.files, roots[FOLDER_OUTBOX], folder, loading != NULL, error);
    good &=
        staged_open(&writing.pages, roots[FOLDER_OUTBOX], pages, has_pages, good ? error : &later);
    staged_clear(&writing.files);
    staged_clear(&writing.pages);
    if (good && loading != NULL) {
        writing.grades = grades_of(&loading->exam, &loading->arena);
        good = stage_exam(&writing, has_pages, error);
    }
    good = good && remove_stale(&writing, earlier, &had_pages, error) &&
           staged_commit(&writing.pages, error) && staged_commit(&writing.files, error);
    if (good && had_pages && !has_pages) {
        unlinkat(writing.files.fd, PAGES_FOLDER, AT_REMOVEDIR); /* unless it holds something else */
    }
    staged_close(&writing.pages);
    staged_close(&writing.files);
    free(pages);
    return good;
}
