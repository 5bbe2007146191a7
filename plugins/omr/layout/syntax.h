/* What the layout file's reader and writer must agree on. */
#ifndef OMR_LAYOUT_SYNTAX_H
#define OMR_LAYOUT_SYNTAX_H

#define PROPOSAL_BORNE_OUT "borne out"
#define PROPOSAL_UNSURE "unsure"
#define VERSION_KEY "graderd_layout"

/* By enum anchor. */
static const char *const ANCHOR_NAMES[] = {"none", "picture", "page", "markers"};

enum {
    LAYOUT_FILE_VERSION = 1,
    /* Options of a question that one string may spell out. More are likelier a slip than a form. */
    FEWEST_SPELLED_OPTIONS = 2,
    MOST_SPELLED_OPTIONS = 10,
    HIGHEST_QUESTION_NUMBER = 999999
};

#endif
