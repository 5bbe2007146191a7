#include "lib/office/package.h"

#include "lib/text.h"
#include "lib/zip.h"

typedef bool format_reader(struct package *package, struct error *error);

static bool refuse(struct package *package, struct error *error)
{
    (void)package;
    return error_set(error, "this is a ZIP archive, or a file from Numbers, Pages or the like; "
                            "export it as .xlsx, .docx or CSV");
}

static bool find_format(const struct package *package, format_reader **read, struct error *error)
{
    static const struct {
        const char *part;
        format_reader *read;
    } FORMATS[] = {{XLSX_WORKBOOK, xlsx_read}, {ODS_CONTENT, ods_read}, {DOCX_BODY, docx_read}};
    struct zip_entry entry;
    struct zip *zip = zip_open(package->bytes, package->length, NULL, error);
    bool good = zip != NULL;
    while (good && (good = zip_next(zip, &entry, error)) && entry.name != NULL) {
        for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
            *read = text_equal(entry.name, FORMATS[i].part) ? FORMATS[i].read : *read;
        }
    }
    zip_close(zip);
    return good;
}

bool office_read(const void *bytes, size_t length, struct arena *arena,
                 struct office_sheets *sheets, struct error *error)
{
    if (!zip_has_signature(bytes, length)) {
        *sheets = (struct office_sheets){ARENA_NEW(arena, struct office_sheet, 1), 1};
        *sheets->items = (struct office_sheet){"", bytes, length};
        return true;
    }
    struct package package = {bytes, length, .arena = arena};
    format_reader *read = refuse;
    bool good =
        find_format(&package, &read, error) && read(&package, error) &&
        (package.sheets.count > 0 ||
         error_set(error, "it is empty, or is no workbook; save it as .xlsx, .docx or CSV"));
    *sheets = package.sheets;
    buffer_free(&package.line);
    buffer_free(&package.sheet);
    return good;
}
