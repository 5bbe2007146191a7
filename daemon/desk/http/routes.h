/* Every route, and who may take it. */
#ifndef DESK_HTTP_ROUTES_H
#define DESK_HTTP_ROUTES_H

#include "desk/http/request.h"

/* It has been admitted, and its body has come. A handler always replies. */
typedef void handler(struct request *request);

enum need {
    NEEDS_NOTHING,
    NEEDS_ACCOUNT,
    NEEDS_MARKER, /* these two are of the folder or file that follows the prefix */
    NEEDS_TEACHER
};

struct route {
    const char *method;
    const char *prefix; /* with a final slash if something follows; "/" is only itself */
    enum need need;
    handler *handle;
    bool takes_file;
};

/* Sets the request's route, path and account; or refuses it, and returns false. */
bool routes_admit(struct request *request, const char *method, const char *url);

/* Each is in the file of its prefix. */
handler pages_front, pages_file;
handler signing_who, signing_in, signing_out, signing_phone;
handler inbox_finish_upload, inbox_make_folder;
handler outbox_download, outbox_table, listing_folder, listing_result;
handler overview_get;
handler report_get, report_picture, report_history, events_get, deciding_post;
handler marking_progress, marking_hand_out, marking_picture, marking_post, rubric_post;

#endif
