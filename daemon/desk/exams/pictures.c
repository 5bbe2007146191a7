#include "desk/exams/pictures.h"

#include "grading/outputs/page.h"
#include "grading/store/record_files.h"
#include "lib/text.h"

#include <stdlib.h>

static void close_record(void *record)
{
    record_close(record);
    free(record);
}

void pictures_serve(struct request *request, const struct record_entry *entry, const char *name)
{
    struct record *record = memory_new(1, sizeof *record);
    struct error missing;
    record_files_open(request->desk->roots[FOLDER_DONE],
                      record_files_path(entry->folder, entry->label.id, &request->arena), record,
                      &missing);
    struct bytes bytes = record_find(record, name);
    if (bytes.data == NULL) {
        close_record(record);
        reply_refusal(request, MHD_HTTP_NOT_FOUND, "that is no longer kept");
        return;
    }
    bool is_upload = text_equal(name, RECORD_DOCUMENT);
    const char *type = is_upload ? NULL : page_picture_type(bytes);
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        bytes.length, (void *)bytes.data, close_record, record);
    if (type != NULL) {
        reply_with(request, MHD_HTTP_OK, type, response);
    } else {
        reply_download(request, is_upload ? record->label.dropped_name : "result", response);
    }
}
