#include "cli/plugin/symbols.h"

#include "lib/memory.h"

#include <link.h>
#include <string.h>

#define DAMAGED "it is cut off or damaged"

typedef ElfW(Ehdr) elf_header;
typedef ElfW(Shdr) elf_section;
typedef ElfW(Sym) elf_symbol;

/* This program's own header, which the linker provides. */
extern const elf_header __ehdr_start;

static bool holds(const struct buffer *file, uint64_t offset, uint64_t length)
{
    return offset <= file->length && length <= file->length - offset;
}

/* Copies a table's entry, since nothing makes a file align it. */
static bool read_entry(const struct buffer *file, uint64_t table, size_t index, void *entry,
                       size_t size)
{
    if (!holds(file, table, ((uint64_t)index + 1) * size)) {
        return false;
    }
    memcpy(entry, file->data + table + index * size, size);
    return true;
}

static bool read_header(const struct buffer *file, elf_header *header, struct error *error)
{
    if (strncmp(buffer_text(file), ELFMAG, SELFMAG) != 0) {
        return error_set(error, "it isn't an ELF file, so it isn't a compiled plugin");
    }
    if (!read_entry(file, 0, 0, header, sizeof *header)) {
        return error_set(error, DAMAGED);
    }
    if (header->e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS] ||
        header->e_ident[EI_DATA] != __ehdr_start.e_ident[EI_DATA] ||
        header->e_machine != __ehdr_start.e_machine) {
        return error_set(error, "it is built for another kind of processor");
    }
    return header->e_type == ET_DYN ||
           error_set(error, "it isn't a shared library; link it with -shared");
}

static bool find_tables(const struct buffer *file, const elf_header *header, elf_section *table,
                        elf_section *names, struct error *error)
{
    for (size_t i = 0; i < header->e_shnum; i++) {
        if (!read_entry(file, header->e_shoff, i, table, sizeof *table)) {
            return error_set(error, DAMAGED);
        }
        if (table->sh_type == SHT_DYNSYM) {
            /* With a NUL at the end, every name that starts among the names also ends there. */
            bool whole = read_entry(file, header->e_shoff, table->sh_link, names, sizeof *names) &&
                         names->sh_size > 0 && holds(file, names->sh_offset, names->sh_size) &&
                         file->data[names->sh_offset + names->sh_size - 1] == '\0';
            return whole || error_set(error, DAMAGED);
        }
    }
    return error_set(error, "it has no section of dynamic symbols");
}

bool symbols_read(const struct buffer *file, struct symbols *symbols, struct error *error)
{
    elf_header header = {0};
    elf_section table = {0};
    elf_section names = {0};
    if (!read_header(file, &header, error) || !find_tables(file, &header, &table, &names, error)) {
        return false;
    }
    for (size_t i = 0; i < table.sh_size / sizeof(elf_symbol); i++) {
        elf_symbol symbol;
        if (!read_entry(file, table.sh_offset, i, &symbol, sizeof symbol) ||
            symbol.st_name >= names.sh_size) {
            return error_set(error, DAMAGED);
        }
        /* The macro is the same for 32 bits. */
        if (ELF64_ST_BIND(symbol.st_info) != STB_LOCAL) {
            symbols->items = memory_extend(symbols->items, symbols->count, sizeof *symbols->items);
            symbols->items[symbols->count++] = (struct symbol){
                .name = file->data + names.sh_offset + symbol.st_name,
                .exported = symbol.st_shndx != SHN_UNDEF,
            };
        }
    }
    return true;
}
