/* What NAME.out says of a file that was understood. Each appends whole lines to `text`. */
#ifndef GRADING_DESCRIBING_H
#define GRADING_DESCRIBING_H

#include "grading/model/loading.h"

/* A line for each run of versions that are alike in size. */
void describe_key(const struct key *key, struct arena *arena, struct buffer *text);

/* Its size, how its numbers were found, and who is left out. */
void describe_roster(const struct roster *roster, struct roster_evidence evidence,
                     struct arena *arena, struct buffer *text);

void describe_settings(const struct settings *settings, struct buffer *text);
void describe_policies(const struct settings *settings, struct buffer *text);

/* Only if it had to be guessed. */
void describe_encoding(struct bytes bytes, struct arena *arena, struct buffer *text);

void describe_rubric(struct rubric rubric, struct buffer *text);
void describe_course(const struct course *course, struct buffer *text);

#endif
