/* Wider vectors for loops over rows of pixels, where the processor has them. */
#ifndef OMR_BASE_VECTORS_H
#define OMR_BASE_VECTORS_H

/*
 * Has the compiler build a function twice from the one source, and choose as the plugin is loaded.
 * Without fused multiplication, which AVX2 doesn't imply, both give the same bits.
 */
#if defined(__x86_64__) && !defined(__clang__)
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_VECTORS
#endif

#endif
