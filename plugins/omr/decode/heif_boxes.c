#include "decode/heif_boxes.h"

#include "decode/format.h"

#include <string.h>

enum {
    TYPE_SIZE = 4,
    FLAGS_SIZE = 3, /* after the version, in the boxes that have one */
    LONG_SIZE = 1,  /* says that a size of 64 bits follows */
    /* An item's properties are numbered in 15 bits. A phone's photo has a few dozen. */
    MAX_PROPERTY = 1024
};

struct box {
    const unsigned char *type;
    struct graderd_bytes body;
};

/* Takes a big-endian number off the front. What is missing of it is 0. */
static uint64_t take(struct graderd_bytes *rest, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | (i < rest->length ? rest->data[i] : 0);
    }
    *rest = format_skip(*rest, size);
    return number;
}

static bool take_box(struct graderd_bytes *rest, struct box *box)
{
    struct graderd_bytes body = *rest;
    uint64_t size = take(&body, 4);
    box->type = body.data;
    bool has_type = body.length >= TYPE_SIZE;
    take(&body, TYPE_SIZE);
    size = size == LONG_SIZE ? take(&body, 8) : size == 0 ? rest->length : size;
    size_t heading = rest->length - body.length;
    if (!has_type || size < heading || size > rest->length) {
        return false;
    }
    box->body = (struct graderd_bytes){body.data, (size_t)size - heading};
    *rest = format_skip(*rest, (size_t)size);
    return true;
}

static bool is(const struct box *box, const char *type)
{
    return memcmp(box->type, type, TYPE_SIZE) == 0;
}

/* The body of the first such box, or no bytes. */
static struct graderd_bytes find(struct graderd_bytes boxes, const char *type)
{
    for (struct box box; take_box(&boxes, &box);) {
        if (is(&box, type)) {
            return box.body;
        }
    }
    return format_skip(boxes, boxes.length);
}

static struct graderd_bytes find_in_meta(struct graderd_bytes file, const char *type)
{
    return find(format_skip(find(file, "meta"), 1 + FLAGS_SIZE), type);
}

/* Takes a box's version and flags. Returns the size of the items' numbers in it. */
static size_t take_item_size(struct graderd_bytes *body)
{
    return take(body, 1 + FLAGS_SIZE) >> 8 * FLAGS_SIZE == 0 ? 2 : 4;
}

static uint64_t primary_item(struct graderd_bytes file)
{
    struct graderd_bytes body = find_in_meta(file, "pitm");
    size_t size = take_item_size(&body);
    return take(&body, size);
}

bool heif_boxes_are_whole(struct graderd_bytes file)
{
    return find(file, "meta").length > 0 && find(file, "mdat").length > 0;
}

bool heif_boxes_is_accessory(struct graderd_bytes file, uint32_t item)
{
    struct graderd_bytes ties = find_in_meta(file, "iref");
    size_t size = take_item_size(&ties);
    bool serves = false;
    for (struct box tie; take_box(&ties, &tie);) {
        serves |= take(&tie.body, size) == item && (is(&tie, "thmb") || is(&tie, "auxl"));
        take(&tie.body, 2); /* the count of those that it is tied to */
        while (is(&tie, "dimg") && tie.body.length > 0) {
            serves |= take(&tie.body, size) == item;
        }
    }
    return serves && item != primary_item(file);
}

static void apply_property(struct graderd_bytes properties, uint64_t number,
                           struct orientation *orientation)
{
    struct box box;
    bool exists = number > 0 && number <= MAX_PROPERTY;
    while (exists && number-- > 0) {
        exists = take_box(&properties, &box);
    }
    uint64_t value = exists ? take(&box.body, 1) : 0;
    if (exists && is(&box, "imir")) {
        *(value % 2 == 1 ? &orientation->flips_x : &orientation->flips_y) ^= true;
    }
    for (uint64_t turns = exists && is(&box, "irot") ? value % 4 : 0; turns > 0; turns--) {
        *orientation = (struct orientation){!orientation->transposes, orientation->flips_y,
                                            !orientation->flips_x};
    }
}

struct orientation heif_boxes_orientation(struct graderd_bytes file, uint32_t item)
{
    struct graderd_bytes both = find_in_meta(file, "iprp");
    struct graderd_bytes lists = find(both, "ipma");
    struct graderd_bytes flags = lists;
    size_t number_size = take(&flags, 1 + FLAGS_SIZE) % 2 + 1;
    size_t item_size = take_item_size(&lists);
    take(&lists, 4); /* their count */
    while (lists.length > 0 && take(&lists, item_size) != item) {
        uint64_t count = take(&lists, 1);
        lists = format_skip(lists, count * number_size);
    }
    struct orientation orientation = {0};
    for (uint64_t count = take(&lists, 1); count > 0; count--) {
        /* The top bit says whether the property is essential. */
        uint64_t number = take(&lists, number_size) % (1U << (8 * number_size - 1));
        apply_property(find(both, "ipco"), number, &orientation);
    }
    return orientation;
}

struct graderd_bytes heif_boxes_untie(struct graderd_bytes file, struct arena *arena)
{
    unsigned char *copy = memcpy(arena_raw(arena, file.length, 1), file.data, file.length);
    struct graderd_bytes ties = find_in_meta(file, "iref");
    size_t size = take_item_size(&ties);
    uint64_t primary = primary_item(file);
    for (struct box tie; take_box(&ties, &tie);) {
        take(&tie.body, size);
        bool is_to_primary = take(&tie.body, 2) == 1 && take(&tie.body, size) == primary;
        if (is(&tie, "cdsc") || is(&tie, "thmb") || (is(&tie, "auxl") && !is_to_primary)) {
            memset(copy + (tie.type - file.data), '-', TYPE_SIZE);
        }
    }
    return (struct graderd_bytes){copy, file.length};
}
