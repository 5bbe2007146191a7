/*
 * SQL, for the ledger's own files. After a statement fails, the rest of its transaction do nothing
 * and give no rows, and database_end reports the failure. So only that needs checking.
 */
#ifndef GRADING_STORE_DATABASE_H
#define GRADING_STORE_DATABASE_H

#include "lib/error.h"
#include "lib/records/codec.h"

#include <sqlite3.h>

struct ledger {
    const char *const *roots; /* the config's folders */
    char *path;
    bool is_new;      /* it was missing or empty */
    bool is_damaged;  /* it should be set aside, and made again */
    bool has_remains; /* of what was deleted, until it is scrubbed */
    sqlite3 *database;
    struct statement *statements;
    size_t statement_count;
    bool has_failed;
    struct error failure;
};

/* Whether or not it works, end with database_disconnect. */
bool database_connect(struct ledger *ledger, const char *path, bool writes, struct error *error);
void database_disconnect(struct ledger *ledger);

/* What it points to must last until the statement's last row has been read. */
struct value {
    int type; /* SQLite's; 0 ends a list */
    int64_t number;
    struct bytes bytes;
};

struct value value_number(int64_t number);
struct value value_text(const char *text); /* NULL is SQL's */
struct value value_bytes(struct bytes bytes);

/* Each takes a string literal, and then the values of ?1, ?2 and so on. */
#define QUERY(ledger, sql, ...)                                                                    \
    database_query(ledger, "" sql, (const struct value[]){__VA_ARGS__, {0}})
#define RUN(ledger, sql, ...) database_number(ledger, QUERY(ledger, sql, __VA_ARGS__))
#define NO_VALUES ((struct value){0})

/* The condition that `column` is the folder ?1, or one below it. '0' follows '/' in ASCII. */
#define AT_OR_BELOW(column)                                                                        \
    "(" column " >= ?1 AND " column " < ?1 || '0'"                                                 \
    " AND (" column " = ?1 OR " column " > ?1 || '/'))"

/* The statement is the ledger's, and starts over when the same SQL is next given. */
sqlite3_stmt *database_query(struct ledger *ledger, const char *sql, const struct value *values);

/* Moves to the next row, if there is one. */
bool database_next(struct ledger *ledger, sqlite3_stmt *rows);

/* Runs the statement, and returns the first column of its first row, or 0. */
int64_t database_number(struct ledger *ledger, sqlite3_stmt *rows);

/* Runs statements that take no values, and compiles them afresh, as a pragma needs. */
void database_run_script(struct ledger *ledger, const char *sql);

bool column_is_null(sqlite3_stmt *rows, int column);
int64_t column_number(sqlite3_stmt *rows, int column);

/* These last until the next row. NULL gives "", and no bytes. */
const char *column_text(sqlite3_stmt *rows, int column);
struct bytes column_bytes(sqlite3_stmt *rows, int column);

/* A copy, followed by a NUL. */
struct bytes column_copy(sqlite3_stmt *rows, int column, struct arena *arena);

void database_begin_reading(struct ledger *ledger);
void database_begin_writing(struct ledger *ledger);

/* Fails the transaction, unless it has failed already. */
void database_fail(struct ledger *ledger, const struct error *error);

/* Commits, and returns once that is on disk; or rolls back and fails. */
bool database_end(struct ledger *ledger, struct error *error);

/* Ends every statement that has rows left. */
void database_reset(struct ledger *ledger);

void database_roll_back(struct ledger *ledger);

#endif
