#include "base/statistics.h"

/* Hoare's selection, which takes linear time however many values are equal. */
float quantile(float *values, size_t count, float share)
{
    if (count == 0) {
        return 0;
    }
    ptrdiff_t wanted = (ptrdiff_t)(share * (float)(count - 1) + 0.5F);
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    while (low < high) {
        float pivot = values[wanted];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (values[left] < pivot) {
                left++;
            }
            while (values[right] > pivot) {
                right--;
            }
            if (left <= right) {
                float moved = values[left];
                values[left++] = values[right];
                values[right--] = moved;
            }
        }
        low = right < wanted ? left : low;
        high = wanted < left ? right : high;
    }
    return values[wanted];
}
