#include "spreadsheet.h"

#include "harness/check.h"
#include "harness/process.h"

#include <string.h>

const char *spreadsheet_rows(const char *path, const char *sheet)
{
    static const char SCRIPT[] =
        "import sys, openpyxl\n"
        "for row in openpyxl.load_workbook(sys.argv[1])[sys.argv[2]]:\n"
        "    print(*('' if c.value is None else c.value if c.data_type == 's' else f'<{c.value}>'\n"
        "            for c in row), sep='|')";
    /* Debian's own, since another on the PATH wouldn't see Debian's packages. */
    struct process python = process_start(
        (const char *const[]){"/usr/bin/python3", "-Xutf8", "-c", SCRIPT, path, sheet, NULL}, "");
    struct outcome outcome = process_end(&python);
    if (outcome.status == 127 || strstr(outcome.err, "No module named 'openpyxl'") != NULL) {
        skip();
    }
    assert_string_equal(outcome.err, "");
    return outcome.out;
}
