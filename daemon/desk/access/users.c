#include "desk/access/users.h"

#include "base/path.h"
#include "base/tree.h"
#include "desk/access/accounts.h"
#include "grading/store/staged_files.h"
#include "lib/text.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SHORTEST_PASSWORD = 8
};

static bool grant(const struct config *config, struct account *account, const char *typed,
                  struct arena *arena, struct error *error)
{
    char *folder = arena_copy_text(arena, strchrnul(typed, '=') + (strchr(typed, '=') != NULL));
    bool is_all = text_equal(folder, "/");
    /* "omr/" is what omr/$course becomes when the variable isn't set. */
    if (is_all || strchr(folder, '/') != strrchr(folder, '/')) {
        text_cut_suffix(folder, "/");
    }
    size_t top = strcspn(folder, "/");
    const struct config_queue *queue = config_find_queue(config, folder, top);
    if (!is_all && (queue == NULL || !path_is_plain(folder))) {
        return error_set(
            error, "\"%s\" is no queue, no folder of one, such as %s/physics, and not / for all",
            folder, config->queues->name);
    }
    enum role role = text_starts_with(typed, ROLE_NAMES[ROLE_TEACHER]) ? ROLE_TEACHER : ROLE_MARKER;
    account_grant(
        account,
        (struct right){role, is_all ? "" : arena_format(arena, "%s%s", queue->name, folder + top)},
        arena);
    return true;
}

static const char *ask(const char *prompt, struct arena *arena)
{
    char line[PASSWORD_LIMIT + 2] = "";
    const char *typed = isatty(STDIN_FILENO) ? getpass(prompt) : fgets(line, sizeof line, stdin);
    return typed != NULL ? arena_copy(arena, typed, strcspn(typed, "\r\n")) : "";
}

/* Sets `*token` to the new one, unless the old password and token are to stay. */
static bool set_password(struct account *account, const char **token, struct arena *arena,
                         struct error *error)
{
    bool is_new = account->password == NULL;
    const char *password = ask(is_new ? "Password: " : "Password, or nothing to keep it: ", arena);
    if (*password == '\0' && !is_new) {
        return true;
    }
    if (strlen(password) < SHORTEST_PASSWORD || strlen(password) > PASSWORD_LIMIT) {
        return error_set(error, "a password needs %d to %d characters", SHORTEST_PASSWORD,
                         PASSWORD_LIMIT);
    }
    if (isatty(STDIN_FILENO) && !text_equal(password, ask("Once more: ", arena))) {
        return error_set(error, "the two passwords differ");
    }
    char *hash = ARENA_NEW(arena, char, crypto_pwhash_STRBYTES);
    *token = arena_format(arena, "%s.%s", account->name, secret_new(arena));
    account->password = hash;
    account->token = secret_digest(*token, arena);
    return crypto_pwhash_argon2id_str(hash, password, strlen(password),
                                      crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                      crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) == 0 ||
           error_system(error, "can't hash the password");
}

bool users_add(const struct config *config, char *name, char *const *rights, struct error *error)
{
    const char *state = config->folders[FOLDER_STATE];
    if (!account_name_is_sound(text_lower(name)) || text_equal(name, OWNER_NAME)) {
        return error_set(error, "a name has up to 64 of a-z, 0-9 and ._-@, and isn't " OWNER_NAME);
    }
    if (rights[0] == NULL) {
        return error_set(error, "%s needs a folder: add --teacher FOLDER or --marker FOLDER", name);
    }
    struct arena arena = {0};
    struct account old = account_load(state, name, &arena);
    struct account account = {name, old.password, .token = old.token};
    const char *token = NULL;
    bool good = true;
    for (; good && *rights != NULL; rights++) {
        good = grant(config, &account, *rights, &arena, error);
    }
    good = good && set_password(&account, &token, &arena, error) &&
           private_folder_make(state, error) && account_save(state, &account, error);
    if (good) {
        printf("%s %s.\n", old.name != NULL ? "Changed" : "Added", name);
    }
    if (good && token != NULL) {
        printf("Its token for scripts, which isn't shown again: %s\n", token);
    }
    arena_free(&arena);
    return good;
}

struct roll {
    struct arena arena;
    const char **names;
    size_t count;
};

static bool note_name(const struct tree_item *item, void *context)
{
    struct roll *roll = context;
    if (account_name_is_sound(item->name)) {
        roll->names = arena_extend(&roll->arena, roll->names, roll->count, sizeof(char *));
        roll->names[roll->count++] = arena_copy_text(&roll->arena, item->name);
    }
    return false;
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

bool users_list(const struct config *config, struct error *error)
{
    const char *state = config->folders[FOLDER_STATE];
    struct roll roll = {0};
    bool good = tree_walk(state, ACCOUNTS_FOLDER, note_name, &roll, error);
    if (roll.count > 0) {
        qsort(roll.names, roll.count, sizeof(char *), compare_names);
    }
    for (size_t i = 0; i < roll.count; i++) {
        struct account account = account_load(state, roll.names[i], &roll.arena);
        struct buffer line = {0};
        for (size_t j = 0; j < account.right_count; j++) {
            const struct right *right = &account.rights[j];
            buffer_printf(&line, "%s%s of ", j > 0 ? ", " : "", ROLE_NAMES[right->role]);
            text_append_printable(&line, *right->folder != '\0' ? right->folder : "/");
        }
        printf("%s: %s\n", roll.names[i],
               account.name != NULL ? buffer_text(&line) : "can't be read; add it again");
        buffer_free(&line);
    }
    arena_free(&roll.arena);
    return good;
}

bool users_remove(const struct config *config, char *name, struct error *error)
{
    const char *state = config->folders[FOLDER_STATE];
    struct staged_files files;
    struct stat status;
    char *path = path_join(ACCOUNTS_FOLDER, text_lower(name));
    bool good = staged_open(&files, state, ACCOUNTS_FOLDER, false, error) &&
                ((account_name_is_sound(name) && tree_look(state, path, &status)) ||
                 error_set(error, "there is no account called \"%s\"", name)) &&
                staged_remove(&files, name, error) && staged_commit(&files, error);
    staged_close(&files);
    free(path);
    return good;
}
