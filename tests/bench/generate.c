/*
 * Writes a benchmark's input, the same on every run: generate KIND SIZE.
 * SIZE is the number of bytes for omr, of letters for vote, and of rows and columns for hotel.
 */
#include "peer.h"
#include "random.h"

#include <string.h>

static uint64_t seed = 1;

/* Most questions have one filled box, and the rest none or two. */
static void write_sheets(size_t bytes)
{
    for (size_t written = 0; written < bytes;) {
        size_t questions = 1 + random_below(&seed, 255);
        written += (size_t)printf("%zu\n", questions);
        for (size_t question = 0; question < questions; question++) {
            size_t chosen = random_below(&seed, 6);
            size_t stray = random_below(&seed, 50);
            for (size_t box = 0; box < 5; box++) {
                size_t grey = random_below(&seed, 128) + (box == chosen || box == stray ? 0 : 128);
                written += (size_t)printf("%zu%c", grey, box < 4 ? ' ' : '\n');
            }
        }
    }
    puts("0");
}

static char pick_at_random(size_t index, size_t count)
{
    (void)index;
    (void)count;
    return random_pick(&seed, "DR");
}

/* Neither faction ever gets ahead. */
static char pick_in_turn(size_t index, size_t count)
{
    (void)count;
    return "DR"[index % 2];
}

/* With about 41% speaking first, the factions stay level for the most rounds. */
static char pick_in_blocks(size_t index, size_t count)
{
    return "DR"[(double)index >= (double)count * 0.41421356];
}

static void write_vote(size_t count, char (*pick)(size_t index, size_t count))
{
    printf("%zu\n", count);
    for (size_t i = 0; i < count; i++) {
        putchar(pick(i, count));
    }
    putchar('\n');
}

/*
 * The one HOTEL is on the last row, so that a search can't stop early. No H stands beside an O if
 * `filler` has an L, which rules out a second one.
 */
static void write_sign(size_t side, const char *filler)
{
    static const char ending[] = "XHOTELODGE";
    char *row = allocate(side + 2, 1);
    const char *banned = strchr(filler, 'L') != NULL ? "HO" : "??";
    printf("%zu %zu\n", side, side);
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 1; x <= side; x++) {
            char above = row[x];
            do {
                row[x] = random_pick(&seed, filler);
            } while ((row[x] == banned[0] && (above == banned[1] || row[x - 1] == banned[1])) ||
                     (row[x] == banned[1] && (above == banned[0] || row[x - 1] == banned[0])));
        }
        char *corner = row + 1 + side - strlen(ending);
        if (y == side - 2) {
            memset(corner, 'X', strlen(ending));
        } else if (y == side - 1) {
            memcpy(corner, ending, sizeof ending);
        }
        puts(row + 1);
    }
    free(row);
}

int main(int argc, char **argv)
{
    size_t size = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    const char *kind = size >= 10 ? argv[1] : "";
    if (strcmp(kind, "omr") == 0) {
        write_sheets(size);
    } else if (strcmp(kind, "vote-random") == 0) {
        write_vote(size, pick_at_random);
    } else if (strcmp(kind, "vote-alternating") == 0) {
        write_vote(size, pick_in_turn);
    } else if (strcmp(kind, "vote-blocks") == 0) {
        write_vote(size, pick_in_blocks);
    } else if (strcmp(kind, "hotel-random") == 0) {
        write_sign(size, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    } else if (strcmp(kind, "hotel-hote") == 0) {
        write_sign(size, "HOTE");
    } else {
        fputs("usage: generate KIND SIZE, with a kind from scripts/bench and a size from 10\n",
              stderr);
        return 2;
    }
    return fflush(stdout) == 0 ? 0 : 1;
}
