/* What the tests of whole exams share. Their queue is "quiz", whose plugin reads lines of text. */
#ifndef EXAMS_SCHOOL_H
#define EXAMS_SCHOOL_H

#include "harness/harness.h"

#define QUIZ_QUEUE "[queue quiz]\nplugin = quiz.so\n"
#define ROSTER "student,name\n11,Student 11\n22,Student 22\n"

/* Drops a file into inbox/quiz. */
void hand_in(const char *path, const char *text);

/* Runs `watch --once` with CONFIG, expects this status, and returns the log. */
const char *run_once(int status);

/* A gradebook as "STUDENT=SCORE ...", with "?" after a row that is flagged; "" if there is none. */
const char *scores_in(const char *outbox_folder);

#define expect_scores(exam, scores)                                                                \
    assert_string_equal(scores_in(formatted("outbox/quiz/%s", exam)), scores)

/* The same, once the running daemon has got there. */
void await_scores(const char *exam, const char *scores);

size_t count_in(const char *text, const char *part);

#endif
