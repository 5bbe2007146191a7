#include "grading/writing.h"

#include "base/file.h"
#include "base/path.h"
#include "grading/handing_back.h"
#include "grading/outputs/grids.h"
#include "grading/outputs/outputs.h"
#include "grading/printing.h"
#include "grading/store/staged_files.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct writing {
    struct grades grades;
    struct arena *arena;
    const char *scratch;
    struct staged_files files;
    struct staged_files pages;
    struct names *written;
    bool is_course;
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

/* The gradebook gets its name last, so whoever sees it finds the rest up to date. */
static bool stage_exam(struct writing *writing, bool has_pages, struct error *error)
{
    const struct exam *exam = writing->grades.exam;
    if (exam->tests != NULL && exam->contest == NULL) {
        return end_draft(begin_draft(writing, WRITING_GRADEBOOK, output_standings_csv), error);
    }
    bool awaits_marks = false;
    for (size_t i = 0; i < writing->grades.row_count; i++) {
        awaits_marks |=
            (writing->grades.rows[i].concerns & (CONCERN_UNMARKED | CONCERN_VOID_MARK)) != 0;
    }
    /* The workbook takes as long as all the rest. */
    struct draft workbook = begin_draft(writing, "gradebook.xlsx", NULL);
    pthread_t thread;
    bool is_beside = pthread_create(&thread, NULL, write_workbook, &workbook) == 0;
    struct draft gradebook = begin_draft(writing, WRITING_GRADEBOOK, output_gradebook_csv);
    bool good =
        end_draft(begin_draft(writing, "report.html",
                              exam->contest != NULL ? output_scoreboard : output_report),
                  error) &&
        (!awaits_marks ||
         end_draft(begin_draft(writing, "unmarked.csv", output_unmarked_csv), error)) &&
        (exam->roster == NULL || writing->is_course ||
         (end_draft(begin_draft(writing, "canvas.csv", output_canvas_csv), error) &&
          end_draft(begin_draft(writing, "moodle.csv", output_moodle_csv), error))) &&
        (!has_pages || handing_back_stage(&writing->grades, &writing->files, &writing->pages,
                                          writing->written, writing->arena, error));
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

static bool stage_export(struct writing *writing, const char *name, export_writer *write,
                         const struct lms_export *table, struct error *error)
{
    struct draft draft = begin_draft(writing, name, NULL);
    draft.is_written = draft.fd >= 0 && write(table, draft.fd, &draft.error);
    return end_draft(draft, error);
}

static bool stage_course(struct writing *writing, const struct totals *totals, struct error *error)
{
    if (totals->roster != NULL) {
        struct lms_export table = export_of_totals(totals, writing->arena);
        if (!stage_export(writing, "canvas.csv", export_canvas_csv, &table, error) ||
            !stage_export(writing, "moodle.csv", export_moodle_csv, &table, error)) {
            return false;
        }
    }
    struct grid grid = grid_of_totals(totals, writing->arena);
    struct draft draft = begin_draft(writing, "totals.xlsx", NULL);
    draft.is_written =
        draft.fd >= 0 && grid_write_xlsx(&grid, draft.fd, writing->scratch, &draft.error);
    if (!end_draft(draft, error)) {
        return false;
    }
    draft = begin_draft(writing, "totals.csv", NULL);
    draft.is_written = draft.fd >= 0 && grid_write_csv(&grid, draft.fd, &draft.error);
    return end_draft(draft, error);
}

/* A record that was restored from the ledger has no PDF. */
static bool stage_print(struct writing *writing, const struct writing_order *order,
                        struct error *error)
{
    struct buffer pdf = {0};
    printing_fetch(order->loading, order->print, RECORD_PRINTED, &pdf);
    if (pdf.length == 0) {
        buffer_free(&pdf);
        return true;
    }
    struct draft draft = begin_draft(writing, "print.pdf", NULL);
    draft.is_written = draft.fd >= 0 && (file_write(draft.fd, pdf.data, pdf.length) ||
                                         error_system(&draft.error, "can't write it"));
    buffer_free(&pdf);
    if (draft.is_written && staged_has_same(&writing->files, draft.name, draft.fd)) {
        staged_drop(&writing->files, draft.name, draft.fd);
        names_add(writing->written, draft.name, writing->arena);
        return true;
    }
    return end_draft(draft, error);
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

bool writing_outputs(const struct writing_order *order, const char *const *roots,
                     const char *folder, const struct names *earlier, struct names *written,
                     struct error *error)
{
    struct loading *loading = order->loading;
    bool has_any = order->has_exam || order->totals != NULL || order->print != NULL;
    struct writing writing = {.is_course = order->totals != NULL,
                              .arena = loading != NULL ? &loading->arena : NULL,
                              .scratch = roots[FOLDER_STATE],
                              .written = written};
    bool has_pages = loading != NULL && order->has_exam && loading->exam.tests == NULL &&
                     loading->exam.settings.hand_back != HAND_BACK_NONE;
    bool had_pages = false;
    char *pages = path_join(folder, HANDING_BACK_FOLDER);
    struct error later;
    bool good = staged_open(&writing.files, roots[FOLDER_OUTBOX], folder, has_any, error);
    good &=
        staged_open(&writing.pages, roots[FOLDER_OUTBOX], pages, has_pages, good ? error : &later);
    staged_clear(&writing.files);
    staged_clear(&writing.pages);
    good = good && (order->print == NULL || stage_print(&writing, order, error)) &&
           (order->totals == NULL || stage_course(&writing, order->totals, error));
    if (good && loading != NULL && order->has_exam) {
        writing.grades = grades_of(&loading->exam, &loading->arena);
        good = stage_exam(&writing, has_pages, error);
    }
    good = good && remove_stale(&writing, earlier, &had_pages, error) &&
           staged_commit(&writing.pages, error) && staged_commit(&writing.files, error);
    if (good && had_pages && !has_pages) {
        unlinkat(writing.files.fd, HANDING_BACK_FOLDER,
                 AT_REMOVEDIR); /* unless it holds something else */
    }
    staged_close(&writing.pages);
    staged_close(&writing.files);
    free(pages);
    return good;
}
