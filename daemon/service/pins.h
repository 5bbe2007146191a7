/* What a queue's config names for grading, read once, when the config is loaded. */
#ifndef SERVICE_PINS_H
#define SERVICE_PINS_H

#include "service/setup.h"

/* Fills in the lane's side of grading, and checks it. An error starts with the config's line. */
bool pins_load(struct lane *lane, const struct config_queue *queue, struct error *error);

/* For any lane, loaded or not. */
void pins_free(struct lane *lane);

#endif
