/* What a child process gives up before it reads anything that others wrote. */
#ifndef BASE_RESOURCE_LIMITS_H
#define BASE_RESOURCE_LIMITS_H

#include <stdbool.h>
#include <stdint.h>

/* When the whole machine runs out of memory, this process is to go before the daemon does. */
void resource_limits_volunteer_for_oom_killer(void);

/* Sets both limits of a resource to `value`, or to a lower hard one. Fails with errno. */
bool resource_limits_set(int resource, uint64_t value);

#endif
