#include "workers/errand.h"

#include <errno.h>

void errand_code(struct codec *codec, struct dispatch *dispatch)
{
    dispatch->type = codec_choice(codec, dispatch->type, DISPATCH_REPORT);
    codec_text_or_null(codec, &dispatch->remote.url);
    codec_text_or_null(codec, &dispatch->remote.user);
    codec_text_or_null(codec, &dispatch->remote.password);
    codec_text_or_null(codec, &dispatch->remote.token);
    codec_number(codec, &dispatch->number);
    codec_flag(codec, &dispatch->may_wait);
    codec_number(codec, &dispatch->reply_limit);
    dispatch->end = codec_choice(codec, dispatch->end, ERRAND_FATAL);
    codec_text(codec, &dispatch->text);
    codec_bytes(codec, &dispatch->bytes);
}

bool errand_send(int connection, struct dispatch dispatch, const int *files, size_t count)
{
    struct buffer message = {0};
    errand_code(&(struct codec){.output = &message}, &dispatch);
    bool is_sent = passing_send(connection, bytes_in(&message), files, count);
    int cause = errno;
    buffer_free(&message);
    errno = cause;
    return is_sent;
}
