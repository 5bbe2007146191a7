/*
 * Loads a library when it is first needed. Linking with one that few jobs use would add its
 * milliseconds and megabytes to the start of every worker.
 *
 * The caller lists the functions once, in a macro, and calls them through a struct:
 *
 *     #define FUNCTIONS(X) X(cos) X(sin)
 *     struct { FUNCTIONS(LIBRARY_MEMBER) } maths;
 *     library_load("libm.so.6", FUNCTIONS(LIBRARY_NAME), &maths, "this needs libm", problem);
 */
#ifndef OMR_BASE_LIBRARY_H
#define OMR_BASE_LIBRARY_H

#include "base/problem.h"

#define LIBRARY_MEMBER(function) __typeof__(function) *(function);
#define LIBRARY_NAME(function) #function "\0"

/*
 * Fills in `functions`, which has a pointer for each of `names`. Fails if the library or a function
 * is missing, with a message that begins with `need`. The library stays loaded, and loading it
 * again is cheap.
 */
bool library_load(const char *file, const char *names, void *functions, const char *need,
                  struct problem *problem);

#endif
