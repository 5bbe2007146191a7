#include "cli/grader.h"

static int run(const struct arguments *arguments)
{
    char **operands = arguments->operands;
    bool has_root =
        arguments->operand_count > 1 || (*operands != NULL && command_is_root(*operands));
    return grader_run(ORDER_REBUILD, has_root ? operands[0] : NULL, operands[has_root], arguments);
}

const struct command REBUILD_COMMAND = {
    .name = "rebuild",
    .synopsis = "[ROOT] [-c FILE] [FOLDER]",
    .summary = "Make the ledger and the gradebooks again from the records in done",
    .details =
        "FOLDER is as in the inbox, such as omr/midterm; with none, every exam is rebuilt. No\n"
        "scan is read again, and no grade is dropped because its record is missing. The daemon\n"
        "may be running.\n"
        "\n"
        "  -c, --config FILE  read this config\n",
    .flags = FLAG_CONFIG,
    .most_operands = 2,
    .run = run,
};
