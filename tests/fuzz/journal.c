/* The spool's journal. The input is read as a whole file, and again as a body with a true hash. */
#include "fuzz.h"

#include "base/path.h"
#include "lib/text.h"
#include "spool/journal.h"

#include <inttypes.h>
#include <string.h>

static void check_item(const struct item *item, const struct item *again)
{
    REQUIRE(path_is_plain(item->path) && path_is_plain(item->final_path));
    REQUIRE(text_equal(item->path, again->path) && text_equal(item->final_path, again->final_path));
    REQUIRE(item->answered == again->answered);
    REQUIRE(item->size == again->size && item->modified == again->modified);
    REQUIRE(item->is_reread == again->is_reread);
    REQUIRE(item->record == NULL
                ? again->record == NULL
                : text_equal(item->record, again->record) && path_is_plain(item->record));
    REQUIRE(item->suffix_count == again->suffix_count);
    for (size_t i = 0; i < item->suffix_count; i++) {
        REQUIRE(strchr(item->suffixes[i], '/') == NULL);
        REQUIRE(text_equal(item->suffixes[i], again->suffixes[i]));
    }
}

static void check_round_trip(const struct batch *batch)
{
    struct buffer bytes = {0};
    struct batch again = {0};
    struct error error;
    journal_encode(batch, &bytes);
    REQUIRE(journal_decode(bytes.data, bytes.length - 1, &again, &error) && again.count == 0);

    buffer_append_text(&bytes, "what is left of a longer batch");
    REQUIRE(journal_decode(bytes.data, bytes.length, &again, &error));
    REQUIRE(again.id == batch->id && again.count == batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        check_item(&batch->items[i], &again.items[i]);
    }
    batch_free(&again);
    buffer_free(&bytes);
}

/* Returns whether the version is known. */
static bool check(const char *bytes, size_t length)
{
    struct batch batch = {0};
    struct error error;
    bool known = journal_decode(bytes, length, &batch, &error);
    REQUIRE(known || batch.count == 0);
    check_round_trip(&batch);
    batch_free(&batch);
    return known;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check((const char *)data, size);

    struct buffer file = {0};
    buffer_printf(&file, "graderd spool 1 %zu %016" PRIx64 "\n", size, text_hash(data, size));
    buffer_append(&file, data, size);
    REQUIRE(check(file.data, file.length));
    buffer_free(&file);
    return 0;
}
