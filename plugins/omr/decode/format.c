#include "decode/format.h"

bool format_cut_off(const char *format, struct error *error)
{
    return error_status(error, GRADERD_CUT_OFF, "the %s file is cut off; copy or scan it again",
                        format);
}

bool format_damaged(const char *format, const char *detail, struct error *error)
{
    return error_status(error, GRADERD_BAD_INPUT, "the %s data is damaged (%s); scan it again",
                        format, detail);
}

bool format_too_many_pages(struct error *error)
{
    return error_status(error, GRADERD_BAD_INPUT,
                        "the file has more than %d pages; split it into smaller files",
                        FORMAT_MAX_PAGES);
}

bool format_out_of_memory(struct error *error)
{
    return error_status(error, GRADERD_FAILED,
                        "there isn't enough memory to decode the page; scan it at 200 or 300 dpi");
}
