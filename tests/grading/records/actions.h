/* What people do to a root, beyond handing files in, and ways to look at what is left. */
#ifndef RECORDS_ACTIONS_H
#define RECORDS_ACTIONS_H

#include "grading/exams/school.h"

#define ANSWER_QUEUE "[queue hw]\nplugin = vote.so\ntests = tests\n"
#define CORRECTIONS_HEADER "source,question,answer\n"
#define LEDGER "state/ledger.sqlite"

/* Runs a line of sh that must succeed, and returns what it printed. */
const char *shell(const char *line);

/* These run the command with CONFIG, and expect it to succeed. */
#define rebuild() run_graderd(0, "rebuild", "-c", CONFIG)
#define forget(...) run_graderd(0, "forget", "-c", CONFIG, __VA_ARGS__, "--yes")

/* Has the running daemon reload, and waits until it says that it has. */
void reload(void);

/* Drops corrections with these rows into a folder of inbox/quiz. */
void correct(const char *exam, const char *rows);

/* Deletes a file below done/quiz, and its results. */
void tidy_away(const char *path);

/* Deletes an exam of the quiz queue from done, failed and the outbox. */
void delete_exam(const char *exam);

/* Programs that start from now on see the time of day moved by this much. 0 puts it right. */
void shift_clock(int seconds);

/* The files below these paths, which have spaces between them, that hold `text`; one a line. */
const char *files_holding(const char *text, const char *paths);

size_t count_records(const char *folder);

void expect_lacks(const char *text, const char *part);

#endif
