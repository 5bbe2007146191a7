/* Reading a library's symbols, from a real plugin and from damaged copies of it. */
#include "harness/check.h"

#include "base/file.h"
#include "cli/plugin/symbols.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

static struct buffer load_library(void)
{
    struct buffer file = {0};
    struct error error;
    assert_true(file_load(FIXTURE_DIR "/unresolved.so", SIZE_MAX, &file, &error));
    return file;
}

/* Returns whether the file is accepted, in which case every name must lie inside it. */
static bool accepts(const struct buffer *file, struct error *error)
{
    struct symbols symbols = {0};
    bool accepted = symbols_read(file, &symbols, error);
    for (size_t i = 0; i < symbols.count; i++) {
        const char *name = symbols.items[i].name;
        assert_true(name >= file->data && name + strlen(name) < file->data + file->length);
    }
    free(symbols.items);
    return accepted;
}

TEST(a_library_that_is_cut_off_before_its_sections_is_refused)
{
    struct buffer file = load_library();
    struct error error;
    assert_true(accepts(&file, &error));
    for (size_t length = ((ElfW(Ehdr) *)(void *)file.data)->e_shoff; length >= SELFMAG; length--) {
        buffer_resize(&file, length);
        assert_false(accepts(&file, &error));
        assert_string_equal(error.message, "it is cut off or damaged");
    }
    buffer_free(&file);
}

TEST(no_damaged_byte_leads_outside_the_file)
{
    struct buffer file = load_library();
    struct error error;
    size_t refusals = 0;
    for (size_t i = 0; i < file.length; i++) {
        file.data[i] = (char)~file.data[i];
        refusals += !accepts(&file, &error);
        file.data[i] = (char)~file.data[i];
    }
    assert_true(refusals > SELFMAG);
    buffer_free(&file);
}

TEST(an_object_file_and_another_processors_library_are_told_apart)
{
    struct buffer file = load_library();
    struct error error;
    ElfW(Ehdr) *header = (void *)file.data;
    header->e_type = ET_REL;
    assert_false(accepts(&file, &error));
    expect_contains(error.message, "link it with -shared");
    header->e_machine = EM_VAX;
    assert_false(accepts(&file, &error));
    expect_contains(error.message, "another kind of processor");
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_that_is_cut_off_before_its_sections_is_refused),
        cmocka_unit_test(no_damaged_byte_leads_outside_the_file),
        cmocka_unit_test(an_object_file_and_another_processors_library_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
