#include "decode/tiff_source.h"

#include "lib/text.h"

#include <graderd/output.h>

#include <stdio.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *buffer, tmsize_t size)
{
    struct tiff_source *source = handle;
    uint64_t length = source->file.length;
    if (source->position > length || (uint64_t)size > length - source->position) {
        source->passed_end = true;
        return 0;
    }
    memcpy(buffer, source->file.data + source->position, (size_t)size);
    source->position += (uint64_t)size;
    return size;
}

static tmsize_t write_nothing(thandle_t handle, void *buffer, tmsize_t size)
{
    (void)handle;
    (void)buffer;
    (void)size;
    return -1;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
    struct tiff_source *source = handle;
    if (whence != SEEK_SET) {
        offset += whence == SEEK_CUR ? source->position : source->file.length;
    }
    source->position = offset;
    return offset;
}

static int close_nothing(thandle_t handle)
{
    (void)handle;
    return 0;
}

static toff_t size_of(thandle_t handle)
{
    return ((struct tiff_source *)handle)->file.length;
}

static int map(thandle_t handle, void **base, toff_t *size)
{
    *base = (void *)((struct tiff_source *)handle)->file.data;
    *size = size_of(handle);
    return 1;
}

GRADERD_PRINTF(4, 0)
static int keep_error(TIFF *tiff, void *handle, const char *module, const char *format,
                      va_list arguments)
{
    (void)tiff;
    (void)module;
    struct tiff_source *source = handle;
    if (source->error[0] == '\0') {
        vsnprintf(source->error, sizeof source->error, format, arguments);
    }
    return 1;
}

/* The fax and JPEG decoders only warn when they make up pixels. Other warnings are about tags. */
GRADERD_PRINTF(4, 0)
static int judge_warning(TIFF *tiff, void *handle, const char *module, const char *format,
                         va_list arguments)
{
    char text[200];
    vsnprintf(text, sizeof text, format, arguments);
    bool from_fax = module != NULL && text_starts_with(module, "Fax");
    bool from_jpeg =
        strstr(text, "Premature end") != NULL ||
        (strstr(text, "Corrupt JPEG") != NULL && strstr(text, "extraneous bytes") == NULL);
    struct tiff_source *source = handle;
    if (tiff != NULL && (from_fax || from_jpeg) && source->error[0] == '\0') {
        memcpy(source->error, text, sizeof source->error);
    }
    return 1;
}

bool tiff_source_open(struct tiff_source *source, struct graderd_bytes file, const char *mode)
{
    *source = (struct tiff_source){.file = file};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (options == NULL) {
        return false;
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_error, source);
    TIFFOpenOptionsSetWarningHandlerExtR(options, judge_warning, source);
    source->tiff = TIFFClientOpenExt("TIFF", mode, source, read_bytes, write_nothing, seek,
                                     close_nothing, size_of, map, NULL, options);
    TIFFOpenOptionsFree(options);
    return source->tiff != NULL;
}

bool tiff_source_fail(const struct tiff_source *source, struct error *error)
{
    if (source->passed_end) {
        return format_cut_off("TIFF", error);
    }
    return format_damaged("TIFF", source->error[0] != '\0' ? source->error : "it can't be decoded",
                          error);
}
