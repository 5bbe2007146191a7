/* hotel as it is solved in a contest: scanf, and a depth-first search from every H. */
#include "peer.h"

#include <stdbool.h>

/* `path` holds the cells of the first `length` letters. Zeros round the sign bound it. */
static bool search(const char **path, size_t length, long stride)
{
    const long sides[] = {-stride, -1, 1, stride};
    if (length == 5) {
        return true;
    }
    for (size_t i = 0; i < 4; i++) {
        path[length] = path[length - 1] + sides[i];
        if (*path[length] == "HOTEL"[length] && search(path, length + 1, stride)) {
            return true;
        }
    }
    return false;
}

int main(void)
{
    long rows = read_number();
    long stride = read_number() + 1;
    char *sign = allocate((size_t)(rows + 2), (size_t)stride);
    for (long row = 1; row <= rows; row++) {
        read_word(sign + row * stride);
    }

    for (long cell = stride; cell < (rows + 1) * stride; cell++) {
        const char *path[5] = {sign + cell};
        if (sign[cell] == 'H' && search(path, 1, stride)) {
            for (size_t i = 0; i < 5; i++) {
                putchar(path[4][path[i] - path[0]]);
            }
            putchar('\n');
            break;
        }
    }
    free(sign);
    return 0;
}
