/*
 * The elimination vote. Employees speak in turn, round after round, and each takes the vote from
 * one other. It takes linear time, and one bit per employee.
 */
#ifndef VOTE_ELECTION_H
#define VOTE_ELECTION_H

#include <stddef.h>

struct election;

/* Makes room for `capacity` employees. Returns NULL if memory ran out. The caller frees it. */
struct election *election_create(size_t capacity);

/* Adds employees, each 'D' or 'R', in the order in which they speak. */
void election_add(struct election *election, const char *factions, size_t count);

/* Holds the vote among at least one employee, and returns the winner: 'D' or 'R'. */
char election_decide(struct election *election);

void election_free(struct election *election);

#endif
