/* Splits a PDF content stream into tokens. */
#ifndef OMR_DECODE_PDF_TOKENS_H
#define OMR_DECODE_PDF_TOKENS_H

#include <graderd/plugin.h>

enum pdf_token_kind {
    PDF_TOKEN_END,
    PDF_TOKEN_NUMBER,
    PDF_TOKEN_NAME,
    PDF_TOKEN_OPERATOR, /* or any other bare word */
    PDF_TOKEN_OTHER     /* a string, or a bracket */
};

struct pdf_token {
    enum pdf_token_kind kind;
    double number;
    char text[128]; /* of an operator, or a name with its slash; PDF allows no longer one */
};

/* Takes the next token off the front of `rest`. */
void pdf_token_next(struct graderd_bytes *rest, struct pdf_token *token);

#endif
