#include "decode/document.h"

#include "decode/bmp.h"
#include "decode/heif.h"
#include "decode/jpeg.h"
#include "decode/pdf.h"
#include "decode/png.h"
#include "decode/signature.h"
#include "decode/tiff_page.h"
#include "decode/tiff_pages.h"
#include "decode/webp.h"

struct document {
    struct arena arena; /* holds the document itself */
    struct graderd_bytes file;
    enum signature_kind kind;
    size_t page_count;
    bool deepens;
    struct tiff_pages tiff;
    struct pdf *pdf;
    struct heif *heif;
};

graderd_likeness document_probe(struct graderd_bytes file)
{
    switch (signature_find(file).kind) {
    case SIGNATURE_UNKNOWN:
        return GRADERD_NOT_MINE;
    case SIGNATURE_PARTIAL:
    case SIGNATURE_FOREIGN:
    case SIGNATURE_ARCHIVE:
        return GRADERD_MAYBE_MINE;
    default:
        return GRADERD_MINE;
    }
}

static bool open_format(struct document *document, struct signature signature, struct error *error)
{
    switch (signature.kind) {
    case SIGNATURE_BMP:
    case SIGNATURE_JPEG:
    case SIGNATURE_PNG:
    case SIGNATURE_WEBP:
        document->page_count = 1;
        return true;
    case SIGNATURE_HEIF:
        document->heif = heif_open(document->file, signature.name, &document->arena,
                                   &document->page_count, error);
        return document->heif != NULL;
    case SIGNATURE_TIFF: {
        bool found = tiff_pages_find(document->file, &document->arena, &document->tiff, error);
        document->page_count = document->tiff.count;
        return found;
    }
    case SIGNATURE_PDF:
        document->file.data += signature.start;
        document->file.length -= signature.start;
        document->pdf = pdf_open(document->file, &document->arena, &document->page_count, error);
        return document->pdf != NULL;
    case SIGNATURE_PARTIAL:
        return format_cut_off(signature.name, error);
    case SIGNATURE_FOREIGN:
        return error_status(error, GRADERD_BAD_INPUT,
                            "%s pictures can't be read; save it as JPEG, PNG, TIFF or PDF",
                            signature.name);
    case SIGNATURE_ARCHIVE:
        return error_status(error, GRADERD_BAD_INPUT,
                            "this is a ZIP archive, a workbook or a document, and not a scan");
    default:
        return error_status(error, document->file.length == 0 ? GRADERD_CUT_OFF : GRADERD_BAD_INPUT,
                            "the file is %s; save the scan as JPEG, PNG, TIFF or PDF",
                            document->file.length == 0 ? "empty" : "not a picture");
    }
}

struct document *document_open(struct graderd_bytes file, struct error *error)
{
    struct signature signature = signature_find(file);
    struct arena arena = {0};
    struct document *document = ARENA_NEW(&arena, struct document, 1);
    *document = (struct document){.arena = arena, .file = file, .kind = signature.kind};
    if (!open_format(document, signature, error)) {
        document_close(document);
        return NULL;
    }
    return document;
}

void document_close(struct document *document)
{
    if (document != NULL) {
        pdf_close(document->pdf);
        heif_close(document->heif);
        struct arena arena = document->arena;
        arena_free(&arena);
    }
}

void document_deepen_colours(struct document *document, bool deepens)
{
    document->deepens = deepens;
}

size_t document_page_count(const struct document *document)
{
    return document->page_count;
}

bool document_decode(struct document *document, size_t index, int least_side, struct arena *arena,
                     struct page *page, struct error *error)
{
    struct page_request request = {least_side > 1 ? least_side : 1, arena, page, document->deepens};
    if (index >= document->page_count) {
        return error_status(error, GRADERD_BAD_INPUT, "the file has no page %zu", index + 1);
    }
    switch (document->kind) {
    case SIGNATURE_BMP:
        return bmp_decode(document->file, &request, error);
    case SIGNATURE_HEIF:
        return heif_decode(document->heif, index, &request, error);
    case SIGNATURE_WEBP:
        return webp_decode(document->file, &request, error);
    case SIGNATURE_JPEG:
        return jpeg_decode(document->file, NULL, &request, error);
    case SIGNATURE_PNG:
        return png_decode(document->file, NULL, &request, error);
    case SIGNATURE_TIFF:
        return tiff_page_decode(document->file, document->tiff.directories[index], NULL, &request,
                                error);
    default:
        return pdf_decode(document->pdf, index, &request, error);
    }
}
