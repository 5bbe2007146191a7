#include "support.h"

#include <stdlib.h>

void write_sum(const char *folder)
{
    write_file(formatted("%s/1.in", folder), "1 2\n");
    write_file(formatted("%s/1.ans", folder), "3\n");
    write_file(formatted("%s/2.in", folder), "987000 654\n");
    write_file(formatted("%s/2.ans", folder), SECRET "\n");
}

const char *judge_run(int status, const char *const command[])
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), true);
    struct outcome outcome = process_run(status, command, "");
    return formatted("%s%s", outcome.out, outcome.err);
}

const char *shell(const char *line)
{
    return process_run(0, (const char *const[]){"sh", "-ec", line, NULL}, "").out;
}

void zip_up(const char *folder, const char *zip)
{
    make_folders_for(zip);
    shell(formatted("cd '%s'; python3 -m zipfile -c '%s' *", folder, scratch_path(zip)));
}
