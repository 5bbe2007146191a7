#include "stored.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum {
    /* The catalogue and the page tree come first, and then each page, its content and picture. */
    FIRST_PAGE = 3,
    OBJECTS_PER_PAGE = 3
};

struct writer {
    FILE *out;
    long *offsets;
    size_t count;
};

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

static void write_object(struct writer *writer, const char *entries, struct graderd_bytes stream)
{
    writer->offsets[writer->count++] = ftell(writer->out);
    fprintf(writer->out, "%zu 0 obj\n<< %s ", writer->count, entries);
    if (stream.data == NULL) {
        fputs(">>\nendobj\n", writer->out);
        return;
    }
    fprintf(writer->out, "/Length %zu >>\nstream\n", stream.length);
    fwrite(stream.data, 1, stream.length, writer->out);
    fputs("\nendstream\nendobj\n", writer->out);
}

static struct graderd_bytes deflated(struct arena *arena, struct graderd_bytes plain)
{
    uLongf length = compressBound(plain.length);
    uint8_t *data = arena_raw(arena, length, 1);
    stored_require(compress2(data, &length, plain.data, plain.length, 1) == Z_OK);
    return (struct graderd_bytes){data, length};
}

/* Each row as its difference from the one above, which is PNG's filter 2. */
static struct graderd_bytes predicted(struct arena *arena, const struct stored *stored)
{
    size_t size = stored->row_size;
    uint8_t *data = arena_raw(arena, size + 1, stored->height);
    uint8_t *at = data;
    for (size_t y = 0; y < stored->height; y++) {
        *at++ = 2;
        for (size_t i = y * size; i < (y + 1) * size; i++) {
            *at++ = (uint8_t)(stored->rows[i] - (y > 0 ? stored->rows[i - size] : 0));
        }
    }
    return (struct graderd_bytes){data, (size_t)(at - data)};
}

static void write_picture(struct writer *writer, struct arena *arena, const struct form *form,
                          const struct stored *stored)
{
    static const char *const SPACES[] = {[1] = "Gray", [3] = "RGB", [4] = "CMYK"};
    struct graderd_bytes data = {stored->rows, stored->row_size * stored->height};
    const char *filter = "";
    if (form->compression == FORM_DEFLATE) {
        data = deflated(arena, data);
        filter = "/Filter /FlateDecode";
    } else if (form->compression == FORM_PREDICTED) {
        data = deflated(arena, predicted(arena, stored));
        filter = arena_format(arena,
                              "/Filter /FlateDecode /DecodeParms << /Predictor 15 /Columns %u "
                              "/Colors %d /BitsPerComponent %d >>",
                              stored->width, stored->per_pixel, stored->bits);
    } else if (form->compression == FORM_GROUP_4) {
        data = encode_tiff_strip(arena, form, stored);
        filter = arena_format(
            arena, "/Filter /CCITTFaxDecode /DecodeParms << /K -1 /Columns %u /BlackIs1 true >>",
            stored->width);
    } else if (form->compression == FORM_DCT) {
        data = encode_jpeg(arena, form, stored);
        filter = "/Filter /DCTDecode";
    } else if (form->compression == FORM_DEFLATED_DCT) {
        data = deflated(arena, encode_jpeg(arena, form, stored));
        filter = "/Filter [/FlateDecode /DCTDecode]";
    }
    write_object(
        writer,
        arena_format(arena,
                     "/Subtype /Image /Width %u /Height %u /BitsPerComponent %d "
                     "/ColorSpace /Device%s %s %s %s",
                     stored->width, stored->height, stored->bits, SPACES[stored->per_pixel], filter,
                     form->is_inverted ? "/Decode [1 0]" : "", or_empty(form->pdf_picture)),
        data);
}

static void write_page(struct writer *writer, const struct form *form, const struct image *page)
{
    /* Each orientation is a /Rotate, after a mirroring for some. */
    static const int DEGREES[] = {0, 0, 0, 180, 180, 270, 90, 90, 270};
    static const bool IS_MIRRORED[9] = {[2] = true, [4] = true, [5] = true, [7] = true};
    struct arena arena = {0};
    struct stored stored = stored_new(&arena, form, page);
    double width = stored.width * 72.0 / STORED_DPI;
    double height = stored.height * 72.0 / stored.y_dpi;
    bool is_mirrored = IS_MIRRORED[form->orientation];
    write_object(
        writer,
        arena_format(&arena,
                     "/Type /Page /Parent 2 0 R /MediaBox [0 0 %g %g] /Rotate %d "
                     "/Contents %zu 0 R /Resources << /XObject << /Scan %zu 0 R >> "
                     "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> %s",
                     width, height, DEGREES[form->orientation], writer->count + 2,
                     writer->count + 3, or_empty(form->pdf_page)),
        (struct graderd_bytes){0});
    const char *content = arena_format(&arena, "q %s %g 0 0 %g %g 0 cm /Scan Do Q %s",
                                       or_empty(form->pdf_before), is_mirrored ? -width : width,
                                       height, is_mirrored ? width : 0, or_empty(form->pdf_after));
    write_object(writer, "", (struct graderd_bytes){(const uint8_t *)content, strlen(content)});
    write_picture(writer, &arena, form, &stored);
    arena_free(&arena);
}

struct graderd_bytes encode_pdf(struct arena *arena, const struct form *form,
                                const struct image *pages, size_t count)
{
    char *data = NULL;
    size_t length = 0;
    struct writer writer = {open_memstream(&data, &length),
                            ARENA_NEW(arena, long, FIRST_PAGE + OBJECTS_PER_PAGE * count), 0};
    fputs("%PDF-1.5\n", writer.out);
    write_object(&writer, "/Type /Catalog /Pages 2 0 R", (struct graderd_bytes){0});
    writer.offsets[writer.count++] = ftell(writer.out);
    fprintf(writer.out, "2 0 obj\n<< /Type /Pages /Count %zu /Kids [", count);
    for (size_t i = 0; i < count; i++) {
        fprintf(writer.out, "%zu 0 R ", FIRST_PAGE + OBJECTS_PER_PAGE * i);
    }
    fputs("] >>\nendobj\n", writer.out);
    for (size_t i = 0; i < count; i++) {
        write_page(&writer, form, &pages[i]);
    }
    long table = ftell(writer.out);
    fprintf(writer.out, "xref\n0 %zu\n0000000000 65535 f \n", writer.count + 1);
    for (size_t i = 0; i < writer.count; i++) {
        fprintf(writer.out, "%010ld 00000 n \n", writer.offsets[i]);
    }
    fprintf(writer.out, "trailer\n<< /Size %zu /Root 1 0 R >>\nstartxref\n%ld\n%%%%EOF",
            writer.count + 1, table);
    fclose(writer.out);
    return stored_keep(arena, data, length);
}
