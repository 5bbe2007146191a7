/* Tells the grader of the files that wait in the inbox, for the reports to show. */
#include "base/clock.h"
#include "base/path.h"
#include "exams/state.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOOK_PERIOD = 1000, /* milliseconds */
    DELAYS_SHOWN = 1000
};

struct listing {
    const struct hot_folder *hot;
    struct buffer orders;
    size_t count;
    uint64_t digest; /* the same in any order */
};

static void add(const struct intake_item *item, void *context)
{
    struct listing *listing = context;
    const struct lane *lane = &listing->hot->lanes[item->lane];
    if (!item->is_delayed || lane->state == NULL || listing->count == DELAYS_SHOWN ||
        config_find_queue(listing->hot->config, item->folder, strcspn(item->folder, "/")) !=
            lane->queue) {
        return;
    }
    size_t start = listing->orders.length;
    char *folder = text_format("%s%s", lane->name, strchrnul(item->folder, '/'));
    orders_add_entry(
        &listing->orders, ORDER_WAITING,
        (struct record_entry){folder, .label = {.name = item->name, .reason = item->reason}});
    listing->digest += text_hash(listing->orders.data + start, listing->orders.length - start);
    listing->count++;
    free(folder);
}

int64_t delays_advance(struct exams *exams, bool is_urgent)
{
    struct delays *delays = &exams->delays;
    if (exams->survey.state != SURVEY_DONE ||
        (delays->orders.length == 0 && !intake_has_parked(exams->hot->intake))) {
        return INT64_MAX;
    }
    if (is_urgent || clock_now() >= delays->due) {
        struct listing listing = {.hot = exams->hot};
        intake_each(exams->hot->intake, add, &listing);
        if (listing.digest != delays->digest) {
            regrade_want(&exams->regrade, NULL);
        }
        buffer_free(&delays->orders);
        *delays = (struct delays){listing.orders, listing.digest, clock_now() + LOOK_PERIOD};
    }
    return delays->due;
}
