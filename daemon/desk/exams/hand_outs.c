#include "desk/exams/hand_outs.h"

#include "base/clock.h"
#include "lib/text.h"

#include <stdlib.h>

/* In milliseconds. */
enum {
    HOLDING_TIME = 150000, /* a page asks again twice a minute; once a minute if it is hidden */
    MARK_TIME = 30000      /* far longer than a request keeps its snapshot */
};

static void release(struct hand_out *item)
{
    free(item->question);
    free(item->window);
    free(item->marker);
    free(item->given);
    free(item->comment);
}

static const struct hand_out *find(const struct hand_outs *all, uint64_t answer,
                                   const char *question, bool is_mark)
{
    for (size_t i = all->count; i-- > 0;) {
        const struct hand_out *item = &all->items[i];
        if (item->answer == answer && (item->window == NULL) == is_mark &&
            text_equal(item->question, question)) {
            return item;
        }
    }
    return NULL;
}

const struct hand_out *hand_outs_holder(const struct hand_outs *all, uint64_t answer,
                                        const char *question)
{
    const struct hand_out *item = find(all, answer, question, false);
    return item != NULL && item->until > clock_now() ? item : NULL;
}

const struct hand_out *hand_outs_mark(const struct hand_outs *all, uint64_t answer,
                                      const char *question, int64_t serial)
{
    const struct hand_out *item = find(all, answer, question, true);
    return item != NULL && item->serial > serial ? item : NULL;
}

void hand_outs_take_back(struct hand_outs *all, const char *window)
{
    int64_t now = clock_now();
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        struct hand_out *item = &all->items[i];
        if (item->until <= now || (item->window != NULL && text_equal(item->window, window))) {
            release(item);
        } else {
            all->items[kept++] = *item;
        }
    }
    all->count = kept;
}

static void add(struct hand_outs *all, struct hand_out item)
{
    all->items = memory_resize(all->items, all->count + 1, sizeof item);
    all->items[all->count++] = item;
}

void hand_outs_give(struct hand_outs *all, const char *window, const char *marker, uint64_t answer,
                    const char *question)
{
    hand_outs_take_back(all, window);
    add(all, (struct hand_out){answer, text_copy(question), clock_now() + HOLDING_TIME,
                               text_copy(window), .marker = text_copy(marker)});
}

void hand_outs_note_mark(struct hand_outs *all, uint64_t answer, const struct decision *mark,
                         int64_t serial)
{
    add(all, (struct hand_out){answer, text_copy(mark->question), clock_now() + MARK_TIME, NULL,
                               text_copy(mark->marker), serial, text_copy(mark->value),
                               text_copy(mark->comment)});
}

void hand_outs_free(struct hand_outs *all)
{
    for (size_t i = 0; i < all->count; i++) {
        release(&all->items[i]);
    }
    free(all->items);
    free(all);
}
