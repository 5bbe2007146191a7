#include "judge/programs/yaml.h"

#include "lib/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum {
    SIZE_LIMIT = 1 << 20, /* bytes */
    NODE_LIMIT = 10000    /* with each alias counted in full */
};

static json_t *convert(yaml_document_t *document, const yaml_node_t *node, int *room)
{
    if (--*room < 0 || node->type == YAML_SCALAR_NODE) {
        return json_text(*room < 0 ? "" : (const char *)node->data.scalar.value);
    }
    if (node->type == YAML_SEQUENCE_NODE) {
        json_t *list = json_array();
        for (const int *item = node->data.sequence.items.start;
             *room >= 0 && item < node->data.sequence.items.top; item++) {
            json_array_append_new(list,
                                  convert(document, yaml_document_get_node(document, *item), room));
        }
        return list;
    }
    json_t *map = json_object();
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         *room >= 0 && pair < node->data.mapping.pairs.top; pair++) {
        json_t *key = convert(document, yaml_document_get_node(document, pair->key), room);
        json_object_set_new(map, json_string_value(key),
                            convert(document, yaml_document_get_node(document, pair->value), room));
        json_decref(key);
    }
    return map;
}

json_t *yaml_read(struct pack files, const char *path, struct error *error)
{
    struct bytes text = pack_find(files, path);
    if (text.length == 0) {
        return json_object();
    }
    yaml_parser_t parser;
    yaml_document_t document;
    json_t *value = NULL;
    int room = text.length < SIZE_LIMIT ? NODE_LIMIT : -1;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.length);
    if (room > 0 && yaml_parser_load(&parser, &document) == 0) {
        error_set(error, "%s, line %zu: %s", path, parser.problem_mark.line + 1, parser.problem);
    } else if (room > 0) {
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        bool is_empty =
            root == NULL || (root->type == YAML_SCALAR_NODE && root->data.scalar.length == 0);
        value = is_empty ? json_object() : convert(&document, root, &room);
        yaml_document_delete(&document);
        error_set(error, "%s isn't keys with their values", path);
    }
    yaml_parser_delete(&parser);
    if (room < 0) {
        error_set(error, "%s is over the limit of 1M, or of %d values", path, NODE_LIMIT);
    }
    if (room < 0 || !json_is_object(value)) {
        json_decref(value);
        return NULL;
    }
    return value;
}

struct words yaml_words(const json_t *value, struct arena *arena)
{
    struct words words = {0};
    char *rest = arena_copy_text(arena, json_is_string(value) ? json_string_value(value) : "");
    for (const char *word; (word = strtok_r(rest, " \t\n", &rest)) != NULL;) {
        words_add(&words, word, arena);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *item = json_string_value(json_array_get(value, i));
        words_add(&words, arena_copy_text(arena, item != NULL ? item : ""), arena);
    }
    return words;
}

bool yaml_words_include(struct words words, const char *word)
{
    bool includes = false;
    for (size_t i = 0; i < words.count; i++) {
        includes |= text_equal(words.items[i], word);
    }
    return includes;
}

bool yaml_number(const json_t *object, const char *member, double *number, struct error *error)
{
    const char *text = json_member_text(object, member);
    char *end = NULL;
    if (*text == '\0' || text_equal(text, "null") || text_equal(text, "~")) {
        return true;
    }
    *number = text_equal(text, "unbounded") ? INFINITY : strtod(text, &end);
    return end == NULL || (*end == '\0' && !isnan(*number)) ||
           error_set(error, "%s must be a number, not \"%.*s\"", member, error_excerpt(text), text);
}
