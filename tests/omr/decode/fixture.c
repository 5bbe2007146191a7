#include "fixture.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SQUARE = 24
};

struct arena fixture_arena;
static int real_errors;

int fixture_set_up(void **state)
{
    (void)state;
    real_errors = dup(STDERR_FILENO);
    int capture = memfd_create("stderr", 0);
    dup2(capture, STDERR_FILENO);
    return close(capture);
}

int fixture_tear_down(void **state)
{
    (void)state;
    char printed[1000];
    ssize_t length = pread(STDERR_FILENO, printed, sizeof printed, 0);
    dup2(real_errors, STDERR_FILENO);
    close(real_errors);
    arena_free(&fixture_arena);
    if (length > 0) {
        print_error("%.*s\n", (int)length, printed);
    }
    return length != 0;
}

struct image pattern(int bits, unsigned seed)
{
    unsigned top = bits > 0 && bits < 8 ? (1U << bits) - 1 : IMAGE_WHITE;
    struct image image = image_new(&fixture_arena, PATTERN_WIDTH, PATTERN_HEIGHT);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            unsigned hash = ((unsigned)(y / SQUARE * 16 + x / SQUARE) + seed * 1000) * 2654435761U;
            hash = (hash ^ hash >> 15) * 2654435761U >> 24;
            image_row(&image, y)[x] = (uint8_t)((hash & top) * IMAGE_WHITE / top);
        }
    }
    return image;
}

struct graderd_bytes pattern_file(const struct form *form, size_t pages)
{
    struct image *images = ARENA_NEW(&fixture_arena, struct image, pages);
    for (size_t i = 0; i < pages; i++) {
        images[i] = pattern(form->bits, (unsigned)i);
    }
    return encode(&fixture_arena, form, images, pages);
}

struct page decoded(struct graderd_bytes file, int least_side)
{
    struct error error;
    struct page page = {0};
    struct document *document = document_open(file, &error);
    bool succeeded =
        document != NULL && document_decode(document, 0, least_side, &fixture_arena, &page, &error);
    document_close(document);
    if (!succeeded) {
        fail_msg("%s", error.message);
    }
    return page;
}

struct error outcome(struct graderd_bytes file)
{
    struct error error = {.status = GRADERD_OK};
    struct page page;
    struct document *document = document_open(file, &error);
    for (size_t i = 0; error.status == GRADERD_OK && i < document_page_count(document); i++) {
        document_decode(document, i, PATTERN_WIDTH / 2, &fixture_arena, &page, &error);
    }
    document_close(document);
    return error;
}

void assert_refused(struct graderd_bytes file, graderd_status status, const char *words)
{
    struct error error = outcome(file);
    if (error.status != status || strstr(error.message, words) == NULL) {
        fail_msg("wanted %d \"%s\", got %d \"%s\"", status, words, error.status, error.message);
    }
}

void assert_alike(const char *name, const struct image *actual, const struct image *expected,
                  float tolerance)
{
    float sum = 0;
    float count = 0;
    for (int y = SQUARE / 4; y < expected->height - SQUARE / 4; y += SQUARE / 2) {
        for (int x = SQUARE / 4; x < expected->width - SQUARE / 4; x += SQUARE / 2) {
            const uint8_t *row = image_row(actual, y * actual->height / expected->height);
            int difference = row[x * actual->width / expected->width] - image_row(expected, y)[x];
            sum += fabsf((float)difference);
            count++;
        }
    }
    if (!(sum / count <= tolerance)) {
        fail_msg("%s differs by %.1f at %d by %d", name, (double)(sum / count), actual->width,
                 actual->height);
    }
}

struct graderd_bytes spliced(struct graderd_bytes file, size_t offset, size_t removed,
                             const char *added, size_t added_length)
{
    size_t length = file.length - removed + added_length;
    unsigned char *data = arena_raw(&fixture_arena, length, 1);
    memcpy(mempcpy(mempcpy(data, file.data, offset), added, added_length),
           file.data + offset + removed, file.length - offset - removed);
    return (struct graderd_bytes){data, length};
}

size_t offset_of(struct graderd_bytes file, const char *text)
{
    const unsigned char *found = memmem(file.data, file.length, text, strlen(text));
    assert_non_null(found);
    return (size_t)(found - file.data);
}

struct graderd_bytes replaced(struct graderd_bytes file, const char *old, const char *new)
{
    return spliced(file, offset_of(file, old), strlen(old), new, strlen(new));
}
