/* JPEG pictures for a person to look at. Each is upright, however the sheet was scanned. */
#ifndef OMR_REPORT_PICTURES_H
#define OMR_REPORT_PICTURES_H

#include "base/image.h"
#include "marks/reading.h"

#include <graderd/plugin.h>

static const float WRITING_ZOOM = 5.9F; /* pixels to the millimetre: 150 dpi */

/* The whole sheet, small, showing what was read and with its doubts standing out. */
struct graderd_bytes picture_of_sheet(const struct image *image, const struct reading *reading,
                                      struct arena *arena);

/* A question or field that has boxes, as it was scanned, with its number and surroundings. */
struct graderd_bytes picture_of_answer(const struct image *image, const struct reading *reading,
                                       const struct answer *answer, struct arena *arena);

/* Where the student's name and number are: by the layout, or else all above the questions. */
struct graderd_bytes picture_of_student(const struct image *image, const struct reading *reading,
                                        struct arena *arena);

/* An area of a folio, in millimetres, with a margin for what runs over. */
struct graderd_bytes picture_of_writing(const struct reading *reading, struct area area,
                                        struct arena *arena);

/* A page that couldn't be read, as it lies. */
struct graderd_bytes picture_of_page(const struct image *image, struct arena *arena);

#endif
