/* The ways in which a file reaches the inbox. Missing folders are made. */
#ifndef HARNESS_DROP_H
#define HARNESS_DROP_H

/* As mv does: the file appears whole. To write in place, as cp does, there is write_file. */
void drop(const char *path, const char *text);

/* As rsync does: written under a hidden name in the same folder, then renamed. */
void drop_by_hidden_name(const char *path, const char *text);

#endif
