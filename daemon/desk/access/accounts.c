#include "desk/access/accounts.h"

#include "base/file.h"
#include "base/path.h"
#include "desk/desk.h"
#include "grading/store/staged_files.h"
#include "lib/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_LIMIT = 64
};

const char *const ROLE_NAMES[] = {"", "marker", "teacher"};

bool account_name_is_sound(const char *name)
{
    return text_is_word(name, "._-@", NAME_LIMIT) && name[0] != '.';
}

void account_grant(struct account *account, struct right right, struct arena *arena)
{
    account->rights = arena_extend(arena, account->rights, account->right_count, sizeof right);
    account->rights[account->right_count++] =
        (struct right){right.role, arena_copy_text(arena, right.folder)};
}

struct account account_load(const char *state, const char *name, struct arena *arena)
{
    json_t *json = account_name_is_sound(name)
                       ? private_file_load(state, arena_format(arena, ACCOUNTS_FOLDER "/%s", name),
                                           "graderd_account")
                       : NULL;
    if (json == NULL) {
        return (struct account){0};
    }
    struct account account = {arena_copy_text(arena, name),
                              arena_copy_text(arena, json_member_text(json, "password")),
                              .token = arena_copy_text(arena, json_member_text(json, "token"))};
    for (enum role role = ROLE_TEACHER; role != ROLE_NONE; role--) {
        const json_t *folders = json_object_get(json, ROLE_NAMES[role]);
        for (size_t i = 0; json_is_string(json_array_get(folders, i)); i++) {
            account_grant(&account,
                          (struct right){role, json_string_value(json_array_get(folders, i))},
                          arena);
        }
    }
    json_decref(json);
    return account;
}

bool account_save(const char *state, const struct account *account, struct error *error)
{
    json_t *json = json_pack("{s:i, s:s, s:s, s:[], s:[]}", "graderd_account", 1, "password",
                             account->password, "token", account->token, ROLE_NAMES[ROLE_TEACHER],
                             ROLE_NAMES[ROLE_MARKER]);
    for (const struct right *right = account->rights;
         right < account->rights + account->right_count; right++) {
        json_array_append_new(json_object_get(json, ROLE_NAMES[right->role]),
                              json_text(right->folder));
    }
    char *path = path_join(ACCOUNTS_FOLDER, account->name);
    bool good = private_file_save(state, path, json, error);
    free(path);
    return good;
}

enum role account_role(const struct account *account, const char *path)
{
    enum role role = ROLE_NONE;
    for (const struct right *right = account->rights;
         right < account->rights + account->right_count; right++) {
        bool covers = *right->folder == '\0' || path_below(right->folder, path) != NULL;
        role = covers && right->role > role ? right->role : role;
    }
    return role;
}

static const char *in_digits(const unsigned char bytes[SECRET_LENGTH / 2], struct arena *arena)
{
    return sodium_bin2hex(ARENA_NEW(arena, char, SECRET_LENGTH + 1), SECRET_LENGTH + 1, bytes,
                          SECRET_LENGTH / 2);
}

const char *secret_new(struct arena *arena)
{
    unsigned char bytes[SECRET_LENGTH / 2];
    randombytes_buf(bytes, sizeof bytes);
    return in_digits(bytes, arena);
}

const char *secret_digest(const char *secret, struct arena *arena)
{
    unsigned char bytes[SECRET_LENGTH / 2];
    crypto_generichash(bytes, sizeof bytes, (const unsigned char *)secret, strlen(secret), NULL, 0);
    return in_digits(bytes, arena);
}

bool private_folder_make(const char *state, struct error *error)
{
    struct sync_set changes = {0};
    struct error later;
    char *own = path_join(state, DESK_FOLDER_NAME);
    bool made = tree_make_root(state, ACCESSPERMS, &changes, error) &&
                tree_make_root(own, S_IRWXU, &changes, error);
    free(own);
    return sync_flush(&changes, made ? error : &later) && made;
}

json_t *private_file_load(const char *state, const char *path, const char *member)
{
    char *whole = path_join(state, path);
    json_t *json = json_load_file(whole, 0, NULL);
    free(whole);
    if (json_integer_value(json_object_get(json, member)) != 1) {
        json_decref(json);
        return NULL;
    }
    return json;
}

static bool write_json(int fd, const void *json)
{
    return json_dumpfd(json, fd, JSON_INDENT(2)) == 0;
}

bool private_file_save(const char *state, const char *path, json_t *json, struct error *error)
{
    bool good = staged_save(state, path, S_IRUSR | S_IWUSR, write_json, json, error);
    json_decref(json);
    return good;
}
