#include "cli/grader.h"

static int run(const struct arguments *arguments)
{
    if (arguments->student != NULL && arguments->student[0] == '\0') {
        struct error error;
        error_set(&error, "--student is empty");
        return command_fail(&error, EXIT_USAGE);
    }
    return grader_run(ORDER_FORGET, arguments->operand_count > 1 ? arguments->operands[0] : NULL,
                      arguments->operands[arguments->operand_count - 1], arguments);
}

const struct command FORGET_COMMAND = {
    .name = "forget",
    .synopsis = "[ROOT] [-c FILE] FOLDER [--student NUMBER] [--yes]",
    .summary = "Erase an exam, or one student",
    .details =
        "FOLDER is as in the inbox, such as omr/midterm, and includes the folders below it. This\n"
        "lists what the outbox, done, failed and the ledger have of it, and names any scan or\n"
        "roster that has to stay because others are in it. The daemon may be running.\n"
        "\n"
        "  -c, --config FILE     read this config\n"
        "      --student NUMBER  only this student, as the gradebook has them\n"
        "      --yes             erase what is listed, for good\n",
    .flags = FLAG_CONFIG | FLAG_STUDENT | FLAG_YES,
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};
