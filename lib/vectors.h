/*
 * AVX2 where the processor has it, in a build that runs on any. The choice obeys
 * GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2, which the compiler's own target_clones doesn't, so the
 * tests can run both paths.
 */
#ifndef LIB_VECTORS_H
#define LIB_VECTORS_H

#include <stdbool.h>

#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define VECTORS_KNOW_AVX2 1
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define VECTORS_KNOW_AVX2 0
#define WITH_AVX2
#endif

/* Whether a function that is marked WITH_AVX2 may be called. */
static inline bool vectors_have_avx2(void)
{
#if VECTORS_KNOW_AVX2
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) &&
           CPU_FEATURE_ACTIVE(POPCNT);
#else
    return false;
#endif
}

/*
 * Begins the definition of `static void name parameters`, and has the body that follows compiled
 * for both paths. They give the same bits, since neither may fuse a multiplication.
 *
 *     WIDE_VECTORS(halve, (float *values, size_t count), (values, count))
 *     {
 */
#define WIDE_VECTORS(name, parameters, arguments)                                                  \
    __attribute__((always_inline)) static inline void name##_body parameters;                      \
    WITH_AVX2 static void name##_avx2 parameters                                                   \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name parameters                                                                    \
    {                                                                                              \
        if (vectors_have_avx2()) {                                                                 \
            name##_avx2 arguments;                                                                 \
        } else {                                                                                   \
            name##_body arguments;                                                                 \
        }                                                                                          \
    }                                                                                              \
    static inline void name##_body parameters

#endif
