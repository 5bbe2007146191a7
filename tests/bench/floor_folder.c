/*
 * The least that a hot folder can do and never show a torn answer: floor_folder syncfs|fsync ROOT.
 *
 * It answers small votes in its own process, syncs the answers, renames them into place and moves
 * the inputs away. It syncs once for each batch, or once for each file. It has no sandbox, chooses
 * no names and doesn't sync its renames. It runs until it is killed.
 */
#include "hot_folder.h"

#include <dirent.h>
#include <limits.h>

enum {
    BATCH_LIMIT = 256
};

struct folders {
    int inbox;
    int outbox;
    int done;
};

struct job {
    char name[NAME_MAX + 1];
    char staged[sizeof "." + NAME_MAX];
};

static const char *solve(char *text)
{
    char *voters = text + strcspn(text, "DR");
    size_t count = strspn(voters, "DR");
    for (int lead = 0; strchr(voters, 'D') != NULL && strchr(voters, 'R') != NULL;) {
        for (size_t i = 0; i < count; i++) {
            int side = (voters[i] == 'D') - (voters[i] == 'R');
            if (side * lead < 0) {
                voters[i] = '-';
            }
            lead += side;
        }
    }
    return strchr(voters, 'D') != NULL ? "D\n" : "R\n";
}

static void stage(const struct folders *folders, struct job *job, const char *name, bool syncs)
{
    char text[SMALL_FILE_SIZE];
    snprintf(job->name, sizeof job->name, "%s", name);
    snprintf(job->staged, sizeof job->staged, ".%s", name);
    read_small_file(folders->inbox, name, text);
    int fd = write_small_file(folders->outbox, job->staged, solve(text));
    must(!syncs || fsync(fd) == 0, "fsync");
    close(fd);
}

static void publish(const struct folders *folders, const struct job *job)
{
    char answer[NAME_MAX + sizeof ".out"];
    snprintf(answer, sizeof answer, "%s.out", job->name);
    must(renameat(folders->outbox, job->staged, folders->outbox, answer) == 0, answer);
    must(renameat(folders->inbox, job->name, folders->done, job->name) == 0, job->name);
}

/* Returns whether the listing had any files left. */
static bool answer_some(const struct folders *folders, DIR *listing, bool in_batches)
{
    static struct job jobs[BATCH_LIMIT];
    size_t limit = in_batches ? BATCH_LIMIT : 1;
    size_t count = 0;
    for (struct dirent *next = NULL; count < limit && (next = readdir(listing)) != NULL;) {
        if (next->d_name[0] != '.') {
            stage(folders, &jobs[count++], next->d_name, !in_batches);
        }
    }
    must(!in_batches || count == 0 || syncfs(folders->outbox) == 0, "syncfs");
    for (size_t i = 0; i < count; i++) {
        publish(folders, &jobs[i]);
    }
    return count > 0;
}

int main(int argc, char **argv)
{
    bool in_batches = argc == 3 && strcmp(argv[1], "syncfs") == 0;
    if (!in_batches && (argc != 3 || strcmp(argv[1], "fsync") != 0)) {
        fputs("usage: floor_folder syncfs|fsync ROOT\n", stderr);
        return 2;
    }
    must(chdir(argv[2]) == 0, argv[2]);
    struct folders folders = {open_folder(INBOX), open_folder(OUTBOX), open_folder(DONE)};
    DIR *listing = opendir(INBOX);
    must(listing != NULL, INBOX);
    int events = watch_arrivals(INBOX, false);
    fputs("ready\n", stderr);

    /* Events only wake it, so it doesn't matter if their queue overflows. */
    static char ignored[1024 * 1024];
    while (read(events, ignored, sizeof ignored) > 0) {
        rewinddir(listing);
        while (answer_some(&folders, listing, in_batches)) {
        }
    }
    closedir(listing);
    return EXIT_FAILURE;
}
