#include "decode/pdf.h"

#include "decode/pdf_picture.h"
#include "decode/pdf_render.h"
#include "decode/pdf_tokens.h"

#include <string.h>

enum {
    /* Both libraries keep every object that they have read, so they start afresh this often. */
    PAGES_PER_OPENING = 100,
    /* In bytes before the end marker: room for "startxref" and its number. */
    START_REACH = 40
};

struct pdf {
    struct graderd_bytes file;
    qpdf_data qpdf;                /* NULL between openings */
    struct pdf_renderer *renderer; /* NULL until a page needs it */
    size_t pages_decoded;          /* in this opening */
    bool is_beyond_qpdf;           /* so every page is rendered */
};

static struct graderd_bytes bytes_from(struct graderd_bytes file, const unsigned char *start)
{
    return (struct graderd_bytes){start, file.length - (size_t)(start - file.data)};
}

/* A linearized file has an end marker after its first page's table too, with an offset of 0. */
static bool is_early_marker(struct graderd_bytes file, const unsigned char *marker)
{
    size_t reach = marker - file.data < START_REACH ? (size_t)(marker - file.data) : START_REACH;
    const unsigned char *word = memmem(marker - reach, reach, "startxref", strlen("startxref"));
    if (word == NULL) {
        return false;
    }
    struct graderd_bytes rest = bytes_from(file, word);
    struct pdf_token token;
    pdf_token_next(&rest, &token);
    pdf_token_next(&rest, &token);
    return token.kind == PDF_TOKEN_NUMBER && token.number == 0;
}

/* The libraries would repair a cut-off file, and give what pages they could find. */
static bool is_whole(struct graderd_bytes file)
{
    static const char END[] = "%%EOF";
    const unsigned char *marker = file.data + file.length;
    do {
        marker = memrchr(file.data, '%', (size_t)(marker - file.data));
    } while (marker != NULL && (bytes_from(file, marker).length < strlen(END) ||
                                memcmp(marker, END, strlen(END)) != 0));
    if (marker == NULL || is_early_marker(file, marker)) {
        return false;
    }
    /* Padding may follow the marker, but an object or a table begins an unfinished update. */
    struct graderd_bytes rest = bytes_from(file, marker);
    struct pdf_token token;
    pdf_token_next(&rest, &token);
    return token.kind != PDF_TOKEN_NUMBER &&
           (token.kind != PDF_TOKEN_OPERATOR || strcmp(token.text, "xref") != 0);
}

static void close_qpdf(struct pdf *pdf)
{
    if (pdf->qpdf != NULL) {
        /* qpdf prints any error that wasn't collected. */
        qpdf_get_error(pdf->qpdf);
        qpdf_cleanup(&pdf->qpdf);
    }
}

void pdf_close(struct pdf *pdf)
{
    if (pdf != NULL) {
        close_qpdf(pdf);
        pdf_renderer_close(pdf->renderer);
        *pdf = (struct pdf){.file = pdf->file, .is_beyond_qpdf = pdf->is_beyond_qpdf};
    }
}

/* It fails only on a password. Other trouble leaves qpdf closed. */
static bool open_qpdf(struct pdf *pdf, struct error *error)
{
    pdf->qpdf = qpdf_init();
    qpdf_silence_errors(pdf->qpdf);
    qpdf_set_suppress_warnings(pdf->qpdf, QPDF_TRUE);
    qpdf_read_memory(pdf->qpdf, "PDF", (const char *)pdf->file.data, pdf->file.length, "");
    qpdf_error cause = qpdf_get_error(pdf->qpdf);
    if (cause == NULL) {
        return true;
    }
    bool is_locked = qpdf_get_error_code(pdf->qpdf, cause) == qpdf_e_password ||
                     strstr(qpdf_get_error_message_detail(pdf->qpdf, cause), "encryption") != NULL;
    close_qpdf(pdf);
    return !is_locked ||
           error_status(error, GRADERD_BAD_INPUT,
                        "the PDF is locked with a password; open it and print it to a new PDF, or "
                        "scan it again with encryption turned off");
}

static bool open_renderer(struct pdf *pdf, struct error *error)
{
    if (pdf->renderer == NULL) {
        pdf->renderer = pdf_renderer_open(pdf->file, error);
    }
    return pdf->renderer != NULL;
}

static bool count_pages(struct pdf *pdf, size_t *count, struct error *error)
{
    *count = 0;
    if (!open_qpdf(pdf, error) || (pdf->qpdf != NULL && !pdf_page_count(pdf->qpdf, count, error))) {
        return false;
    }
    if (*count > 0) {
        return true;
    }
    /* Poppler repairs more, as a viewer does. */
    close_qpdf(pdf);
    pdf->is_beyond_qpdf = true;
    if (!open_renderer(pdf, error)) {
        return false;
    }
    *count = pdf_renderer_page_count(pdf->renderer);
    return *count <= FORMAT_MAX_PAGES
               ? *count > 0 || format_damaged("PDF", "it has no pages", error)
               : format_too_many_pages(error);
}

struct pdf *pdf_open(struct graderd_bytes file, struct arena *arena, size_t *page_count,
                     struct error *error)
{
    if (!is_whole(file)) {
        format_cut_off("PDF", error);
        return NULL;
    }
    struct pdf *pdf = ARENA_NEW(arena, struct pdf, 1);
    pdf->file = file;
    if (!count_pages(pdf, page_count, error)) {
        pdf_close(pdf);
        return NULL;
    }
    return pdf;
}

static bool decode(struct pdf *pdf, size_t index, const struct page_request *request,
                   struct error *error)
{
    struct pdf_page page;
    struct pdf_placement placement;
    if (!pdf_page_find(pdf->qpdf, index, &page, error)) {
        return false;
    }
    enum pdf_content content = pdf_content_examine(pdf->qpdf, &page, &placement);
    if (content == PDF_CONTENT_DAMAGED) {
        return format_damaged("PDF", "part of a page is missing", error);
    }
    if (content == PDF_CONTENT_ONE_PICTURE) {
        enum pdf_picture_result result =
            pdf_picture_decode(pdf->qpdf, &page, &placement, request, error);
        if (result != PDF_PICTURE_UNSUITABLE) {
            return result == PDF_PICTURE_DECODED;
        }
    }
    if (!pdf_picture_check_all(pdf->qpdf, page.resources, error) || !open_renderer(pdf, error) ||
        !pdf_render(pdf->renderer, index, request, error)) {
        return false;
    }
    request->page->is_typed = pdf_has(pdf->qpdf, page.resources, "/Font") &&
                              !pdf_has(pdf->qpdf, page.resources, "/XObject");
    return true;
}

bool pdf_decode(struct pdf *pdf, size_t index, const struct page_request *request,
                struct error *error)
{
    if (pdf->pages_decoded == PAGES_PER_OPENING) {
        pdf_close(pdf);
    }
    pdf->pages_decoded++;
    if (pdf->qpdf == NULL && !pdf->is_beyond_qpdf && !open_qpdf(pdf, error)) {
        return false;
    }
    if (pdf->qpdf == NULL) {
        return open_renderer(pdf, error) && pdf_render(pdf->renderer, index, request, error);
    }
    bool decoded = decode(pdf, index, request, error);
    /* An error that is left would be taken for the next page's. */
    qpdf_get_error(pdf->qpdf);
    qpdf_oh_release_all(pdf->qpdf);
    return decoded;
}
