/* What libheif 1.15 doesn't tell of the boxes of a HEIC or AVIF file, or can't take in them. */
#ifndef OMR_DECODE_HEIF_BOXES_H
#define OMR_DECODE_HEIF_BOXES_H

#include "decode/orientation.h"

/* Whether its description and its data are both there. */
bool heif_boxes_are_whole(struct graderd_bytes file);

/* Whether an item only serves another: as its thumbnail, its tile, or a map of depth or gain. */
bool heif_boxes_is_accessory(struct graderd_bytes file, uint32_t item);

struct orientation heif_boxes_orientation(struct graderd_bytes file, uint32_t item);

/*
 * A copy in which nothing is tied to a picture but its tiles and its transparency. Since iOS 18, a
 * photo's metadata and maps are tied to two items at once, and libheif then refuses the whole file.
 */
struct graderd_bytes heif_boxes_untie(struct graderd_bytes file, struct arena *arena);

#endif
