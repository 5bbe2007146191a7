#include "grading/handing_back.h"

#include "base/file.h"
#include "base/path.h"
#include "grading/outputs/handout.h"
#include "lib/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STEM_LIMIT = 180,     /* bytes, which leaves room for a hash, the ending and a staged prefix */
    WHOLESALE_PAGES = 64, /* from this many on, one syncfs is quicker than an fsync for each */
    STAMP_LIMIT = 32
};

struct handing {
    const struct grades *grades;
    struct names *written;
    struct arena *arena;
};

/* Different students get different names, which any filesystem takes. */
const char *handing_back_path(const char *student, const char *extension, struct arena *arena)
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
    const char *path =
        arena_format(arena, HANDING_BACK_FOLDER "/%s.%s", buffer_text(&stem), extension);
    buffer_free(&stem);
    return path;
}

static bool ends_with(const struct staged_files *folder, const char *name, const char *stamp)
{
    struct stat status;
    char end[STAMP_LIMIT] = "";
    size_t length = strlen(stamp);
    int fd = file_open_regular(folder->fd, name, &status);
    bool does = fd >= 0 && pread(fd, end, length, status.st_size - (off_t)length) > 0 &&
                text_equal(end, stamp);
    file_close(&fd);
    return does;
}

/* A file ends with a comment that has the digest of what it shows. */
static bool stage(const struct handing *handing, struct staged_files *folder, const char *path,
                  uint64_t digest, const struct row *const *rows, size_t count, struct error *error)
{
    const char *name = path_name(path);
    bool is_pdf = text_ends_with(name, ".pdf");
    const char *stamp = arena_format(handing->arena, "%s%016" PRIx64 "%s", is_pdf ? "%" : "<!-- ",
                                     digest, is_pdf ? "\n%%EOF\n" : " -->\n");
    names_add(handing->written, path, handing->arena);
    if (ends_with(folder, name, stamp)) {
        return true;
    }
    int fd = staged_stage(folder, name, error);
    if (fd < 0) {
        return false;
    }
    bool good = (is_pdf ? handout_write_pdf(handing->grades, rows, count, fd, error)
                        : handout_write_html(handing->grades, *rows, fd, error)) &&
                (file_write(fd, stamp, strlen(stamp)) || error_system(error, "can't write it"));
    (good ? staged_keep : staged_drop)(folder, name, fd);
    return good || error_prefix(error, "%s/%s", folder->path, name);
}

static bool may_have_others_pages(const struct row *row)
{
    return (row->concerns & CONCERN_PAGES) != 0 &&
           (row->sheet->booklet->is_by_order || row->sheet->booklet->is_doubled);
}

/* The roster's order, and then the gradebook's. */
static int compare_rows(const void *one, const void *other)
{
    const struct row *a = *(const struct row *const *)one;
    const struct row *b = *(const struct row *const *)other;
    if (a->enrolled == b->enrolled) {
        return (a > b) - (a < b);
    }
    return a->enrolled == NULL || (b->enrolled != NULL && a->enrolled > b->enrolled) ? 1 : -1;
}

bool handing_back_stage(const struct grades *grades, struct staged_files *files,
                        struct staged_files *pages, struct names *written, struct arena *arena,
                        struct error *error)
{
    struct handing handing = {grades, written, arena};
    const struct row **rows = ARENA_NEW(arena, const struct row *, grades->row_count);
    size_t count = 0;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        rows[count] = row;
        count += row->marked != NULL && row->student[0] != '\0' && !row_lacks_owner(row) &&
                 !may_have_others_pages(row);
    }
    qsort(rows, count, sizeof(struct row *), compare_rows);
    pages->changes.wholesale = count >= WHOLESALE_PAGES;
    uint64_t *digests = ARENA_NEW(arena, uint64_t, count);
    size_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        const char *student = rows[i]->student;
        uint64_t digest = digests[marked] = handout_digest(grades, rows[i]);
        if (!stage(&handing, pages, handing_back_path(student, "html", arena), digest, &rows[i], 1,
                   error) ||
            !stage(&handing, pages, handing_back_path(student, "pdf", arena), digest, &rows[i], 1,
                   error)) {
            return false;
        }
        /* The class's has nobody who is still being marked, so most marks leave it as it is. */
        rows[marked] = rows[i];
        marked += (rows[i]->concerns & CONCERN_UNMARKED) == 0;
    }
    return marked == 0 || stage(&handing, files, "hand-back.pdf",
                                text_hash(digests, marked * sizeof *digests), rows, marked, error);
}
