/* The heap is measured as each page is reported: a sanitizer hides it from the kernel's count. */
#include "encoders.h"
#include "expect.h"

#include <malloc.h>
#include <string.h>

enum {
    PAGE_WIDTH = 80,
    PAGE_HEIGHT = 100,
    /* Bytes for each further page: room for its entry in the file's index, but not its pixels. */
    INDEX_ALLOWANCE = PAGE_WIDTH * PAGE_HEIGHT / 2
};

struct watch {
    size_t peak;
    size_t pages;
};

__attribute__((weak, visibility("default"))) size_t __sanitizer_get_current_allocated_bytes(void);

static size_t heap_in_use(void)
{
    if (__sanitizer_get_current_allocated_bytes != NULL) {
        return __sanitizer_get_current_allocated_bytes();
    }
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void watch_page(const struct graderd_host *table, uint64_t page)
{
    (void)page;
    struct watch *watch = ((const struct fake_host *)table)->context;
    size_t bytes = heap_in_use();
    watch->peak = bytes > watch->peak ? bytes : watch->peak;
    watch->pages++;
}

static size_t memory_for(enum form_format format, size_t count)
{
    struct arena arena = {0};
    struct image *pages = ARENA_NEW(&arena, struct image, count);
    pages[0] = image_new(&arena, PAGE_WIDTH, PAGE_HEIGHT);
    memset(pages[0].pixels, IMAGE_WHITE, (size_t)PAGE_WIDTH * PAGE_HEIGHT);
    for (size_t i = 1; i < count; i++) {
        pages[i] = pages[0];
    }
    struct form form = {.format = format};
    struct graderd_bytes file = encode(&arena, &form, pages, count);
    struct fake_host *host = fake_host_create(file.data, file.length);
    arena_free(&arena);

    const struct graderd_plugin *plugin = plugin_load("omr");
    size_t before = heap_in_use();
    struct watch watch = {.peak = before};
    host->context = &watch;
    host->sheets_table.skip = watch_page;
    assert_int_equal(fake_host_run(host, plugin), GRADERD_OK);
    fake_host_free(host);
    assert_int_equal(watch.pages, count);
    return watch.peak - before;
}

static void expect_level_memory(enum form_format format)
{
    size_t few = memory_for(format, 10);
    assert_in_range(memory_for(format, 1000), 1, few + (size_t)990 * INDEX_ALLOWANCE);
}

TEST(a_tiff_of_1000_pages_holds_no_more_of_them_than_one_of_10)
{
    expect_level_memory(FORM_TIFF);
}

TEST(a_pdf_of_1000_pages_holds_no_more_of_them_than_one_of_10)
{
    expect_level_memory(FORM_PDF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiff_of_1000_pages_holds_no_more_of_them_than_one_of_10),
        cmocka_unit_test(a_pdf_of_1000_pages_holds_no_more_of_them_than_one_of_10),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
