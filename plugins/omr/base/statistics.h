/* Summaries that a few wild values can't spoil. Each reorders its values, and gives 0 for none. */
#ifndef OMR_BASE_STATISTICS_H
#define OMR_BASE_STATISTICS_H

#include <stddef.h>

/* The value that `share` of the others lie below. */
float quantile(float *values, size_t count, float share);

static inline float median(float *values, size_t count)
{
    return quantile(values, count, 0.5F);
}

#endif
