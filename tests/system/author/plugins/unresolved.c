/* Calls a function from elsewhere. What is wrong with it depends on how it is linked. */
#include "absent.h"

#include <graderd/plugin.h>

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    (void)host;
    (void)job;
    return absent_status();
}

const struct graderd_plugin graderd_plugin_v1 = {sizeof graderd_plugin_v1, "unresolved",
                                                 .solve = solve};
