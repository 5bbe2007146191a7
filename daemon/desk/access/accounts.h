/*
 * Who may come in. An account is state/desk/accounts/NAME, which is read at each request:
 *
 *     {"graderd_account": 1, "password": ARGON2ID, "token": DIGEST,
 *      "teacher": [FOLDER], "marker": [FOLDER]}
 *
 * where the folder "" is all of them.
 */
#ifndef DESK_ACCESS_ACCOUNTS_H
#define DESK_ACCESS_ACCOUNTS_H

#include "base/json.h"
#include "lib/arena.h"
#include "lib/error.h"

/* Below the state folder. */
#define DESK_FOLDER_NAME "desk"
#define ACCOUNTS_FOLDER DESK_FOLDER_NAME "/accounts"

/* Whoever has the link that the desk prints. It has no file. */
#define OWNER_NAME "owner"

enum role {
    ROLE_NONE,
    ROLE_MARKER,
    ROLE_TEACHER
};

extern const char *const ROLE_NAMES[ROLE_TEACHER + 1];

struct right {
    enum role role;
    const char *folder;
};

/* It lives in an arena. `{0}` is nobody. */
struct account {
    const char *name;
    const char *password;
    const char *token;
    struct right *rights;
    size_t right_count;
};

bool account_name_is_sound(const char *name);

/* Nobody, if there is no such account or it can't be read. */
struct account account_load(const char *state, const char *name, struct arena *arena);

bool account_save(const char *state, const struct account *account, struct error *error);

void account_grant(struct account *account, struct right right, struct arena *arena);

/* In a folder, or for a file. */
enum role account_role(const struct account *account, const char *path);

/* What accounts and sessions share. */

/* A new one that can't be guessed, and a secret's stand-in for keeping on disk. */
const char *secret_new(struct arena *arena);
const char *secret_digest(const char *secret, struct arena *arena);

/* Makes state/desk, which only its owner can enter. */
bool private_folder_make(const char *state, struct error *error);

/* A file of that folder, whose `member` must be its format's version, 1; or NULL. */
json_t *private_file_load(const char *state, const char *path, const char *member);

/* Replaces it durably, and takes the JSON over. */
bool private_file_save(const char *state, const char *path, json_t *json, struct error *error);

#endif
