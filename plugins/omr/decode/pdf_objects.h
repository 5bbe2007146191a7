/* Reads qpdf's objects without trusting their types. What is missing or mistyped is null. */
#ifndef OMR_DECODE_PDF_OBJECTS_H
#define OMR_DECODE_PDF_OBJECTS_H

#include <qpdf/qpdf-c.h>
#include <stdbool.h>

/* `holder` is a dictionary or a stream. A key starts with its slash. */
qpdf_oh pdf_get(qpdf_data qpdf, qpdf_oh holder, const char *key);

bool pdf_has(qpdf_data qpdf, qpdf_oh holder, const char *key);

double pdf_number(qpdf_data qpdf, qpdf_oh holder, const char *key, double otherwise);

bool pdf_is_true(qpdf_data qpdf, qpdf_oh holder, const char *key);

/* Null has no items, and anything else but an array is its own only item. */
int pdf_length(qpdf_data qpdf, qpdf_oh list);
qpdf_oh pdf_item(qpdf_data qpdf, qpdf_oh list, int index);

/* Whether `list` is exactly `count` finite numbers. */
bool pdf_numbers(qpdf_data qpdf, qpdf_oh list, double *numbers, int count);

#endif
