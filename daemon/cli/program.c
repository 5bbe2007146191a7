#include "cli/program.h"

#include "base/file.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

/* Or else root would leave files that the daemon can't change or share. */
static bool become_owner(const struct config *config, struct error *error)
{
    /* After a restore, there may be only done. */
    const char *state =
        config->folders[access(config->folders[FOLDER_STATE], F_OK) == 0 ? FOLDER_STATE
                                                                         : FOLDER_DONE];
    struct stat status;
    if (geteuid() != 0 || stat(state, &status) != 0 || status.st_uid == 0) {
        return true;
    }
    umask(~status.st_mode & ACCESSPERMS);
    const struct passwd *owner = getpwuid(status.st_uid);
    gid_t group = owner != NULL ? owner->pw_gid : status.st_gid;
    return ((owner != NULL ? initgroups(owner->pw_name, group) : setgroups(0, NULL)) == 0 &&
            setgid(group) == 0 && setuid(status.st_uid) == 0) ||
           error_system(error, "can't become the owner of %s", state);
}

int program_open(const char *path, const struct config *config, struct error *error)
{
    int program = open(path, O_PATH | O_CLOEXEC);
    if (program < 0) {
        error_system(error, "can't start %s", path);
    } else if (!become_owner(config, error)) {
        file_close(&program);
    }
    return program;
}
