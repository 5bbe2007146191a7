#include "actions.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>

const char *shell(const char *line)
{
    return process_run(0, (const char *const[]){"sh", "-ec", line, NULL}, "").out;
}

void reload(void)
{
    size_t before = count_in(daemon_log(), "reloaded");
    kill(daemon_pid(), SIGHUP);
    WAIT_UNTIL(count_in(daemon_log(), "reloaded") > before);
}

void correct(const char *exam, const char *rows)
{
    hand_in(formatted("%s/corrections.csv", exam), formatted(CORRECTIONS_HEADER "%s", rows));
}

void tidy_away(const char *path)
{
    shell(formatted("rm -f done/quiz/%s outbox/quiz/%s.*", path, path));
}

void delete_exam(const char *exam)
{
    shell(formatted("rm -rf outbox/quiz/%s failed/quiz/%s done/quiz/%s", exam, exam, exam));
}

void shift_clock(int seconds)
{
    setenv("CLOCK_SHIFT", formatted("%d", seconds), true);
    setenv("LD_PRELOAD", seconds != 0 ? SHIFTED_CLOCK : "", true);
    /* ASan otherwise refuses to start when another library was loaded before it. */
    setenv("ASAN_OPTIONS", "exitcode=99:verify_asan_link_order=0", true);
}

const char *files_holding(const char *text, const char *paths)
{
    return shell(formatted("grep -rlaF -D skip '%s' %s || [ $? = 1 ]", text, paths));
}

size_t count_records(const char *folder)
{
    glob_t found = {0};
    glob(formatted("done/%s/.records/%s", folder, repeated("[0-9a-f]", 16)), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

void expect_lacks(const char *text, const char *part)
{
    if (count_in(text, part) > 0) {
        fail_with("expected no \"%s\" in:\n%s", part, text);
    }
}
