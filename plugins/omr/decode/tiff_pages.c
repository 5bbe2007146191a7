#include "decode/tiff_pages.h"

#include "decode/tiff_source.h"

enum {
    /* Room for a thumbnail and a mask with each page. */
    MAX_DIRECTORIES = 3 * FORMAT_MAX_PAGES
};

static bool has_all_data(struct tiff_source *source)
{
    TIFF *tiff = source->tiff;
    uint32_t count = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    for (uint32_t i = 0; i < count && !source->passed_end; i++) {
        uint64_t offset = TIFFGetStrileOffset(tiff, i);
        source->passed_end = offset > source->file.length ||
                             TIFFGetStrileByteCount(tiff, i) > source->file.length - offset;
    }
    return !source->passed_end;
}

static bool is_page(TIFF *tiff)
{
    uint32_t type = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &type);
    /* Some scanners set the thumbnail's flag on pages, along with the page's own. */
    return (type & FILETYPE_MASK) == 0 &&
           ((type & FILETYPE_REDUCEDIMAGE) == 0 || (type & FILETYPE_PAGE) != 0);
}

static bool walk(struct tiff_source *source, struct tiff_pages *pages, struct error *error)
{
    for (size_t seen = 0; has_all_data(source); seen++) {
        bool counts = is_page(source->tiff);
        if (seen == MAX_DIRECTORIES || (counts && pages->count == FORMAT_MAX_PAGES)) {
            return format_too_many_pages(error);
        }
        if (counts) {
            pages->directories[pages->count++] = TIFFCurrentDirOffset(source->tiff);
        }
        if (TIFFLastDirectory(source->tiff)) {
            return pages->count > 0 || format_damaged("TIFF", "it has only thumbnails", error);
        }
        source->error[0] = '\0';
        if (!TIFFReadDirectory(source->tiff)) {
            break;
        }
    }
    return tiff_source_fail(source, error);
}

bool tiff_pages_find(struct graderd_bytes file, struct arena *arena, struct tiff_pages *pages,
                     struct error *error)
{
    /* Unmapped, to see each read; and with long strips left whole, to list fewer. */
    struct tiff_source source;
    if (!tiff_source_open(&source, file, "rmc")) {
        return tiff_source_fail(&source, error);
    }
    *pages = (struct tiff_pages){arena_raw(arena, FORMAT_MAX_PAGES, sizeof(uint64_t)), 0};
    bool found = walk(&source, pages, error);
    TIFFClose(source.tiff);
    return found;
}
