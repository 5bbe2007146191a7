/* Tells a sign from other files by its first lines. */
#ifndef HOTEL_PROBE_H
#define HOTEL_PROBE_H

#include <graderd/probe.h>

graderd_likeness probe_sign(const struct graderd_host *host, const struct graderd_job *job);

#endif
