/*
 * Follows docs/plugins.md with an installed graderd. A block with a title is written to that file.
 * In a console block, each line that starts with "$ " is run. It must print what follows it, where
 * "..." stands for anything, or else exit with 0 if nothing follows.
 */
#include "installation.h"

#include "lib/text.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#define FENCE "\n```"
#define TITLE " title=\""
#define PROMPT "\n$ "

/* Returns the text up to `mark`, and moves past the mark, or to the end if there is none. */
static const char *take_until(const char **text, const char *mark)
{
    const char *start = *text;
    const char *found = strstr(start, mark);
    size_t length = found != NULL ? (size_t)(found - start) : strlen(start);
    *text += length + (found != NULL ? strlen(mark) : 0);
    return scratch_keep(text_copy_part(start, length));
}

static void expect_output(const char *command, const char *output, const char *shown)
{
    const char *pattern = take_until(&shown, "...");
    while (*shown != '\0') {
        pattern = formatted("%s*%s", pattern, take_until(&shown, "..."));
    }
    if (fnmatch(pattern, output, 0) != 0) {
        fail_with("%s printed:\n%sThe page shows:\n%s", command, output, pattern);
    }
}

static void run_session(const char *session, const char *programs)
{
    take_until(&session, PROMPT);
    while (*session != '\0') {
        const char *shown = take_until(&session, PROMPT);
        const char *command = take_until(&shown, "\n");
        const char *line = formatted("PATH='%s':$PATH; exec 2>&1; %s", programs, command);
        if (text_starts_with(command, "cd ")) {
            assert_int_equal(chdir(command + strlen("cd ")), 0);
        } else if (*shown == '\0') {
            shell(line);
        } else {
            expect_output(command, shell(formatted("%s || true", line)), formatted("%s\n", shown));
        }
    }
}

static void follow_page(const char *page, const char *programs)
{
    for (take_until(&page, FENCE); *page != '\0'; take_until(&page, FENCE)) {
        const char *block = take_until(&page, FENCE);
        const char *title = take_until(&block, "\n");
        const char *language = take_until(&title, TITLE);
        if (*title != '\0') {
            write_file(take_until(&title, "\""), formatted("%s\n", block));
        } else {
            assert_string_equal(language, "console"); /* any other block would go untested */
            run_session(formatted("\n%s", block), programs);
        }
    }
}

TEST(the_tutorial_gives_a_plugin_that_answers_in_a_running_daemon)
{
    struct installation installation = install_in("prefix");
    follow_page(read_file(SOURCE_DIR "/docs/plugins.md"), installation.programs);

    const char *program = formatted("%s/graderd", installation.programs);
    daemon_start_command((const char *const[]){program, "watch", "-c", "graderd.ini", NULL});
    drop("grading/inbox/quiz/tuesday.txt", "ABCE\n");
    expect_file("grading/outbox/quiz/tuesday.txt.out", "3/4\n");
    drop("grading/inbox/quiz/short.txt", "AB\nABCD\n");
    expect_starts_with(wait_for_file("grading/outbox/quiz/short.txt.err"),
                       "short.txt:1:3: expected 4 answers, found 2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_tutorial_gives_a_plugin_that_answers_in_a_running_daemon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
