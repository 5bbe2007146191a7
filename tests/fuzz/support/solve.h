/* Runs a plugin that reads text, and checks what holds for all of them. */
#ifndef FUZZ_SOLVE_H
#define FUZZ_SOLVE_H

#include "fake_host.h"
#include "fuzz.h"

/*
 * Requires that a refusal has one error and an answer none, and that ASCII gives the same result as
 * UTF-16, which no fast path takes. Returns the host, for the caller to free.
 */
struct fake_host *fuzz_solve(const struct graderd_plugin *plugin, const uint8_t *data, size_t size);

bool fuzz_is_answered(const struct fake_host *host);

/* Whether these are only printable ASCII, tabs and line ends. */
bool fuzz_is_ascii(const uint8_t *data, size_t size);

#endif
