/* Mounts that only this test program sees, and that go when it does. */
#ifndef DURABILITY_MOUNTS_H
#define DURABILITY_MOUNTS_H

#include <stdbool.h>

/* Call it first in main. Fails where the program may not mount. */
bool mounts_go_private(void);

#endif
