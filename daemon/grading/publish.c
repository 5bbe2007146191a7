#include "grading/publish.h"

#include "grading/pages.h"
#include "grading/shelf.h"
#include "lib/memory.h"

#include <pthread.h>

#define GRADEBOOK "gradebook.csv"
#define WORKBOOK "gradebook.xlsx"

/* The outputs that need nothing but the grades. The gradebook isn't among them: it comes last. */
static const struct output {
    const char *name;
    output_writer *write;
    bool needs_roster;
} OUTPUTS[] = {
    {"report.html", output_report, false},
    {"canvas.csv", output_canvas_csv, true},
    {"moodle.csv", output_moodle_csv, true},
};

/* A file that is being written. */
struct draft {
    const char *name;
    int fd;
    bool is_written;
    struct error error;
};

struct workbook {
    struct draft draft;
    const struct grades *grades;
    const char *scratch;
};

static struct draft begin_draft(struct shelf *shelf, const char *name)
{
    struct draft draft = {.name = name};
    draft.fd = shelf_stage(shelf, name, &draft.error);
    return draft;
}

static bool end_draft(struct shelf *shelf, const struct draft *draft, struct error *error)
{
    if (draft->is_written) {
        shelf_keep(shelf, draft->name, draft->fd);
        return true;
    }
    *error = draft->error;
    if (draft->fd >= 0) {
        shelf_drop(shelf, draft->name, draft->fd);
        error_prefix(error, "%s/%s", shelf->path, draft->name);
    }
    return false;
}

static struct draft write_draft(struct shelf *shelf, const char *name, output_writer *write,
                                const struct grades *grades)
{
    struct draft draft = begin_draft(shelf, name);
    draft.is_written = draft.fd >= 0 && write(grades, draft.fd, &draft.error);
    return draft;
}

static void *write_workbook(void *context)
{
    struct workbook *workbook = context;
    struct draft *draft = &workbook->draft;
    draft->is_written = draft->fd >= 0 && output_gradebook_xlsx(workbook->grades, draft->fd,
                                                                workbook->scratch, &draft->error);
    return NULL;
}

/* With no `grades`, it removes them. */
static bool stage_outputs(struct shelf *shelf, const struct grades *grades, struct error *error)
{
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(OUTPUTS); i++) {
        if (grades == NULL || (OUTPUTS[i].needs_roster && grades->exam->roster == NULL)) {
            good = shelf_remove(shelf, OUTPUTS[i].name, error);
        } else {
            struct draft draft = write_draft(shelf, OUTPUTS[i].name, OUTPUTS[i].write, grades);
            good = end_draft(shelf, &draft, error);
        }
    }
    return good;
}

static bool stage_exam(struct loading *loading, struct shelf *shelf, const char *scratch,
                       struct error *error)
{
    struct grades grades = grades_of(&loading->exam, &loading->arena);

    /* The workbook takes as long as all the rest. */
    struct workbook workbook = {begin_draft(shelf, WORKBOOK), &grades, scratch};
    pthread_t thread;
    bool is_beside = pthread_create(&thread, NULL, write_workbook, &workbook) == 0;
    struct draft gradebook = write_draft(shelf, GRADEBOOK, output_gradebook_csv, &grades);
    bool good = stage_outputs(shelf, &grades, error) &&
                pages_publish(loading, &grades, shelf->tree.root, loading->folder, error);
    if (is_beside) {
        pthread_join(thread, NULL);
    } else {
        write_workbook(&workbook);
    }
    struct error later;
    good &= end_draft(shelf, &workbook.draft, good ? error : &later);
    good &= end_draft(shelf, &gradebook, good ? error : &later);
    return good;
}

static bool stage_other(struct loading *loading, struct shelf *shelf, struct error *error)
{
    if (!stage_outputs(shelf, NULL, error) || !shelf_remove(shelf, WORKBOOK, error) ||
        !pages_publish(loading, NULL, shelf->tree.root, loading->folder, error)) {
        return false;
    }
    if (loading->kind == LOADED_NOTHING) {
        return shelf_remove(shelf, GRADEBOOK, error);
    }
    struct draft draft = begin_draft(shelf, GRADEBOOK);
    draft.is_written =
        draft.fd >= 0 && output_standings_csv(&loading->standings, draft.fd, &draft.error);
    return end_draft(shelf, &draft, error);
}

static bool publish(struct loading *loading, const char *outbox, const char *scratch,
                    struct error *error)
{
    struct shelf shelf;
    bool good =
        shelf_open(&shelf, outbox, loading->folder, loading->kind != LOADED_NOTHING, error) &&
        (loading->kind == LOADED_EXAM ? stage_exam(loading, &shelf, scratch, error)
                                      : stage_other(loading, &shelf, error)) &&
        loading_is_whole(loading, error) && shelf_commit(&shelf, error);
    shelf_close(&shelf);
    return good;
}

bool publish_change(struct ledger *ledger, const struct change *change, const char *outbox,
                    const char *scratch, struct error *error)
{
    struct loading loading;
    loading_begin(&loading, ledger, change->folder);
    bool good = loading_is_whole(&loading, error) && publish(&loading, outbox, scratch, error);
    return loading_end(&loading, error) && good && ledger_settle_change(ledger, change, error);
}
