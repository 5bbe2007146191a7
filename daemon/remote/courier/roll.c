/* The machines that there are. What they say of themselves is checked here, and nowhere after. */
#include "base/clock.h"
#include "remote/courier/courier.h"

#include <string.h>

enum {
    MACHINE_LIMIT = 1000,
    SLOT_LIMIT = 1024,
    SIZE_LIMIT = 16 << 10 /* bytes of what one says */
};

void roll_hear(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
               void *context)
{
    (void)connection;
    (void)subscription;
    struct courier *courier = context;
    struct bytes bytes = broker_bytes(message);
    json_t *said =
        bytes.length <= SIZE_LIMIT ? json_loadb(bytes.data, bytes.length, 0, NULL) : NULL;
    const char *id = NULL;
    const char *name = NULL;
    json_int_t slots = 0;
    json_int_t busy = 0;
    json_int_t done = 0;
    json_t *kinds = NULL;
    bool is_sound =
        json_unpack(said, "{s:s, s:s, s:I, s:I, s:I, s:o}", "id", &id, "name", &name, "slots",
                    &slots, "busy", &busy, "done", &done, "kinds", &kinds) == 0 &&
        slots >= 0 && slots <= SLOT_LIMIT && json_is_array(kinds);
    for (size_t i = 0; is_sound && i < json_array_size(kinds); i++) {
        is_sound = json_is_string(json_array_get(kinds, i));
    }
    pthread_mutex_lock(&courier->lock);
    bool is_known = is_sound && json_object_get(courier->machines, id) != NULL;
    if (is_known && slots == 0) {
        json_object_del(courier->machines, id);
    } else if (is_sound && slots > 0 &&
               (is_known || json_object_size(courier->machines) < MACHINE_LIMIT)) {
        json_object_set_new(courier->machines, id,
                            json_pack("{s:s, s:I, s:I, s:I, s:O, s:I}", "name", name, "slots",
                                      slots, "busy", busy, "done", done, "kinds", kinds, "heard",
                                      (json_int_t)clock_now()));
    }
    courier->has_news |= is_sound && is_known == (slots == 0);
    json_decref(said);
    pthread_mutex_unlock(&courier->lock);
    natsMsg_Destroy(message);
}

void roll_drop_silent(struct courier *courier, int64_t time)
{
    const char *id = NULL;
    json_t *machine = NULL;
    void *next = NULL;
    json_object_foreach_safe(courier->machines, next, id, machine)
    {
        if (json_integer_value(json_object_get(machine, "heard")) < time) {
            json_object_del(courier->machines, id);
            courier->has_news = true;
        }
    }
}

bool roll_has(const struct courier *courier, const char *kind)
{
    const char *id = NULL;
    json_t *machine = NULL;
    json_object_foreach (courier->machines, id, machine) {
        const json_t *kinds = json_object_get(machine, "kinds");
        for (size_t i = 0; i < json_array_size(kinds); i++) {
            if (strcmp(json_string_value(json_array_get(kinds, i)), kind) == 0) {
                return true;
            }
        }
    }
    return false;
}

json_t *roll_list(const struct courier *courier)
{
    json_t *list = json_array();
    const char *id = NULL;
    json_t *machine = NULL;
    json_object_foreach (courier->machines, id, machine) {
        json_t *copy = json_deep_copy(machine);
        json_object_del(copy, "heard");
        json_array_append_new(list, copy);
    }
    return list;
}
