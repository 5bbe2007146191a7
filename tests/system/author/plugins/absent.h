/* A library that a plugin depends on. */
#ifndef AUTHOR_PLUGINS_ABSENT_H
#define AUTHOR_PLUGINS_ABSENT_H

int absent_status(void);

#endif
