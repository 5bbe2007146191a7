/* The look at a file on disk that decides whether it is handed out. */
#ifndef INTAKE_EXAMINE_H
#define INTAKE_EXAMINE_H

#include "intake/index.h"
#include "intake/intake.h"

/*
 * Hands out an entry that is in line, or parks, moves or removes it. With `once`, nobody will be
 * here after `grace`.
 */
enum intake_take examine_file(struct index *index, struct file_entry *entry, bool once,
                              struct arrival *arrival, struct error *error);

#endif
