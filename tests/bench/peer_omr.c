/* omr as it is solved in a contest: scanf, and a line printed per question. */
#include "peer.h"

int main(void)
{
    for (int questions = read_number(); questions > 0; questions = read_number()) {
        for (int question = 0; question < questions; question++) {
            int filled = 0;
            int letter = 0;
            for (int box = 0; box < 5; box++) {
                if (read_number() <= 127) {
                    filled++;
                    letter = 'A' + box;
                }
            }
            putchar(filled == 1 ? letter : '*');
            putchar('\n');
        }
    }
    return 0;
}
