/* A submission that another machine judges. Only a verdict is taken from there. */
#include "exams/state.h"
#include "lib/text.h"

#include <fcntl.h>
#include <stdlib.h>

struct trip {
    struct errand errand;
    struct exam_job *exam;
};

static void free_trip(struct trip *trip)
{
    for (size_t i = JUDGE_FIRST_PACKAGE; i < trip->errand.file_count; i++) {
        file_close(&trip->errand.files[i]);
    }
    free(trip);
}

static bool take_verdict(struct request *request, struct bytes reply)
{
    buffer_append(&request->news, reply.data, reply.length);
    struct record_entry found = orders_entry(request_find(request, NEWS_ENTRY));
    json_t *description = json_loadb(found.body.data, found.body.length, 0, NULL);
    const char *verdict = json_member_text(description, "verdict");
    const char *text = request_find(request, NEWS_PASSED).data;
    double share = json_number_value(json_object_get(description, "share"));
    bool is_sound = found.label.kind == DOCUMENT_PROGRAM && *verdict != '\0' && text != NULL &&
                    text_starts_with(text, verdict) && share >= 0 && share <= 1;
    json_decref(description);
    request->end = REQUEST_PASSED;
    request->text = text;
    if (!is_sound) {
        buffer_free(&request->news);
    }
    return is_sound;
}

static void on_end(struct errand *errand)
{
    struct trip *trip = CONTAINER_OF(errand, struct trip, errand);
    struct exam_job *exam = trip->exam;
    struct request *request = &exam->request;
    const struct hot_folder *hot = exam->exams->hot;
    bool must_wait = exam->job->lane->queue->remote == REMOTE_ONLY && relay_is_on(hot->relay);
    bool is_for_here = errand->end == ERRAND_DONE ? !take_verdict(request, errand->reply)
                                                  : errand->end == ERRAND_RETURNED && !must_wait;
    if (errand->end != ERRAND_DONE) {
        request->end = errand->end == ERRAND_FATAL      ? REQUEST_REFUSED
                       : errand->end == ERRAND_RETURNED ? REQUEST_POSTPONED
                                                        : REQUEST_CANCELLED;
        request->text = arena_copy_text(&exam->arena, errand->error.message);
    }
    free_trip(trip);
    if (is_for_here) {
        request_join(&exam->exams->judging, request);
    } else {
        program_job_finish(request);
    }
}

bool program_trip_start(struct exam_job *exam, const json_t *packages)
{
    const struct lane *lane = exam->job->lane;
    const struct request_line *here = &exam->exams->judging;
    struct relay *relay = exam->exams->hot->relay;
    struct grader_message order;
    orders_next(&(struct bytes){exam->request.orders.data, exam->request.orders.length}, &order);
    bool is_only = lane->queue->remote == REMOTE_ONLY;
    /* A plugin's options may name files, which stay here. */
    if (lane->queue->remote == REMOTE_NO || !relay_is_on(relay) || lane->queue->option_count > 0 ||
        order.bytes.length > PASSING_SIZE_LIMIT / 2 ||
        JUDGE_FIRST_PACKAGE + json_array_size(packages) > PASSING_FILE_LIMIT ||
        (!is_only &&
         (request_count(here) < here->width || !relay_has_room(relay, lane->kind, false)))) {
        return false;
    }
    struct trip *trip = memory_new(1, sizeof *trip);
    struct errand *errand = &trip->errand;
    *trip = (struct trip){{lane->kind, is_only, JUDGE_NEWS_LIMIT,
                           .files = {exam->judge_files[0], exam->judge_files[1]},
                           .file_count = JUDGE_FIRST_PACKAGE, .on_end = on_end},
                          exam};
    for (size_t i = 0; i < json_array_size(packages); i++) {
        errand->files[errand->file_count] =
            open(json_string_value(json_array_get(packages, i)), O_RDONLY | O_CLOEXEC);
        if (errand->files[errand->file_count++] < 0) {
            free_trip(trip);
            return false;
        }
    }
    buffer_append(&errand->order, order.bytes.data, order.bytes.length);
    relay_send(relay, errand);
    return true;
}
