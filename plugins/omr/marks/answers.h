/* Reads the questions and fields of a sheet whose boxes have been located. */
#ifndef OMR_MARKS_ANSWERS_H
#define OMR_MARKS_ANSWERS_H

#include "base/image.h"
#include "marks/reading.h"

/* `image` is whitened. `lacks_greys` says that it was scanned in black and white. */
struct reading answers_read(const struct image *image, const struct placement *placement,
                            bool lacks_greys, struct arena *arena);

/* Sets a field that is known without boxes, as the last, in place of any of the same name. */
void answers_set_field(struct reading *reading, const char *name, const char *value,
                       struct arena *arena);

#endif
