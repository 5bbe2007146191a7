/* [language NAME]. Those of conf/languages.ini are built in. */
#include "base/embedded.h"
#include "base/units.h"
#include "config/judging.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <regex.h>

extern const struct embedded_file BUILT_IN_LANGUAGES[];

static bool check_key(struct draft *draft, const struct setting *setting, struct error *error)
{
    static const char *const KEYS[] = {"extensions", "compile",      "run",   "environment",
                                       "home",       "folders",      "entry", "except",
                                       "overhead",   "out_of_memory"};
    (void)draft;
    regex_t pattern;
    if (text_equal(setting->key, "overhead")) {
        return units_parse_size(setting->value, &(uint64_t){0}, error) ||
               error_prefix(error, "overhead");
    }
    if (text_equal(setting->key, "entry") || text_equal(setting->key, "except")) {
        if (regcomp(&pattern, setting->value, REG_EXTENDED | REG_NOSUB) != 0) {
            return error_set(error, "%s isn't a regular expression", setting->key);
        }
        regfree(&pattern);
    }
    struct suggestion suggestion = {.typed = setting->key};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (text_equal(setting->key, KEYS[i])) {
            return true;
        }
        suggestion_offer(&suggestion, KEYS[i]);
    }
    error_set(error, "unknown key \"%s\" in a language", setting->key);
    return suggestion_add(&suggestion, error);
}

static void add_sections(json_t *languages, const struct section *sections, size_t count)
{
    for (const struct section *section = sections; section < sections + count; section++) {
        json_t *keys = json_object();
        json_object_update(keys, json_object_get(languages, section->name));
        for (const struct setting *each = section->settings;
             each < section->settings + section->count; each++) {
            uint64_t size = 0;
            bool is_size = text_equal(each->key, "overhead") &&
                           units_parse_size(each->value, &size, &(struct error){0});
            json_object_set_new(keys, each->key,
                                is_size ? json_integer((json_int_t)size) : json_text(each->value));
        }
        json_object_set_new(languages, section->name, keys);
    }
}

json_t *languages_describe(const struct config *config)
{
    json_t *languages = json_object();
    json_t *built_in = json_object();
    struct sections sections;
    sections_read(&sections, BUILT_IN_LANGUAGES->data, BUILT_IN_LANGUAGES->path,
                  &(struct error){0});
    add_sections(built_in, sections.items, sections.count);
    sections_free(&sections);
    /* The config's own come first, so that they have the first claim on an extension. */
    for (size_t i = 0; i < config->language_count; i++) {
        json_object_set_new(languages, config->languages[i].name, json_object());
    }
    json_object_update_new(languages, built_in);
    add_sections(languages, config->languages, config->language_count);
    return languages;
}

bool language_section_read(struct draft *draft, const struct section *section, struct error *error)
{
    struct config *config = draft->config;
    if (!text_is_word(section->name, "+-_.", 64)) {
        return error_set(error,
                         "a language needs a name in small letters, as in [language kotlin]");
    }
    for (size_t i = 0; i < config->language_count; i++) {
        if (text_equal(config->languages[i].name, section->name)) {
            return error_set(error, "there is already a [language %s]", section->name);
        }
    }
    if (!draft_set_keys(draft, section, check_key, error)) {
        return false;
    }
    struct section *all = arena_extend(&config->arena, (void *)config->languages,
                                       config->language_count, sizeof *all);
    all[config->language_count++] = *section;
    config->languages = all;
    json_t *languages = languages_describe(config);
    const json_t *keys = json_object_get(languages, section->name);
    bool is_whole =
        json_object_get(keys, "extensions") != NULL && *json_member_text(keys, "run") != '\0';
    json_decref(languages);
    return is_whole ||
           error_set(error, "[language %s] needs its extensions, and how to run a program",
                     section->name);
}
