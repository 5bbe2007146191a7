#include "judge/programs/sources.h"

#include "base/path.h"
#include "base/units.h"
#include "judge/programs/gathering.h"
#include "judge/programs/java.h"
#include "judge/programs/yaml.h"
#include "lib/encoding.h"
#include "lib/records/document.h"
#include "lib/text.h"
#include "lib/zip.h"

#include <fnmatch.h>
#include <string.h>

enum {
    UNPACKED_LIMIT = 256 << 20, /* bytes: a project's folder, with what was built in it */
    FILE_LIMIT = 500
};

static const char BUILT[] = "?(*/)@(CMakeFiles|cmake-build-*|__pycache__|?(v)env|site-packages|"
                            "node_modules|target|backup|__history)/*";

static bool is_utf8(struct bytes text)
{
    uint32_t code = 0;
    size_t at = 0;
    for (size_t length = 1; at < text.length && length > 0; at += length) {
        length = text.data[at] != '\0' ? text_character(text.data + at, &code) : 0;
    }
    return at >= text.length;
}

/* Python decodes such a file itself. */
static bool declares_encoding(const char *text)
{
    const char *second = strchrnul(text, '\n');
    const char *found = strstr(text, "coding");
    return found != NULL && found < strchrnul(second + (*second != '\0'), '\n') && *text == '#' &&
           strchr(":=", found[strlen("coding")]) != NULL;
}

/* Its `data` is NULL for a file that isn't text. */
static struct bytes as_text(struct bytes file, struct arena *arena)
{
    struct buffer storage = {0};
    struct decoded decoded;
    file.data = arena_copy(arena, file.data, file.length);
    if (!is_utf8(file) && !declares_encoding(file.data) &&
        encoding_decode(file.data, file.length, ENCODING_GUESS, &storage, &decoded,
                        &(struct error){0}) &&
        decoded.damaged == 0) {
        file = (struct bytes){arena_copy(arena, decoded.text, decoded.length), decoded.length};
    }
    buffer_free(&storage);
    if (strlen(file.data) < file.length) {
        return (struct bytes){0};
    }
    char *text = (char *)file.data;
    size_t length = 0;
    for (const char *next = text + (text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0); *next != '\0';
         next++) {
        text[length] = *next;
        if (*next == '\r') {
            text[length] = '\n';
        }
        length += (next[0] != '\r' || next[1] != '\n') && (next[0] != '\x1A' || next[1] != '\0');
    }
    text[length] = '\0';
    return (struct bytes){text, length};
}

static const char *renamed(const char *path, const char *name, struct arena *arena)
{
    return arena_format(arena, "%.*s%s", (int)(path_name(path) - path), path, name);
}

static bool gather(struct judge *judge, struct pack given, int depth, struct pack *files,
                   struct error *error)
{
    struct arena *arena = &judge->arena;
    for (const struct packed *each = given.items; each < given.items + given.count; each++) {
        struct pack inner;
        if (fnmatch(BUILT, each->path, FNM_EXTMATCH) == 0) {
            continue;
        }
        if (depth < 2 && document_is_archive(each->path) &&
            zip_has_signature(each->bytes.data, each->bytes.length)) {
            if (!gather_zip(each->bytes, UNPACKED_LIMIT, arena, &inner, error)) {
                error->status = FAULT_STUDENT;
                return error_prefix(error, "%s can't be unpacked", each->path);
            }
            while (gather_strip_top(&inner, arena) != NULL) {
            }
            if (!gather(judge, inner, depth + 1, files, error)) {
                return false;
            }
            continue;
        }
        const char *own = renamed(
            each->path, arena_take_text(arena, document_own_name(path_name(each->path))), arena);
        pack_add(files,
                 pack_find(given, own).data == NULL && pack_find(*files, own).data == NULL
                     ? own
                     : each->path,
                 each->bytes, arena);
        if (files->count > FILE_LIMIT) {
            return error_status(error, FAULT_STUDENT, "it has more than the limit of %d files",
                                FILE_LIMIT);
        }
    }
    return true;
}

bool sources_gather(struct judge *judge, struct pack given, struct pack *files, struct error *error)
{
    *files = (struct pack){0};
    return gather(judge, given, 0, files, error);
}

static bool find_language(struct judge *judge, struct pack files, struct words allowed,
                          struct sources *sources, struct error *error)
{
    const char *first = files.count > 0 ? files.items->path : "the ZIP file";
    struct language *found = NULL;
    for (const struct packed *each = files.items; each < files.items + files.count; each++) {
        struct language *own = languages_of(judge, each->path);
        if (own != NULL && found != NULL && own != found) {
            return error_status(error, FAULT_STUDENT, "it has files in two languages: %s and %s",
                                first, each->path);
        }
        first = own != NULL && found == NULL ? each->path : first;
        found = own != NULL ? own : found;
    }
    sources->language = found;
    if (found != NULL && (allowed.count == 0 || yaml_words_include(allowed, found->name)) &&
        languages_is_installed(judge, found)) {
        return true;
    }
    error_status(error, FAULT_STUDENT, "%s is in no language that is offered; those are %s", first,
                 languages_list(judge, allowed));
    return false;
}

static bool take_files(struct judge *judge, struct pack files, int64_t limit,
                       struct sources *sources, struct error *error)
{
    struct arena *arena = &judge->arena;
    int64_t size = 0;
    for (const struct packed *each = files.items; each < files.items + files.count; each++) {
        bool is_source = languages_of(judge, each->path) == sources->language;
        size += is_source ? (int64_t)each->bytes.length : 0;
        if (size > limit) {
            return error_status(error, FAULT_STUDENT, "its code is larger than the limit of %s",
                                units_size((uint64_t)limit).text);
        }
        struct bytes text =
            (int64_t)each->bytes.length <= limit ? as_text(each->bytes, arena) : (struct bytes){0};
        if (is_source && (text.data == NULL || text_starts_with(text.data, "{\\rtf"))) {
            return error_status(error, FAULT_STUDENT, "%s isn't plain text", each->path);
        }
        if (is_source && languages_matches(sources->language, "except", text)) {
            return error_status(error, FAULT_STUDENT, "%s says that it isn't in %s", each->path,
                                sources->language->name);
        }
        if (text.data != NULL) {
            pack_add(&sources->files, each->path, text, arena);
        }
    }
    return true;
}

static void include(struct judge *judge, const struct problem *problem, struct sources *sources)
{
    struct arena *arena = &judge->arena;
    struct pack all = pack_below(problem->files, "include", arena);
    struct pack own = pack_below(all, sources->language->name, arena);
    own = own.count > 0 ? own : pack_below(all, "default", arena);
    for (size_t i = 0; i < sources->files.count; i++) {
        const struct packed *file = &sources->files.items[i];
        if (pack_find(own, file->path).data == NULL) {
            pack_add(&own, file->path, file->bytes, arena);
        }
    }
    sources->files = own;
}

/* How surely the program starts in this file. */
static int rank_as_main(struct judge *judge, const struct sources *sources,
                        const struct packed *file, const char *problem)
{
    const char *stem = arena_take_text(&judge->arena, document_stem(path_name(file->path)));
    bool is_named = false;
    for (size_t i = 0; i < sources->files.count; i++) {
        const struct packed *other = &sources->files.items[i];
        is_named |= other != file && languages_of(judge, other->path) == sources->language &&
                    strstr(other->bytes.data, stem) != NULL;
    }
    bool has_entry = languages_needs(sources->language, "{class}")
                         ? java_find_classes(file->bytes.data, &judge->arena).main_class != NULL
                         : languages_matches(sources->language, "entry", file->bytes);
    bool is_main = strcasecmp(stem, "main") == 0 || text_equal(stem, "__main__");
    /* A Python module often has an entry of its own, for trying it out. */
    return languages_needs(sources->language, "{class}")
               ? 8 * has_entry + 4 * is_main + 2 * (strcasecmp(stem, problem) == 0) + !is_named
               : 8 * is_main + 4 * !is_named + 2 * has_entry + (strcasecmp(stem, problem) == 0);
}

/* Compilers go by the extension, and only in small letters. A public class names its file. */
static const char *path_for_compiler(const struct packed *file, bool has_classes,
                                     struct arena *arena)
{
    const char *name = has_classes ? java_find_classes(file->bytes.data, arena).public_class : NULL;
    const char *own = path_name(file->path);
    char *extension = arena_copy_text(arena, strrchr(own, '.'));
    name = name != NULL ? name : arena_copy(arena, own, strlen(own) - strlen(extension));
    return renamed(file->path,
                   arena_format(arena, "%s%s", name,
                                strlen(extension) > 2 ? text_lower(extension) : extension),
                   arena);
}

static bool find_main(struct judge *judge, const char *problem, struct sources *sources,
                      struct error *error)
{
    struct arena *arena = &judge->arena;
    bool has_classes = languages_needs(sources->language, "{class}");
    const struct packed *best = NULL;
    const struct packed *rival = NULL;
    int best_rank = -1;
    for (struct packed *file = sources->files.items;
         file < sources->files.items + sources->files.count; file++) {
        if (languages_of(judge, file->path) != sources->language) {
            if (fnmatch("*.@(h|hh|hpp|inc)", file->path, FNM_EXTMATCH) != 0) {
                pack_add(&sources->data, file->path, file->bytes, arena);
            }
            continue;
        }
        file->path = path_for_compiler(file, has_classes, arena);
        words_add(&sources->values.sources, file->path, arena);
        int rank = rank_as_main(judge, sources, file, problem);
        rival = rank == best_rank ? file : rank > best_rank ? NULL : rival;
        best = rank > best_rank ? file : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    if (best != NULL) {
        sources->values.main = best->path;
        sources->values.main_class =
            has_classes ? java_find_classes(best->bytes.data, arena).main_class : NULL;
    }
    return best == NULL || rival == NULL ||
           !(has_classes ? sources->values.main_class != NULL
                         : languages_needs(sources->language, "{main}")) ||
           error_status(error, FAULT_STUDENT,
                        "the program could start in %s or in %s; name its file main", best->path,
                        rival->path);
}

bool sources_prepare(struct judge *judge, struct pack files, const struct problem *problem,
                     struct sources *sources, struct error *error)
{
    struct words allowed = problem != NULL ? problem->languages : (struct words){0};
    *sources = (struct sources){0};
    if (!find_language(judge, files, allowed, sources, error) ||
        !take_files(judge, files, problem != NULL ? problem->code_limit : UNPACKED_LIMIT, sources,
                    error)) {
        return false;
    }
    if (problem != NULL) {
        include(judge, problem, sources);
    }
    return find_main(judge, problem != NULL ? problem->name : "", sources, error);
}
