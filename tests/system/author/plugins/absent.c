#include "absent.h"

int absent_status(void)
{
    return 1;
}
