#include "workers/dossier.h"

#include "base/file.h"
#include "base/sealed.h"

#include <string.h>

/* The parts follow it. Writer and reader are the same binary. */
struct heading {
    struct comparison comparison;
    uint64_t lengths[DOSSIER_PART_COUNT];
};

int dossier_make(const struct comparison *comparison, const struct extent parts[DOSSIER_PART_COUNT])
{
    struct heading heading;
    memset(&heading, 0, sizeof heading); /* its padding too */
    heading.comparison.reveals = comparison->reveals;
    heading.comparison.has_tolerance = comparison->has_tolerance;
    heading.comparison.tolerance = comparison->tolerance;
    for (size_t i = 0; i < DOSSIER_PART_COUNT; i++) {
        heading.lengths[i] = parts[i].length;
    }
    int fd = sealed_begin();
    bool filled = fd >= 0 && file_write(fd, &heading, sizeof heading);
    for (size_t i = 0; filled && i < DOSSIER_PART_COUNT; i++) {
        filled = file_copy_range(parts[i].fd, parts[i].offset, parts[i].length, fd);
    }
    return sealed_finish(fd, filled);
}

bool dossier_open(struct graderd_bytes file, struct dossier *dossier)
{
    struct heading heading;
    if (file.length < sizeof heading) {
        return false;
    }
    memcpy(&heading, file.data, sizeof heading);
    dossier->comparison = heading.comparison;
    size_t offset = sizeof heading;
    for (size_t i = 0; i < DOSSIER_PART_COUNT; i++) {
        if (heading.lengths[i] > file.length - offset) {
            return false;
        }
        dossier->parts[i] = (struct graderd_bytes){file.data + offset, (size_t)heading.lengths[i]};
        offset += dossier->parts[i].length;
    }
    return offset == file.length;
}
