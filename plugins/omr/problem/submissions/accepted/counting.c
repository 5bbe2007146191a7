/* Counts each question's filled boxes. */
#include <stdio.h>
#include <stdlib.h>

static long next(void)
{
    char word[8];
    return scanf("%7s", word) == 1 ? strtol(word, NULL, 10) : 0;
}

int main(void)
{
    for (long left = next(); left > 0; left = left > 1 ? left - 1 : next()) {
        int filled = 0;
        int letter = 0;
        for (int box = 'A'; box <= 'E'; box++) {
            if (next() <= 127) {
                filled++;
                letter = box;
            }
        }
        printf("%c\n", filled == 1 ? letter : '*');
    }
    return 0;
}
