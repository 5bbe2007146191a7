#include "installation.h"

#include <stdio.h>

struct installation install_in(const char *folder)
{
    /* DESTDIR also catches whatever has an absolute destination. */
    const char *destination = formatted("DESTDIR=%s", scratch_path("stage"));
    const char *command[] = {"env",     destination, "cmake",        "--install",
                             BUILD_DIR, "--prefix",  "/opt/graderd", NULL};
    process_run(0, command, "");
    assert_int_equal(rename("stage/opt/graderd", folder), 0);
    const char *prefix = scratch_path(folder);
    return (struct installation){formatted("%s/" BIN_DIR, prefix),
                                 formatted("%s/" LIB_DIR, prefix)};
}

const char *shell(const char *line)
{
    return process_run(0, (const char *const[]){"sh", "-c", line, NULL}, "").out;
}
