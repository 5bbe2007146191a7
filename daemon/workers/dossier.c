#include "workers/dossier.h"

#include "base/file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

/* The parts follow it. Writer and reader are the same binary. */
struct heading {
    struct comparison comparison;
    uint64_t lengths[DOSSIER_PART_COUNT];
};

static int make_sealed(const struct heading *heading, const struct extent *parts, size_t count)
{
    int fd = memfd_create("graderd-dossier", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    bool made = fd >= 0 && (heading == NULL || file_write(fd, heading, sizeof *heading));
    for (size_t i = 0; made && i < count; i++) {
        made = parts[i].length == 0 ||
               file_copy_range(parts[i].fd, parts[i].offset, parts[i].length, fd);
    }
    if (!made ||
        fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE | F_SEAL_SEAL) != 0) {
        file_close(&fd);
    }
    return fd;
}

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
    return make_sealed(&heading, parts, DOSSIER_PART_COUNT);
}

int dossier_copy_extent(struct extent extent)
{
    return make_sealed(NULL, &extent, 1);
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
