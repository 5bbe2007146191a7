/* graderd rebuild: replays the records, and writes every output again. */
#include "grading/publish.h"
#include "grading/store/folders.h"
#include "grading/store/index.h"
#include "grading/store/layouts.h"
#include "lib/text.h"

#include <stdio.h>

bool rebuild_run(struct run *run, struct error *error)
{
    struct ledger *ledger = &run->ledger;
    if (!run_open_ledger(run, true, error)) {
        return false;
    }
    database_begin_writing(ledger);
    ledger_check(ledger);
    size_t records = index_records(ledger, run->folder, IN_AND_BELOW, true);
    folders_drop_deleted(ledger, run->folder);
    index_restore_records(ledger, run->folder);
    struct names folders = folders_list(ledger, run->folder, &run->arena);
    for (size_t i = 0; i < folders.count; i++) {
        layouts_install(ledger, folders.items[i], &run->arena);
        folders_touch(ledger, folders.items[i], 0);
    }
    size_t written = 0;
    if (!database_end(ledger, error) || !publish_changes(run, run->folder, &written, error)) {
        return false;
    }
    if (folders.count == 0) {
        return error_set(error, "there is no record in %s/%s, so nothing was changed",
                         run->roots[FOLDER_DONE], run->folder);
    }
    printf("Replayed %zu record%s, and wrote %zu gradebook%s.\n", records, text_plural(records),
           written, text_plural(written));
    return true;
}
