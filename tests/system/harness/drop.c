#include "harness/drop.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/scratch.h"

#include <fcntl.h>

static void drop_from(const char *draft, const char *path, const char *text)
{
    write_file(draft, text);
    make_folders_for(path);
    if (!file_rename_new(AT_FDCWD, draft, AT_FDCWD, path)) {
        fail_with("can't rename %s to %s", draft, path);
    }
}

void drop(const char *path, const char *text)
{
    drop_from("draft", path, text);
}

void drop_by_hidden_name(const char *path, const char *text)
{
    const char *folder = scratch_keep(path_folder(path));
    drop_from(formatted("%s/.%s.Xq3Zk9", folder, path_name(path)), path, text);
}
