/* The files of the outbox. A student's upload can end up in one, so none is ever served as a page.
 */
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "desk/http/routes.h"
#include "lib/tables/table.h"

#include <errno.h>
#include <fcntl.h>

enum {
    TABLE_SIZE_LIMIT = 4 << 20 /* bytes: 20,000 students' totals */
};

static int open_output(struct request *request, struct stat *status)
{
    struct error error;
    int fd = tree_open_file(request->desk->roots[FOLDER_OUTBOX], request->path, status, &error);
    if (fd < 0 && (error_is_shortage(&error) || error.code == EACCES)) {
        reply_failure(request, &error);
    } else if (fd < 0) {
        reply_refusal(request, MHD_HTTP_NOT_FOUND, "the outbox has no file %s", request->path);
    }
    return fd;
}

void outbox_download(struct request *request)
{
    struct stat status;
    int fd = open_output(request, &status);
    if (fd >= 0) {
        fcntl(fd, F_SETFL, 0); /* libmicrohttpd wants one that blocks */
        reply_download(request, path_name(request->path),
                       MHD_create_response_from_fd64((uint64_t)status.st_size, fd));
    }
}

/* A CSV file's cells, row by row. It has none if it is missing, or too large to show. */
void outbox_table(struct request *request)
{
    struct stat status;
    struct error unread;
    struct buffer text = {0};
    struct table table = {0};
    int fd = tree_open_file(request->desk->roots[FOLDER_OUTBOX], request->path, &status, &unread);
    bool is_read = fd >= 0 && file_read(fd, TABLE_SIZE_LIMIT, &text) &&
                   table_read(buffer_text(&text), text.length, &request->arena, &table, &unread);
    json_t *rows = json_array();
    for (size_t row = 0; is_read && row < table.row_count; row++) {
        json_t *cells = json_array();
        for (size_t column = 0; column < table.rows[row].count; column++) {
            json_array_append_new(cells, json_text(table_cell(&table, row, column)));
        }
        json_array_append_new(rows, cells);
    }
    reply_json(request, json_pack("{s:o, s:b}", "rows", rows, "isTooLarge", fd >= 0 && !is_read));
    buffer_free(&text);
    file_close(&fd);
}
