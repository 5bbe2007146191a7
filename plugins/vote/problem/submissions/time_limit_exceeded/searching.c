/* Right, but each speaker walks along the whole row to find the next opponent. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    static char letters[200001];
    if (scanf("%*s %200000s", letters) != 1) {
        return 1;
    }
    size_t count = strlen(letters);
    for (size_t speaker = 0;; speaker = (speaker + 1) % count) {
        if (letters[speaker] == '-') {
            continue;
        }
        size_t other = (speaker + 1) % count;
        while (other != speaker && (letters[other] == '-' || letters[other] == letters[speaker])) {
            other = (other + 1) % count;
        }
        if (other == speaker) {
            printf("%c\n", letters[speaker]);
            return 0;
        }
        letters[other] = '-';
    }
}
