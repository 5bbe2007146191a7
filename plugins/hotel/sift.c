/* The loop has no branches, so the compiler makes vector code of it, once for each processor. */
#include "sift.h"

#include <stdbool.h>

#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define WITH_AVX2 __attribute__((target("avx2")))
/* Unlike the compiler's test, glibc's obeys GLIBC_TUNABLES, so either path can be chosen. */
#define HAS_AVX2 CPU_FEATURE_ACTIVE(AVX2)
#else
#define WITH_AVX2
#define HAS_AVX2 false
#endif

static inline bool is_beside(const char *above, const char *cell, const char *below, char letter)
{
    return (*above == letter) | (cell[-1] == letter) | (cell[1] == letter) | (*below == letter);
}

__attribute__((always_inline)) static inline void
sift(const char *above, const char *row, const char *below, size_t count, char *restrict marks)
{
    size_t cells = (count + SIFT_STEP - 1) / SIFT_STEP * SIFT_STEP;
    for (size_t i = 0; i < cells; i++) {
        bool has_t = is_beside(above + i, row + i, below + i, 'T');
        bool has_l = is_beside(above + i, row + i, below + i, 'L');
        marks[i] = (char)((row[i] == 'E') & has_t & has_l);
    }
}

WITH_AVX2 static void sift_with_avx2(const char *above, const char *row, const char *below,
                                     size_t count, char *restrict marks)
{
    sift(above, row, below, count, marks);
}

void sift_row(const char *above, const char *row, const char *below, size_t count, char *marks)
{
    if (HAS_AVX2) {
        sift_with_avx2(above, row, below, count, marks);
    } else {
        sift(above, row, below, count, marks);
    }
}
