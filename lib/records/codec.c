#include "lib/records/codec.h"

#include <string.h>

enum {
    GOES_ON = 0x80 /* in each byte of a number but its last */
};

struct bytes bytes_in(const struct buffer *buffer)
{
    return (struct bytes){buffer_text(buffer), buffer->length};
}

static void pass(struct codec *codec, size_t length)
{
    codec->rest = (struct bytes){codec->rest.data + length, codec->rest.length - length};
}

void codec_number(struct codec *codec, int64_t *number)
{
    if (codec->output != NULL) {
        uint64_t bits = (uint64_t)*number << 1 ^ (*number < 0 ? UINT64_MAX : 0);
        for (; bits >= GOES_ON; bits >>= 7) {
            buffer_append(codec->output, &(uint8_t){(uint8_t)(bits | GOES_ON)}, 1);
        }
        buffer_append(codec->output, &(uint8_t){(uint8_t)bits}, 1);
        return;
    }
    uint64_t bits = 0;
    for (unsigned shift = 0; !codec->has_failed && codec->rest.length > 0 && shift < 64;
         shift += 7) {
        uint8_t byte = (uint8_t)*codec->rest.data;
        pass(codec, 1);
        bits |= (uint64_t)(byte & ~GOES_ON) << shift;
        if (byte < GOES_ON) {
            *number = (int64_t)(bits >> 1 ^ (bits & 1 ? UINT64_MAX : 0));
            return;
        }
    }
    codec->has_failed = true;
    *number = 0;
}

void codec_size(struct codec *codec, size_t *size)
{
    int64_t number = *size == SIZE_MAX ? -1 : (int64_t)*size;
    codec_number(codec, &number);
    *size = (size_t)number;
}

unsigned codec_choice(struct codec *codec, unsigned value, unsigned last)
{
    int64_t number = value;
    codec_number(codec, &number);
    codec->has_failed |= number < 0 || number > last;
    return codec->has_failed ? 0 : (unsigned)number;
}

void codec_flag(struct codec *codec, bool *flag)
{
    *flag = codec_choice(codec, *flag, true);
}

void codec_real(struct codec *codec, double *real)
{
    /* With its bytes reversed, a round number is a short one. */
    uint64_t bits = 0;
    memcpy(&bits, real, sizeof bits);
    int64_t number = (int64_t)__builtin_bswap64(bits);
    codec_number(codec, &number);
    bits = __builtin_bswap64((uint64_t)number);
    memcpy(real, &bits, sizeof bits);
}

struct bytes codec_take(struct codec *codec, size_t length)
{
    struct bytes bytes = {codec->rest.data, length};
    if (codec->has_failed || length >= codec->rest.length || bytes.data[length] != '\0') {
        codec->has_failed = true;
        return (struct bytes){"", 0};
    }
    pass(codec, length + 1);
    return bytes;
}

void codec_text(struct codec *codec, const char **text)
{
    if (codec->output != NULL) {
        const char *written = *text != NULL ? *text : "";
        buffer_append(codec->output, written, strlen(written) + 1);
    } else {
        *text = codec_take(codec, strnlen(codec->rest.data, codec->rest.length)).data;
    }
}

void codec_text_or_null(struct codec *codec, const char **text)
{
    if (codec_choice(codec, *text != NULL, true)) {
        codec_text(codec, text);
    } else {
        *text = NULL;
    }
}

void codec_bytes(struct codec *codec, struct bytes *bytes)
{
    codec_size(codec, &bytes->length);
    if (codec->output != NULL) {
        buffer_append(codec->output, bytes->length > 0 ? bytes->data : "", bytes->length);
        buffer_append(codec->output, "", 1);
    } else {
        *bytes = codec_take(codec, bytes->length);
    }
}

void *codec_array(struct codec *codec, const void *items, size_t *count, size_t size)
{
    codec_size(codec, count);
    if (codec->output != NULL) {
        return (void *)items;
    }
    /* Each item takes a byte at least, so damage can't ask for much memory. */
    codec->has_failed |= *count > codec->rest.length;
    *count = codec->has_failed ? 0 : *count;
    return arena_new(codec->arena, *count, size);
}

bool codec_is_whole(const struct codec *codec)
{
    return !codec->has_failed && codec->rest.length == 0;
}
