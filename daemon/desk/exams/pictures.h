/* Serves what a record holds beside its reading. */
#ifndef DESK_EXAMS_PICTURES_H
#define DESK_EXAMS_PICTURES_H

#include "desk/http/request.h"
#include "lib/records/orders.h"

/* A JPEG or PNG picture can be shown; anything else only saved. It uses the entry's folder and id.
 */
void pictures_serve(struct request *request, const struct record_entry *entry, const char *name);

#endif
