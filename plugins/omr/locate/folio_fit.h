/* Lays a folio on its page: by its code and its anchors, and then by whatever bubbles it has. */
#ifndef OMR_LOCATE_FOLIO_FIT_H
#define OMR_LOCATE_FOLIO_FIT_H

#include "locate/locate.h"
#include "locate/sight.h"
#include "print/recognise.h"

bool folio_fit(struct sight *sight, const struct sighted_folio *sighted, struct location *location,
               struct error *error);

#endif
