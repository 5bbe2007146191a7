/* A constructor can be given nothing, so a test writes its order over this mark in the library. */
#ifndef TESTS_PLUGINS_ROGUE_LOAD_ORDER_H
#define TESTS_PLUGINS_ROGUE_LOAD_ORDER_H

#define LOAD_ORDER_MARK "behave until this mark is overwritten"

enum {
    ORDER_SIZE = 512
};

#endif
