/* For qsort's comparators. */
#ifndef OMR_BASE_ORDER_H
#define OMR_BASE_ORDER_H

/* -1, 0 or 1, as `a` is below, at or above `b`. Each is evaluated twice. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

#endif
