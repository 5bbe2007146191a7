#include "remote/wire.h"

#include "base/file.h"
#include "base/sealed.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void code_call(struct codec *codec, struct call *call)
{
    call->type = codec_choice(codec, call->type, CALL_RUN_ALONE);
    codec_number(codec, &call->number);
    codec_number(codec, &call->claim);
    codec_flag(codec, &call->is_alone);
    codec_size(codec, &call->file);
    codec_number(codec, &call->offset);
    codec_number(codec, &call->size);
    struct wire_file *files = CODEC_ARRAY(codec, call->files, call->file_count);
    for (size_t i = 0; i < call->file_count; i++) {
        codec_text(codec, &files[i].digest);
        codec_number(codec, &files[i].size);
    }
    codec_bytes(codec, &call->bytes);
}

struct bytes wire_encode(struct call call, struct arena *arena)
{
    struct buffer coded = {0};
    code_call(&(struct codec){.output = &coded}, &call);
    struct bytes bytes = {arena_copy(arena, coded.data, coded.length), coded.length};
    buffer_free(&coded);
    return bytes;
}

bool wire_decode(struct bytes bytes, struct arena *arena, struct call *call)
{
    struct codec codec = {.rest = bytes, .arena = arena};
    *call = (struct call){0};
    code_call(&codec, call);
    return codec_is_whole(&codec) && call->offset >= 0 && call->size >= 0;
}

static struct wire_digest finish(crypto_generichash_state *state)
{
    unsigned char bytes[crypto_generichash_BYTES];
    struct wire_digest digest;
    crypto_generichash_final(state, bytes, sizeof bytes);
    sodium_bin2hex(digest.text, sizeof digest.text, bytes, sizeof bytes);
    return digest;
}

struct wire_digest wire_digest_of(const char *text)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    crypto_generichash_update(&state, (const void *)text, strlen(text));
    return finish(&state);
}

bool wire_digest_file(int fd, struct wire_digest *digest)
{
    unsigned char block[1 << 16];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    ssize_t length = 0;
    for (off_t offset = 0; (length = pread(fd, block, sizeof block, offset)) > 0;
         offset += length) {
        crypto_generichash_update(&state, block, (size_t)length);
    }
    *digest = finish(&state);
    return length == 0;
}

int wire_open_scratch(int64_t size)
{
    const char *folder = getenv("TMPDIR");
    return size <= INT64_C(2) * WIRE_CHUNK
               ? sealed_begin()
               : file_open_scratch(folder != NULL && *folder == '/' ? folder : "/var/tmp");
}
