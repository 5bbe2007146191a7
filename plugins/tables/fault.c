#include "tables/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXCERPT_LIMIT = 60 /* bytes: two of them leave room for the rest of any message */
};

bool fault_set(struct fault *fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    return false;
}

int fault_excerpt(const char *text)
{
    size_t length = strnlen(text, EXCERPT_LIMIT);
    while (length > 0 && (text[length] & 0xC0) == 0x80) {
        length--;
    }
    return (int)length;
}

void *fault_unless_allocated(void *memory)
{
    if (memory == NULL) {
        abort();
    }
    return memory;
}
