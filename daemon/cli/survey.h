/*
 * What `graderd status` reports, as the JSON that --json prints. The folders are read with the
 * caller's own rights, so it works while the daemon is stopped and shows nobody another's files.
 */
#ifndef CLI_SURVEY_H
#define CLI_SURVEY_H

#include "base/json.h"
#include "config/config.h"

/* The caller releases it. Whatever can't be read is named among its "problems". */
json_t *survey_take(const struct config *config);

#endif
