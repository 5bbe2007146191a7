/* How `graderd` calls the desk's program. An argument that isn't given is "". */
#ifndef DESK_CALLING_H
#define DESK_CALLING_H

#define DESK_PROGRAM "graderd-desk"

enum desk_argument {
    DESK_ACTION = 1,
    DESK_CONFIG,
    DESK_ROOT,
    DESK_FIRST_WORD
};

/* The actions, each with its words. */
#define DESK_SERVE "serve" /* HOST:PORT, and a descriptor to write a byte to once it listens */
#define DESK_ADD "add"     /* the name, and any number of "teacher=FOLDER" or "marker=FOLDER" */
#define DESK_LIST "list"
#define DESK_REMOVE "remove" /* the name */

#endif
