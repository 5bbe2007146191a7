/* Tries each of the 256 ways to take four steps from every H. */
#include <stdio.h>
#include <string.h>

enum {
    MARGIN = 8, /* of empty cells, so that no walk leaves the array */
    WIDTH = 100 + 2 * MARGIN
};

int main(void)
{
    static const int STEPS[] = {1, -1, WIDTH, -WIDTH};
    static char sign[WIDTH * WIDTH];
    char *row = &sign[MARGIN * WIDTH + MARGIN];
    if (scanf("%*s %*s") != 0) {
        return 1;
    }
    while (scanf("%100s", row) == 1) {
        row += WIDTH;
    }
    for (const char *start = sign; start < sign + sizeof sign; start++) {
        for (int way = 0; *start == 'H' && way < 256; way++) {
            char letters[10] = "H";
            const char *cell = start;
            for (int i = 0; i < 8; i++) {
                cell += STEPS[way >> (i % 4 * 2) & 3];
                letters[i + 1] = *cell;
            }
            if (strncmp(letters, "HOTEL", 5) == 0) {
                puts(letters + 4);
                return 0;
            }
        }
    }
    return 1;
}
