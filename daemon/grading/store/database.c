#include "grading/store/database.h"

#include "lib/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUSY_TIMEOUT = 10 * 60 * 1000, /* milliseconds; a rebuild keeps others out for long */
    READER_TIMEOUT = 20 * 1000     /* a person is waiting */
};

struct statement {
    const char *sql;
    sqlite3_stmt *compiled;
};

bool database_connect(struct ledger *ledger, const char *path, bool writes, struct error *error)
{
    /* Even a reader must be able to roll back what a killed grader left half done. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &ledger->database, flags, NULL) != SQLITE_OK) {
        return error_set(error, "can't open %s: %s", ledger->path,
                         sqlite3_errmsg(ledger->database));
    }
    sqlite3_busy_timeout(ledger->database, writes ? BUSY_TIMEOUT : READER_TIMEOUT);
    if (!writes) {
        database_run_script(ledger, "PRAGMA query_only = ON");
    }
    return true;
}

void database_disconnect(struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->statement_count; i++) {
        sqlite3_finalize(ledger->statements[i].compiled);
    }
    free(ledger->statements);
    if (ledger->database != NULL) {
        sqlite3_close(ledger->database);
    }
}

struct value value_number(int64_t number)
{
    return (struct value){.type = SQLITE_INTEGER, .number = number};
}

struct value value_text(const char *text)
{
    return (struct value){.type = SQLITE_TEXT, .bytes = {text, text != NULL ? strlen(text) : 0}};
}

struct value value_bytes(struct bytes bytes)
{
    return (struct value){.type = SQLITE_BLOB, .bytes = bytes};
}

void database_fail(struct ledger *ledger, const struct error *error)
{
    if (!ledger->has_failed) {
        ledger->failure = *error;
        ledger->has_failed = true;
    }
}

static bool check(struct ledger *ledger, int status)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
        struct error error;
        error_set(&error, "can't use %s: %s", ledger->path, sqlite3_errmsg(ledger->database));
        error.code = status == SQLITE_FULL ? ENOSPC : 0;
        /* The statements are sound, so one that won't compile has lost its table. */
        ledger->is_damaged |=
            !ledger->has_failed &&
            (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR);
        database_fail(ledger, &error);
    }
    return !ledger->has_failed;
}

static sqlite3_stmt *compile(struct ledger *ledger, const char *sql)
{
    for (size_t i = 0; i < ledger->statement_count; i++) {
        if (ledger->statements[i].sql == sql) {
            sqlite3_reset(ledger->statements[i].compiled);
            return ledger->statements[i].compiled;
        }
    }
    sqlite3_stmt *compiled = NULL;
    if (check(ledger, sqlite3_prepare_v2(ledger->database, sql, -1, &compiled, NULL))) {
        ledger->statements =
            memory_extend(ledger->statements, ledger->statement_count, sizeof(struct statement));
        ledger->statements[ledger->statement_count++] = (struct statement){sql, compiled};
    }
    return compiled;
}

static int bind(sqlite3_stmt *statement, int place, const struct value *value)
{
    const struct bytes *bytes = &value->bytes;
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->number);
    case SQLITE_TEXT:
        return sqlite3_bind_text64(statement, place, bytes->data, bytes->length, SQLITE_STATIC,
                                   SQLITE_UTF8);
    default:
        return sqlite3_bind_blob64(statement, place, bytes->data, bytes->length, SQLITE_STATIC);
    }
}

sqlite3_stmt *database_query(struct ledger *ledger, const char *sql, const struct value *values)
{
    sqlite3_stmt *statement = ledger->has_failed ? NULL : compile(ledger, sql);
    for (int i = 0; !ledger->has_failed && values[i].type != 0; i++) {
        check(ledger, bind(statement, i + 1, &values[i]));
    }
    return statement;
}

bool database_next(struct ledger *ledger, sqlite3_stmt *rows)
{
    int status = ledger->has_failed ? SQLITE_DONE : sqlite3_step(rows);
    return check(ledger, status) && status == SQLITE_ROW;
}

int64_t database_number(struct ledger *ledger, sqlite3_stmt *rows)
{
    int64_t number = database_next(ledger, rows) ? column_number(rows, 0) : 0;
    check(ledger, sqlite3_reset(rows));
    return number;
}

void database_run_script(struct ledger *ledger, const char *sql)
{
    if (!ledger->has_failed) {
        check(ledger, sqlite3_exec(ledger->database, sql, NULL, NULL, NULL));
    }
}

bool column_is_null(sqlite3_stmt *rows, int column)
{
    return sqlite3_column_type(rows, column) == SQLITE_NULL;
}

int64_t column_number(sqlite3_stmt *rows, int column)
{
    return sqlite3_column_int64(rows, column);
}

const char *column_text(sqlite3_stmt *rows, int column)
{
    const char *text = (const char *)sqlite3_column_text(rows, column);
    return text != NULL ? text : "";
}

struct bytes column_bytes(sqlite3_stmt *rows, int column)
{
    if (column_is_null(rows, column)) {
        return (struct bytes){0};
    }
    const char *data = sqlite3_column_blob(rows, column);
    return data != NULL ? (struct bytes){data, (size_t)sqlite3_column_bytes(rows, column)}
                        : (struct bytes){"", 0};
}

struct bytes column_copy(sqlite3_stmt *rows, int column, struct arena *arena)
{
    struct bytes bytes = column_bytes(rows, column);
    bytes.data = bytes.data != NULL ? arena_copy(arena, bytes.data, bytes.length) : NULL;
    return bytes;
}

void database_begin_reading(struct ledger *ledger)
{
    RUN(ledger, "BEGIN", NO_VALUES);
}

void database_begin_writing(struct ledger *ledger)
{
    RUN(ledger, "BEGIN IMMEDIATE", NO_VALUES);
}

void database_reset(struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->statement_count; i++) {
        sqlite3_reset(ledger->statements[i].compiled);
    }
}

void database_roll_back(struct ledger *ledger)
{
    database_reset(ledger);
    sqlite3_exec(ledger->database, "ROLLBACK", NULL, NULL, NULL);
}

bool database_end(struct ledger *ledger, struct error *error)
{
    database_reset(ledger);
    if (!sqlite3_get_autocommit(ledger->database)) {
        RUN(ledger, "COMMIT", NO_VALUES);
    }
    if (!ledger->has_failed) {
        return true;
    }
    database_roll_back(ledger);
    ledger->has_failed = false;
    *error = ledger->failure;
    return false;
}
