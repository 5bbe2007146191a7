/* Writing a file piece by piece. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

/* Two halves of a vote for R. The first alone is a valid vote for D. */
#define VALID_HALF "DDR"
#define OTHER_HALF "RRR\n"

/* What makes VOTE_CUT_OFF a vote for R. */
#define REST_OF_THE_VOTE "RRD\n"

/* Appends to a file, which it makes if need be, and returns it still open. */
int begin_writing(const char *path, const char *text);

/* Writes, and closes. */
void finish_writing(int fd, const char *text);

void append(const char *path, const char *text);

#endif
