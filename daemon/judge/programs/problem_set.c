#include "judge/programs/problem_set.h"

#include "base/path.h"
#include "judge/programs/gathering.h"
#include "lib/encoding.h"
#include "lib/records/document.h"
#include "lib/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DIGEST_FILE ".digest"

enum {
    MATCHING = FNM_EXTMATCH | FNM_CASEFOLD
};

/* Statements, generators and the rest play no part in judging. */
static const char NEEDED[] =
    "@(problem.yaml|.timelimit|domjudge-problem.ini|?(*/)testlib.h|check?(er).*|interactor.*|"
    "@(data|include|submissions|output_validator?(s)|static_validator)/*|*.@(in|ans|out|yaml)|"
    "*.files/*)";
static const char UNNEEDED[] =
    "@(data/*.@(png|jpg|jpeg|svg|desc|hint|interaction)|data/@(in|)valid_*|"
    "@(attachments|generators|?(problem_)statement|solution)/!(*testlib.h))";

static bool has(struct pack files, const char *pattern)
{
    bool found = false;
    for (size_t i = 0; !found && i < files.count; i++) {
        found = fnmatch(pattern, files.items[i].path, MATCHING) == 0;
    }
    return found;
}

static bool is_problem(struct pack files)
{
    return has(files, "@(problem.@(yaml|xml)|+([!/]).in|@(data|sample|secret|tests)/*.in)");
}

/* A teacher's own tests come as Notepad or PowerShell saved them. */
static struct bytes as_typed(struct bytes file, struct arena *arena)
{
    bool is_odd = memchr(file.data, '\r', file.length) != NULL ||
                  (file.length > 0 && (unsigned char)*file.data >= 0xEF);
    struct buffer text = {0};
    buffer_append(&text, file.data, is_odd ? file.length : 0);
    if (is_odd && encoding_normalise(&text, &(struct error){0})) {
        file = (struct bytes){arena_copy(arena, text.data, text.length), text.length};
    }
    buffer_free(&text);
    return file;
}

static void put(struct problem_set *set, struct set_problem problem, struct arena *arena)
{
    struct set_problem *same = (struct set_problem *)problem_set_named(*set, problem.name);
    if (same == NULL) {
        set->items = arena_extend(arena, set->items, set->count, sizeof problem);
        same = &set->items[set->count++];
    }
    *same = problem;
}

static bool add_problem(struct problem_set *set, const char *name, struct pack all,
                        struct arena *arena, struct error *error)
{
    struct set_problem problem = {.name = name};
    bool is_plain = !has(all, "data/*");
    uint64_t digest = 0;
    if (has(all, "problem.xml") && !has(all, "problem.yaml")) {
        return error_set(error, "problem %s: Polygon's packages aren't supported", name);
    }
    if (problem_set_named(*set, name) != NULL) {
        return error_set(error, "there are two problems called %s", name);
    }
    for (const struct packed *file = all.items; file < all.items + all.count; file++) {
        if (fnmatch(NEEDED, file->path, MATCHING) == 0 &&
            fnmatch(UNNEEDED, file->path, MATCHING) != 0) {
            struct bytes bytes = is_plain ? as_typed(file->bytes, arena) : file->bytes;
            uint64_t parts[] = {text_hash(file->path, strlen(file->path)),
                                text_hash(bytes.data, bytes.length)};
            digest +=
                path_below("submissions", file->path) == NULL ? text_hash(parts, sizeof parts) : 0;
            pack_add(&problem.files, file->path, bytes, arena);
        }
    }
    pack_sort(problem.files);
    problem.digest = (int64_t)(digest >> 1 | 1);
    put(set, problem, arena);
    return true;
}

/* Whether a folder's name is no problem's, so that the one above has that. */
static bool says_nothing(const char *name)
{
    return fnmatch("@(problem|package|data|test?(s|?(-|_| )@(data|cases)))", name,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool find_in(struct pack files, const char *name, bool may_be_zipped, struct arena *arena,
                    struct problem_set *set, struct error *error)
{
    for (const char *top; !is_problem(files) && (top = gather_strip_top(&files, arena)) != NULL;) {
        name = says_nothing(top) ? name : top;
    }
    if (is_problem(files)) {
        return add_problem(set, name, files, arena, error);
    }
    struct pack top = gather_top(files, arena);
    bool good = true;
    for (const struct packed *each = top.items; good && each < top.items + top.count; each++) {
        struct pack inner = pack_below(files, each->path, arena);
        if (may_be_zipped && document_is_archive(each->path) && each->bytes.data != NULL) {
            good = (gather_zip(each->bytes, PROBLEM_SET_LIMIT, arena, &inner, error) ||
                    error_prefix(error, "%s", each->path)) &&
                   find_in(inner, arena_take_text(arena, document_stem(each->path)), false, arena,
                           set, error);
        } else if (is_problem(inner)) {
            good = add_problem(set, each->path, inner, arena, error);
        }
    }
    return good;
}

bool problem_set_find(struct pack files, const char *name, struct arena *arena,
                      struct problem_set *set, struct error *error)
{
    *set = (struct problem_set){0};
    return find_in(files, name, false, arena, set, error);
}

bool problem_set_load(const char *path, struct arena *arena, struct problem_set *set,
                      struct error *error)
{
    struct pack files;
    *set = (struct problem_set){0};
    const char *name = path_name(
        text_equal(path_name(path), "problem") ? arena_take_text(arena, path_folder(path)) : path);
    return gather_folder(path, PROBLEM_SET_LIMIT, arena, &files, error) &&
           find_in(files, name, true, arena, set, error);
}

bool problem_set_write(struct problem_set set, int fd, struct error *error)
{
    struct arena arena = {0};
    struct pack all = {0};
    for (const struct set_problem *each = set.items; each < set.items + set.count; each++) {
        const char *digest = arena_format(&arena, "%" PRId64, each->digest);
        pack_add(&all, arena_format(&arena, "%s/" DIGEST_FILE, each->name),
                 (struct bytes){digest, strlen(digest)}, &arena);
        for (size_t i = 0; i < each->files.count; i++) {
            pack_add(&all, arena_format(&arena, "%s/%s", each->name, each->files.items[i].path),
                     each->files.items[i].bytes, &arena);
        }
    }
    bool good = pack_write(all, fd) || error_system(error, "can't keep the problems");
    arena_free(&arena);
    return good;
}

bool problem_set_add(struct problem_set *set, struct bytes pack, struct arena *arena,
                     struct error *error)
{
    struct pack all;
    if (!pack_read(pack, arena, &all, error)) {
        return false;
    }
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        const char *name = arena_take_text(arena, path_folder(all.items[first].path));
        end = first + 1;
        while (end < all.count && path_below(name, all.items[end].path) != NULL) {
            end++;
        }
        put(set,
            (struct set_problem){
                name,
                pack_below((struct pack){all.items + first + 1, end - first - 1}, name, arena),
                strtoll(all.items[first].bytes.data, NULL, 10)},
            arena);
    }
    return true;
}

const struct set_problem *problem_set_named(struct problem_set set, const char *name)
{
    for (size_t i = 0; i < set.count; i++) {
        if (strcasecmp(set.items[i].name, name) == 0) {
            return &set.items[i];
        }
    }
    return NULL;
}

static bool has_word(const char *text, const char *word)
{
    const char *found = strcasestr(text, word);
    while (found != NULL && ((found > text && isalnum((unsigned char)found[-1])) ||
                             isalnum((unsigned char)found[strlen(word)]))) {
        found = strcasestr(found + 1, word);
    }
    return found != NULL;
}

const struct set_problem *problem_set_hinted(struct problem_set set, const char *file)
{
    char *stem = document_stem(file);
    const struct set_problem *best = NULL;
    for (const struct set_problem *each = set.items; each < set.items + set.count; each++) {
        if (has_word(stem, each->name) &&
            (best == NULL || strlen(each->name) > strlen(best->name))) {
            best = each;
        }
    }
    /* "vote-hard" has "vote" in it too, but "vote and hotel" is neither's. */
    for (size_t i = 0; best != NULL && i < set.count; i++) {
        best = has_word(stem, set.items[i].name) && !has_word(best->name, set.items[i].name) ? NULL
                                                                                             : best;
    }
    free(stem);
    return best;
}

const char *problem_set_list(struct problem_set set, struct arena *arena)
{
    struct buffer names = {0};
    for (size_t i = 0; i < set.count; i++) {
        buffer_append_item(&names, set.items[i].name);
    }
    return arena_take_text(arena, buffer_take(&names));
}
