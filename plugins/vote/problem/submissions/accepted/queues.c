/* Each speaker silences the next opponent to speak, and goes to the back of their own queue. */
#include <stdio.h>

enum {
    MOST = 200000
};

int main(void)
{
    static char letters[MOST + 1];
    static int turns[2][2 * MOST];
    int first[2] = {0, 0};
    int end[2] = {0, 0};
    int count = 0;
    if (scanf("%*s %200000s", letters) != 1) {
        return 1;
    }
    for (; letters[count] != '\0'; count++) {
        int side = letters[count] == 'R';
        turns[side][end[side]++] = count;
    }
    while (first[0] < end[0] && first[1] < end[1]) {
        int side = turns[1][first[1]] < turns[0][first[0]];
        turns[side][end[side]++] = turns[side][first[side]] + count;
        first[0]++;
        first[1]++;
    }
    puts(first[0] < end[0] ? "D" : "R");
    return 0;
}
