/* Binds the pages of a paper into one sheet: by their codes, their order, or a person's word. */
#ifndef GRADING_MODEL_BINDING_H
#define GRADING_MODEL_BINDING_H

#include "grading/model/exam.h"
#include "lib/directory.h"

/* The same exam with a sheet for each booklet, in place of its pages. Ignored pages stay loose. */
const struct exam *binding_of(const struct exam *exam, struct arena *arena);

/* From sides.c. Each sheet's side: its own, or one that the forms suggest; or NULL if none has any.
 */
const struct side *sides_of(const struct exam *exam, struct arena *arena);

/* The pages that have been found to belong together. */
struct gathering {
    struct bound_page {
        const struct sheet *sheet;
        size_t number; /* or 0 for extra paper */
    } * pages;
    size_t count;
    struct side side; /* of the first to be added */
    bool is_by_order;
    bool is_out_of_step;
    bool is_shared; /* its copy was printed twice, and given to two students */
    bool is_bound;
};

/* From booklet.c. It sorts the pages. `forms` has those that were joined so far. */
struct sheet booklet_make(struct gathering *gathering, struct directory *forms);

#endif
