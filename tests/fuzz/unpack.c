/* The unpacking of archives, with an outlet that checks what it is given. */
#include "workers/child/unpack.h"

#include "fuzz.h"

#include <string.h>

static size_t member_count;

void outlet_write(struct outlet *outlet, struct outlet_stream *stream, const void *data,
                  size_t length)
{
    REQUIRE(stream == &outlet->answer && data != NULL && length > 0);
}

void outlet_attach(struct outlet *outlet, const char *suffix, const void *data, size_t length)
{
    REQUIRE(outlet != NULL && strlen(suffix) <= BUNDLE_SUFFIX_LIMIT);
    REQUIRE(data != NULL || length == 0);
}

void outlet_note(struct outlet *outlet, enum note_kind kind, size_t line, size_t column,
                 const char *text)
{
    REQUIRE(outlet != NULL && kind != NOTE_REJECTED_PAGE && line + column == 0 && *text != '\0');
}

void outlet_send(struct outlet *outlet, struct message_header header, const char *string,
                 struct payload rest)
{
    (void)rest;
    REQUIRE(outlet != NULL && header.type == MESSAGE_MEMBER);
    REQUIRE(*string != '\0' && *string != '/' && *string != '.' && strstr(string, "/.") == NULL);
    member_count++;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct outlet outlet;
    bool is_archive = false;
    member_count = 0;
    if (unpack(&outlet, (struct graderd_bytes){data, size}, &is_archive) == GRADERD_OK) {
        REQUIRE(is_archive == (member_count > 0));
    }
    return 0;
}
