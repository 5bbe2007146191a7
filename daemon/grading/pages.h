/* Keeps an exam's students/ folder: a page for each student whose sheet is surely their own. */
#ifndef GRADING_PAGES_H
#define GRADING_PAGES_H

#include "grading/ledger/loading.h"

/* Writes those that have changed, and removes the rest. With no `grades`, it removes them all. */
bool pages_publish(struct loading *loading, const struct grades *grades, const char *outbox,
                   const char *folder, struct error *error);

#endif
