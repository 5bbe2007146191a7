#include "decode/pdf_objects.h"

#include <math.h>

qpdf_oh pdf_get(qpdf_data qpdf, qpdf_oh holder, const char *key)
{
    if (qpdf_oh_is_stream(qpdf, holder)) {
        holder = qpdf_oh_get_dict(qpdf, holder);
    }
    return qpdf_oh_is_dictionary(qpdf, holder) ? qpdf_oh_get_key(qpdf, holder, key)
                                               : qpdf_oh_new_null(qpdf);
}

bool pdf_has(qpdf_data qpdf, qpdf_oh holder, const char *key)
{
    return !qpdf_oh_is_null(qpdf, pdf_get(qpdf, holder, key));
}

double pdf_number(qpdf_data qpdf, qpdf_oh holder, const char *key, double otherwise)
{
    double number;
    return pdf_numbers(qpdf, pdf_get(qpdf, holder, key), &number, 1) ? number : otherwise;
}

bool pdf_is_true(qpdf_data qpdf, qpdf_oh holder, const char *key)
{
    QPDF_BOOL value = QPDF_FALSE;
    return qpdf_oh_get_value_as_bool(qpdf, pdf_get(qpdf, holder, key), &value) && value;
}

int pdf_length(qpdf_data qpdf, qpdf_oh list)
{
    if (qpdf_oh_is_array(qpdf, list)) {
        return qpdf_oh_get_array_n_items(qpdf, list);
    }
    return qpdf_oh_is_null(qpdf, list) ? 0 : 1;
}

qpdf_oh pdf_item(qpdf_data qpdf, qpdf_oh list, int index)
{
    if (index >= pdf_length(qpdf, list)) {
        return qpdf_oh_new_null(qpdf);
    }
    return qpdf_oh_is_array(qpdf, list) ? qpdf_oh_get_array_item(qpdf, list, index) : list;
}

bool pdf_numbers(qpdf_data qpdf, qpdf_oh list, double *numbers, int count)
{
    bool valid = pdf_length(qpdf, list) == count;
    for (int i = 0; valid && i < count; i++) {
        valid = qpdf_oh_get_value_as_number(qpdf, pdf_item(qpdf, list, i), &numbers[i]) &&
                isfinite(numbers[i]);
    }
    return valid;
}
