#include "cli/plugin/samples.h"

#include "base/file.h"
#include "base/path.h"
#include "config/install.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#define INPUT_SUFFIX ".in"
#define ANSWER_SUFFIX ".ans"

enum {
    EXAMPLE_SIZE_LIMIT = 256 * 1024 * 1024,
    /* A damaged example may take as long as a sound one, and a check should take seconds. */
    EXAMPLES_TO_DAMAGE = 3,
    PLACES_TO_DAMAGE = 4
};

static const struct {
    const char *title;
    const char *piece;
    size_t times;
} GARBAGE[] = {
    {"a line end", "\n", 1},
    {"the line \"hello, world\"", "hello, world\n", 1},
    {"the line \"-1 -1\"", "-1 -1\n", 1},
    {"the line \"4000000000 4000000000\"", "4000000000 4000000000\n", 1},
    {"100 nines", "9", 100},
    {"a million times \"A\"", "A", 1000000},
    {"4096 bytes of 0xff", "\xFF", 4096},
};

/* The sample is valid until the next is added. */
static struct sample *add(struct samples *samples, const char *title)
{
    samples->items =
        arena_extend(&samples->arena, samples->items, samples->count, sizeof *samples->items);
    struct sample *sample = &samples->items[samples->count++];
    sample->title = title;
    return sample;
}

void samples_free(struct samples *samples)
{
    for (size_t i = 0; i < samples->count; i++) {
        buffer_free(&samples->items[i].input);
        buffer_free(&samples->items[i].answer);
    }
    arena_free(&samples->arena);
}

const char *samples_find_examples(struct arena *arena, const char *library)
{
    const char *folder = arena_take_text(arena, path_folder(library));
    const char *own =
        arena_take_text(arena, path_join(install_plugin_name(arena, library), "examples"));
    /* Among other plugins, beside its source, and in its project's build folder. */
    const char *places[] = {own, "examples", "../examples"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *place = arena_take_text(arena, path_resolve(folder, places[i]));
        struct stat status;
        if (stat(place, &status) == 0 && S_ISDIR(status.st_mode)) {
            return place;
        }
    }
    return NULL;
}

static int is_input(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && text_ends_with(entry->d_name, INPUT_SUFFIX);
}

static bool add_example(struct samples *samples, const char *folder, const char *name,
                        struct error *error)
{
    struct sample *sample = add(samples, arena_copy_text(&samples->arena, name));
    char *input = arena_take_text(&samples->arena, path_join(folder, name));
    int stem_length = (int)(strlen(input) - strlen(INPUT_SUFFIX));
    char *answer = arena_format(&samples->arena, "%.*s" ANSWER_SUFFIX, stem_length, input);
    return file_load(input, EXAMPLE_SIZE_LIMIT, &sample->input, error) &&
           file_load(answer, EXAMPLE_SIZE_LIMIT, &sample->answer, error);
}

bool samples_add_examples(struct samples *samples, const char *folder, struct error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_input, alphasort);
    bool added = count >= 0 || error_system(error, "can't read the folder %s", folder);
    for (int i = 0; i < count; i++) {
        added = added && add_example(samples, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return added;
}

/* These get past a plugin's first test of its input, as plain garbage doesn't. */
static void add_damaged(struct samples *samples, const struct sample *example)
{
    const struct buffer *sound = &example->input;
    for (size_t i = 0; i < PLACES_TO_DAMAGE && sound->length > 0; i++) {
        size_t place = sound->length * i / PLACES_TO_DAMAGE;
        char *title =
            arena_format(&samples->arena, "%s cut after byte %zu", example->title, place + 1);
        buffer_append(&add(samples, title)->input, sound->data, place + 1);

        title =
            arena_format(&samples->arena, "%s with \"9\" for byte %zu", example->title, place + 1);
        struct buffer *changed = &add(samples, title)->input;
        buffer_append(changed, sound->data, sound->length);
        changed->data[place] = '9';
    }
}

void samples_add_garbage(struct samples *samples, const struct samples *examples)
{
    for (size_t i = 0; i < COUNT_OF(GARBAGE); i++) {
        struct buffer *input = &add(samples, GARBAGE[i].title)->input;
        for (size_t time = 0; time < GARBAGE[i].times; time++) {
            buffer_append_text(input, GARBAGE[i].piece);
        }
    }
    struct buffer *input = &add(samples, "the bytes from 0 to 255")->input;
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        buffer_append(input, &(uint8_t){(uint8_t)value}, 1);
    }
    for (size_t i = 0; i < examples->count && i < EXAMPLES_TO_DAMAGE; i++) {
        add_damaged(samples, &examples->items[i]);
    }
}
