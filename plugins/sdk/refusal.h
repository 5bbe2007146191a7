/*
 * Words the refusals of the form "expected X, found Y", where Y is what the reader stands at. They
 * set the reader's status to GRADERD_BAD_INPUT.
 */
#ifndef SDK_REFUSAL_H
#define SDK_REFUSAL_H

#include <graderd/text.h>

/* Quotes the next value. */
void graderd_refuse_value(struct graderd_text *text, const char *expected);

/* Quotes the next character, with its code point. */
void graderd_refuse_character(struct graderd_text *text, const char *expected);

#endif
