/*
 * One simulated scan: a form, a student's response, the hand that marks it, and the scanner or
 * camera. Make one at random or plainly, change any member, and render it. All of it lives in the
 * arena.
 */
#ifndef SIMULATOR_SCENE_H
#define SIMULATOR_SCENE_H

#include "print/design.h"
#include "simulator/camera.h"
#include "simulator/exposure.h"
#include "simulator/feed.h"
#include "simulator/hand.h"
#include "simulator/style.h"

#include <graderd/plugin.h>

#include "print/folio.h"
#include <cairo.h>

/* The project's own sheet, or a foreign one. */
struct form {
    bool is_own;
    struct design design;
    struct style style;
    const struct folio *folio;   /* a page of a paper, in place of those two; or NULL */
    const struct layout *layout; /* in millimetres */
};

enum face {
    FACE_FILLED,
    FACE_BLANK, /* the form as it was printed */
    FACE_BACK,  /* nothing but what shows through */
    FACE_COVER
};

struct scene {
    struct form form;
    enum face face;
    struct response response;
    struct hand hand;
    bool is_mirrored;
    bool has_spoilt_code; /* on the project's own sheet */
    float show_through;   /* how much of the other side's darkness is seen, from 0 to 1 */
    struct feed feed;
    struct exposure exposure;
    int quality;   /* of the JPEG; or 0 for PNG */
    bool is_photo; /* if so, the camera takes the place of the feed, exposure and quality */
    struct camera camera;
};

/* `design` has passed design_check. */
struct form form_own(struct design design, struct arena *arena);

/* It borrows the folio. */
struct form form_folio(const struct folio *folio, struct arena *arena);

struct form form_foreign(struct style style, struct arena *arena);

/* A perfect 150 dpi scan of a sheet with no marks yet, which a careful pen will fill. */
struct scene scene_plain(struct form form, struct arena *arena);

/* Any response, hand and scanner. */
struct scene scene_on(struct form form, struct dice *dice, struct arena *arena);

/* One seed in three gives the project's own sheet: those that divide by 3. */
struct scene scene_random(uint64_t seed, struct arena *arena);

/* Like scene_random, but it may be oddly drawn, numbered, marked or mirrored. */
struct scene scene_random_odd(uint64_t seed, struct arena *arena);

/* Any response, hand and camera. */
struct scene scene_photo_on(struct form form, struct dice *dice, struct arena *arena);

/* Like scene_random, but a photo. With `is_own`, every seed gives the project's own sheet. */
struct scene scene_random_photo(uint64_t seed, bool is_own, struct arena *arena);

/* The scene's blank form, as a teacher would scan it: upright, with care, and on another day. */
struct scene scene_of_blank(const struct scene *scene, struct arena *arena);

/* The pixel at which a place on the paper ends up. */
struct point scene_place(const struct scene *scene, struct point on_paper);

/* Two scans of one size side by side, as one PNG file. */
struct graderd_bytes scene_encode_pair(const struct scene *left, const struct scene *right,
                                       struct arena *arena);

/* Only for a scan: a photo is never all in memory. */
struct image scene_render(const struct scene *scene, struct arena *arena);

/* The rendered scene as a file. */
struct graderd_bytes scene_encode(const struct scene *scene, struct arena *arena);

/* "jpg" or "png". */
const char *scene_extension(const struct scene *scene);

/* Adds the scan to a PDF as a scanner does: the page is one JPEG. */
void scene_add_pdf_page(const struct scene *scene, cairo_t *pdf, int quality, struct arena *arena);

#endif
