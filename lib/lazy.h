/*
 * Loads a library when it is first needed. Linking with one that few runs use would add its
 * milliseconds and megabytes to the start of every command and worker. lazy.cmake gives its soname.
 *
 * The caller lists the functions once, in a macro, and calls them through a struct:
 *
 *     #define FUNCTIONS(X) X(cos) X(sin)
 *     struct { FUNCTIONS(LAZY_MEMBER) } maths;
 *     lazy_load(MATHS_LIBRARY, FUNCTIONS(LAZY_NAME), &maths);
 */
#ifndef LIB_LAZY_H
#define LIB_LAZY_H

#include <dlfcn.h>
#include <stdbool.h>

#define LAZY_MEMBER(function) __typeof__(function) *(function);
#define LAZY_NAME(function) #function "\0"

/*
 * Fills in `functions`, which has a pointer for each of `names`. It fails if the library or a
 * function is missing, and dlerror() then says which. The library stays loaded, and loading it
 * again is cheap.
 */
bool lazy_load(const char *file, const char *names, void *functions);

#endif
