/* What the simulator's two programs share in reading their command lines. */
#ifndef SIMULATOR_ARGUMENTS_H
#define SIMULATOR_ARGUMENTS_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_WRONG_CALL = 2
};

/* Exits unless `text` is a whole number in the range. */
static inline long argument_number(const char *text, long least, long most)
{
    char *end = NULL;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (errno != 0 || end == text || *end != '\0' || number < least || number > most) {
        fprintf(stderr, "\"%s\" isn't a number from %ld to %ld\n", text, least, most);
        exit(EXIT_WRONG_CALL);
    }
    return number;
}

#endif
