#include "base/json.h"

#include "lib/memory.h"
#include "lib/text.h"

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string == NULL) {
        struct buffer quoted = {0};
        text_append_json(&quoted, text);
        string = json_loads(quoted.data, JSON_DECODE_ANY, NULL);
        buffer_free(&quoted);
    }
    return memory_check(string);
}

const char *json_member_text(const json_t *object, const char *member)
{
    const char *text = json_string_value(json_object_get(object, member));
    return text != NULL ? text : "";
}
