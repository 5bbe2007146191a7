/*
 * One mount for the running test, which is skipped where it can't be made. Mounts are in the test
 * program's own namespace, so that none outlives it.
 */
#ifndef SUPPORT_MOUNTS_H
#define SUPPORT_MOUNTS_H

#include "support/machine.h"

/* Call it before starting a daemon that is to see later mounts. */
void require_mounts(void);

void mount_tmpfs(const char *folder);

/* Shows `behind` at `folder` through FUSE. Writing in `behind` then raises no event in `folder`. */
void mount_bindfs(const char *behind, const char *folder);

void unmount(void);

/* In place of system_test. */
#define mount_test(test) system_test_with(test, mounts_clean_up)
int mounts_clean_up(void **state);

#endif
