/* The report of a queue that judges programs. pages/scoreboard.js lays out the data. */
#include "grading/import/policy.h"
#include "grading/model/contest.h"
#include "grading/outputs/outputs.h"
#include "grading/outputs/page.h"
#include "grading/outputs/report.h"

#include <math.h>

/* Bytes of sources and tests in a file. The desk fetches each when it is asked for. */
enum {
    ROOM_FOR_THOSE_THAT_COUNT = 24 << 20,
    ROOM_FOR_THE_REST = 8 << 20
};

static void add_problems(struct buffer *data, const struct exam *exam)
{
    page_open(data, "problems", '[');
    for (size_t i = 0; i < exam->tests->count; i++) {
        const struct problem *problem = &exam->contest->problems[i];
        struct buffer policy = {0};
        policy_describe(&problem->policy, &policy);
        page_open(data, NULL, '{');
        page_text(data, "name", exam->tests->questions[i].id);
        page_text(data, "title", problem->title);
        page_number(data, "points", problem->policy.points);
        page_text(data, "policy", policy.data);
        page_close(data, '}');
        buffer_free(&policy);
    }
    page_close(data, ']');
}

static void add_details(struct buffer *data, const struct exam *exam, const struct attempt *attempt,
                        size_t *room)
{
    struct buffer details = {0};
    if (exam->fetch_picture == NULL) {
        page_link(data, "address", exam, attempt->page, PICTURE_OF_ATTEMPT);
    } else if (*room > 0 &&
               exam->fetch_picture(exam->context, attempt->page, PICTURE_OF_ATTEMPT, &details)) {
        page_text(data, "details", buffer_text(&details));
        *room -= details.length < *room ? details.length : *room;
    }
    buffer_free(&details);
}

static void add_attempt(struct buffer *data, const struct exam *exam, const struct attempt *attempt,
                        size_t rooms[2])
{
    static const char *const FATES[] = {[FATE_NOT_JUDGED] = "not judged",
                                        [FATE_IGNORED] = "ignored",
                                        [FATE_OVER_LIMIT] = "over the limit",
                                        [FATE_TOO_LATE] = "too late",
                                        [FATE_OUTDONE] = "",
                                        [FATE_COUNTS] = "counts"};
    page_open(data, NULL, '{');
    page_text(data, "source", attempt->page->source);
    page_text(data, "problem",
              attempt->problem != NO_QUESTION ? exam->tests->questions[attempt->problem].id : NULL);
    page_number(data, "time", (double)attempt->time);
    page_text(data, "verdict", attempt->now.verdict);
    page_text(data, "refusal", attempt->now.fault != NULL ? attempt->now.fault : attempt->refusal);
    page_text(data, "standing", FATES[attempt->fate]);
    page_number(data, "share", attempt->now.share);
    page_number(data, "points", attempt->fate >= FATE_OUTDONE ? attempt->points : NAN);
    page_flag(data, "isLate", attempt->lateness > 0);
    page_text(data, "earlierVerdict", attempt->before.verdict);
    page_number(data, "earlierShare", attempt->before.share);
    add_details(data, exam, attempt, &rooms[attempt->fate == FATE_COUNTS]);
    page_close(data, '}');
}

static void add_entrant(struct buffer *data, const struct exam *exam, const struct entrant *entrant,
                        size_t rooms[2])
{
    page_open(data, "efforts", '[');
    for (size_t i = 0; entrant != NULL && i < exam->tests->count; i++) {
        page_open(data, NULL, '{');
        page_number(data, "points", entrant->efforts[i].points);
        page_flag(data, "byHand", entrant->efforts[i].decision != NULL);
        page_close(data, '}');
    }
    page_close(data, ']');
    page_open(data, "attempts", '[');
    for (size_t i = 0; entrant != NULL && i < entrant->attempt_count; i++) {
        add_attempt(data, exam, entrant->attempts[i], rooms);
    }
    page_close(data, ']');
}

void scoreboard_add(struct buffer *data, const struct grades *grades)
{
    size_t rooms[] = {ROOM_FOR_THE_REST, ROOM_FOR_THOSE_THAT_COUNT};
    report_add_notices(data, grades);
    add_problems(data, grades->exam);
    page_open(data, "entrants", '[');
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        page_open(data, NULL, '{');
        report_add_row(data, grades, row);
        page_flag(data, "isUnknown", (row->concerns & CONCERN_UNKNOWN_STUDENT) != 0);
        add_entrant(data, grades->exam, row->sheet != NULL ? row->sheet->entrant : NULL, rooms);
        page_close(data, '}');
    }
    page_close(data, ']');
}

bool output_scoreboard(const struct grades *grades, int fd, struct error *error)
{
    static const char *const FILES[] = {
        "page.css",   "report.css",  "review.css",    "scoreboard.css",    "report.html", "page.js",
        "notices.js", "attempts.js", "scoreboard.js", "contest-report.js", NULL};
    struct buffer data = {0};
    page_open(&data, NULL, '{');
    scoreboard_add(&data, grades);
    page_close(&data, '}');
    return page_write(FILES, &data, fd, error);
}
