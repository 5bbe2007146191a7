/* The description of a plugin that a worker sends. Whatever is taken can be looked up safely. */
#include "fuzz.h"

#include "lib/text.h"
#include "workers/solver.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct config_queue queue = config_queue_for("queue", "/plugin.so");
    struct solver *solver = solver_new(&queue);
    struct error error = {0};
    bool taken = solver_describe(solver, (const char *)data, size, &error);
    REQUIRE(taken == (solver->description != NULL) && taken == (error.message[0] == '\0'));
    REQUIRE(taken || !(solver->probes || solver->prepares || solver->splits));

    size_t i = 0;
    const json_t *option = NULL;
    json_array_foreach (json_object_get(solver->description, "options"), i, option) {
        const char *name = json_member_text(option, "name");
        const json_t *found = solver_find_option(solver, name);
        REQUIRE(found != NULL && text_equal(json_member_text(found, "name"), name));
    }
    solver_release(solver);
    return 0;
}
