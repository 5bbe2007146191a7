/* Takes the larger faction to win, and in a tie the one that speaks first. */
#include <stdio.h>

int main(void)
{
    static char letters[200001];
    int lead = 0;
    if (scanf("%*s %200000s", letters) != 1) {
        return 1;
    }
    for (const char *each = letters; *each != '\0'; each++) {
        lead += *each == 'D' ? 1 : -1;
    }
    printf("%c\n", lead > 0 ? 'D' : lead < 0 ? 'R' : letters[0]);
    return 0;
}
