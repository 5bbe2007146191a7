#include "grading/store/waiting.h"

#include "base/path.h"
#include "grading/store/folders.h"
#include "lib/text.h"

static void add(struct entries *entries, struct record_entry entry, struct arena *arena)
{
    entries->items = arena_extend(arena, entries->items, entries->count, sizeof entry);
    entries->items[entries->count++] = entry;
}

struct entries waiting_list(struct ledger *ledger, const char *folder, struct arena *arena)
{
    struct entries entries = {0};
    sqlite3_stmt *rows = QUERY(ledger, "SELECT folder, name, reason FROM waiting", NO_VALUES);
    while (database_next(ledger, rows)) {
        if (folder[0] == '\0' || path_below(folder, column_text(rows, 0)) != NULL) {
            add(&entries,
                (struct record_entry){arena_copy_text(arena, column_text(rows, 0)),
                                      .label.name = arena_copy_text(arena, column_text(rows, 1)),
                                      .label.reason = arena_copy_text(arena, column_text(rows, 2))},
                arena);
        }
    }
    return entries;
}

static bool has(const struct entries *entries, const struct record_entry *entry)
{
    bool found = false;
    for (size_t i = 0; !found && i < entries->count; i++) {
        const struct record_entry *each = &entries->items[i];
        found = text_equal(each->label.name, entry->label.name) &&
                text_equal(each->folder, entry->folder) &&
                text_equal(each->label.reason, entry->label.reason);
    }
    return found;
}

void waiting_replace(struct ledger *ledger, struct bytes orders, struct arena *arena)
{
    struct entries old = waiting_list(ledger, "", arena);
    struct entries new = {0};
    for (struct grader_message order; orders_next(&orders, &order);) {
        if (order.kind == ORDER_WAITING) {
            add(&new, orders_entry(order.bytes), arena);
        }
    }
    for (size_t i = 0; i < old.count; i++) {
        if (!has(&new, &old.items[i])) {
            RUN(ledger, "DELETE FROM waiting WHERE folder = ?1 AND name = ?2",
                value_text(old.items[i].folder), value_text(old.items[i].label.name));
            folders_touch(ledger, old.items[i].folder, 0);
        }
    }
    for (size_t i = 0; i < new.count; i++) {
        const struct record_entry *each = &new.items[i];
        if (!has(&old, each)) {
            RUN(ledger, "INSERT OR REPLACE INTO waiting VALUES (?1, ?2, ?3)",
                value_text(each->folder), value_text(each->label.name),
                value_text(each->label.reason));
            folders_touch(ledger, each->folder, 0);
        }
    }
}
