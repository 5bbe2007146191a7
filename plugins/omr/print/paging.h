/* Spreads a key's questions over the pages of a paper. */
#ifndef OMR_PRINT_PAGING_H
#define OMR_PRINT_PAGING_H

#include "print/folio.h"

/* A version's questions, as they are printed. */
struct question_list {
    const char *version; /* or with `offers_versions`, a character for each */
    bool offers_versions;
    struct folio_question *items;
    size_t *pages; /* per question: the one that the key gives it, or 0 */
    size_t count;
};

/*
 * One list for each version; or, unless `keeps_apart`, one for all if they can share a paper.
 * `options` is for the choices that the key says nothing of. Returns how many, or 0 on failure.
 */
size_t paging_list(const struct key *key, int options, bool keeps_apart, struct arena *arena,
                   struct question_list **lists, struct error *error);

struct paging {
    struct folio *folios;
    size_t count;
};

/* Each page is like `model`. The last `stamped` are the teacher's own. */
bool paging_make(const struct question_list *list, struct folio model, size_t stamped,
                 struct arena *arena, struct paging *paging, struct error *error);

#endif
