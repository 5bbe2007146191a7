#include "simulator/trial.h"

#include "fake_host.h"

#include <string.h>

const char *const TRIAL_MODE_NAMES[TRIAL_MODE_COUNT] = {"own", "blank", "guessed"};

struct listener {
    struct trial *trial;
    struct arena *arena;
    bool has_sheet;
};

enum trial_mode trial_mode_of(uint64_t seed)
{
    return (enum trial_mode)(seed % TRIAL_MODE_COUNT);
}

static struct listener *listener_of(const struct graderd_host *table)
{
    return ((const struct fake_host *)table)->context;
}

static struct reported copy_of(const char *name, const char *value, bool doubt, struct arena *arena)
{
    return (struct reported){arena_format(arena, "%s", name), arena_format(arena, "%s", value),
                             doubt, ""};
}

static void hear_sheet(const struct graderd_host *table, const struct graderd_sheet *sheet)
{
    struct listener *listener = listener_of(table);
    listener->has_sheet = true;
    if (sheet->side != NULL) {
        listener->trial->side = arena_format(listener->arena, "%s %zu/%zu",
                                             sheet->side->copy != NULL ? sheet->side->copy : "",
                                             sheet->side->number, sheet->side->count);
    }
    for (const struct graderd_field *field = sheet->fields; field != NULL && field->size != 0;
         field++) {
        struct reported copy = copy_of(field->name, field->value, field->doubt, listener->arena);
        if (strcmp(field->name, FIELD_STUDENT) == 0) {
            listener->trial->student = copy;
        } else if (strcmp(field->name, FIELD_VERSION) == 0) {
            listener->trial->version = copy;
        }
        listener->trial->is_unsure |= strcmp(field->name, "layout") == 0 && field->doubt;
    }
}

static void hear_question(const struct graderd_host *table, const struct graderd_question *question)
{
    struct listener *listener = listener_of(table);
    struct trial *trial = listener->trial;
    struct reported copy =
        copy_of(question->id, question->marked, question->doubt, listener->arena);
    for (size_t i = 0; question->grey != NULL && i < question->option_count; i++) {
        copy.greys = arena_format(listener->arena, "%s %d", copy.greys, question->grey[i]);
    }
    if (trial->question_count < LAYOUT_BOX_LIMIT && question->kind != GRADERD_WRITTEN) {
        trial->questions[trial->question_count++] = copy;
    }
}

struct trial trial_run(const struct graderd_plugin *plugin, const struct scene *scene,
                       enum trial_mode mode, struct arena *arena)
{
    struct trial trial = {
        .mode = mode,
        .scan = scene_encode(scene, arena),
        .questions = ARENA_NEW(arena, struct reported, LAYOUT_BOX_LIMIT),
        .student = {FIELD_STUDENT, "", false, ""},
        .version = {FIELD_VERSION, "", false, ""},
    };
    struct listener listener = {&trial, arena, false};
    struct fake_host *host = fake_host_create(trial.scan.data, trial.scan.length);
    host->context = &listener;
    host->wants_sheets = true;
    host->sheets_table.sheet = hear_sheet;
    host->sheets_table.question = hear_question;
    if (mode == TRIAL_BLANK) {
        struct scene blank = scene_of_blank(scene, arena);
        trial.blank = scene_encode(&blank, arena);
        host->option = (struct fake_option){"layout", "blank.jpg", trial.blank};
    }
    if (fake_host_run(host, plugin) != GRADERD_OK || !listener.has_sheet) {
        const char *reason = host->errors.length > 0 ? host->errors.text : host->sheets.text;
        trial.rejection = arena_format(arena, "%.*s", (int)strcspn(reason, "\n"), reason);
    }
    fake_host_free(host);
    return trial;
}
