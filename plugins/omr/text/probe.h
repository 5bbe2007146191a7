/* Tells the text form of sheets from other files by its first lines. */
#ifndef OMR_TEXT_PROBE_H
#define OMR_TEXT_PROBE_H

#include <graderd/probe.h>

graderd_likeness text_probe(const struct graderd_host *host, const struct graderd_job *job);

#endif
