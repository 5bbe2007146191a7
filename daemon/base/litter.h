/* Which names in the inbox aren't work: files still in transit, and what desktops leave about. */
#ifndef BASE_LITTER_H
#define BASE_LITTER_H

#include <stdbool.h>

/* Whether a file or folder of this name is to be left alone. */
bool litter_matches(const char *name);

#endif
