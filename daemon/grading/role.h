/* The program in its role as the grader's child: one inspection, or one round of grading. */
#ifndef GRADING_ROLE_H
#define GRADING_ROLE_H

#include <stdbool.h>

/* Whether the arguments are those that the child is started with. */
bool role_is_called(int argc, char **argv);

/* It tells the daemon how it went, and exits. */
_Noreturn void role_main(char **argv);

#endif
