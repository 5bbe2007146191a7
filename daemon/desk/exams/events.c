/* A stream of server-sent events that tells a page when its exam has changed. */
#include "base/clock.h"
#include "desk/access/sessions.h"
#include "desk/exams/live_exam.h"
#include "desk/http/routes.h"
#include "lib/text.h"
#include "spool/spool.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LOOK_PERIOD = 50,    /* milliseconds */
    CHECK_PERIOD = 1000, /* for the rights; and only a write tells that the client has gone */
    EVENT_LIMIT = 256
};

struct stream {
    struct request *request; /* which outlasts every read */
    struct live_exam *exam;
    int64_t checked_at;
    bool is_running;
    char last[EVENT_LIMIT];
};

static bool may_go_on(const struct stream *stream)
{
    struct request again = *stream->request;
    again.arena = (struct arena){0};
    sessions_identify(&again);
    bool may = account_role(&again.who, again.folder) != ROLE_NONE;
    arena_free(&again.arena);
    return may;
}

static const char *describe(const struct stream *stream, struct arena *arena)
{
    struct live_exam *exam = stream->exam;
    struct error told_when_asked;
    bool good = live_exam_refresh(exam, RECENT, &told_when_asked);
    pthread_mutex_lock(&exam->lock);
    const char *event =
        arena_format(arena, "data: {\"version\":\"%s\",\"isWritten\":%s,\"isRunning\":%s}\n\n",
                     good && exam->snapshot != NULL ? snapshot_version(exam->snapshot, arena) : "",
                     exam->is_written && exam->batches.count == 0 ? "true" : "false",
                     stream->is_running ? "true" : "false");
    pthread_mutex_unlock(&exam->lock);
    return event;
}

static ssize_t next_event(void *context, uint64_t position, char *out, size_t room)
{
    struct stream *stream = context;
    for (; !stream->exam->desk->is_stopping; usleep(LOOK_PERIOD * 1000)) {
        bool is_due = position == 0 || clock_now() - stream->checked_at >= CHECK_PERIOD;
        if (is_due) {
            if (!may_go_on(stream)) {
                break;
            }
            stream->is_running = spool_owner(stream->request->config) != 0;
            stream->checked_at = clock_now();
        }
        struct arena arena = {0};
        const char *event = describe(stream, &arena);
        bool is_new = !text_equal(event, stream->last);
        snprintf(stream->last, sizeof stream->last, "%s", event);
        arena_free(&arena);
        if (is_new || is_due) {
            return snprintf(out, room, "%s%s", position == 0 ? "retry: 1000\n" : "",
                            is_new ? stream->last : ":\n\n");
        }
    }
    return MHD_CONTENT_READER_END_OF_STREAM;
}

void events_get(struct request *request)
{
    struct live_exam *exam = NULL;
    struct snapshot *snapshot = live_exam_open(request, RECENT, &exam);
    if (snapshot != NULL) {
        snapshot_release(snapshot);
        struct stream *stream = ARENA_NEW(&request->arena, struct stream, 1);
        *stream = (struct stream){request, .exam = exam};
        reply_with(request, MHD_HTTP_OK, "text/event-stream",
                   MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, (size_t)2 * EVENT_LIMIT,
                                                     next_event, stream, NULL));
        reply_header(request, "X-Accel-Buffering", "no"); /* for nginx */
    }
}
