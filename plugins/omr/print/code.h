/*
 * What the sheet's QR code says, such as "GRD1A060584C0FFEE": the format, the paper, the questions,
 * a hex digit each for the options, digits and versions, a hash of the title, and then any student.
 */
#ifndef OMR_PRINT_CODE_H
#define OMR_PRINT_CODE_H

#include "print/recognise.h"

#include <graderd/plugin.h>

#include <qrencode.h>

#define CODE_SIGNATURE "GRD"

unsigned code_title_hash(const char *title);

/* Frees the code. */
struct image code_picture(QRcode *code, struct arena *arena);

/* The symbol of a checked design, with a pixel per module and no margin. */
struct image code_symbol(const struct design *design, struct arena *arena);

/* Reads what a symbol held. Sets whichever of the two it is. */
enum recognition code_parse(struct graderd_bytes text, struct arena *arena, struct design *design,
                            struct folio *folio);

#endif
