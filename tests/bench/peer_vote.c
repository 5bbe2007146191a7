/* vote as it is solved in a contest: scanf, and a queue of turns for each faction. */
#include "peer.h"

/* A ring. Turns stay below 2^32 for the sizes that are timed. */
struct queue {
    unsigned *turns;
    size_t capacity;
    size_t front;
    size_t back;
};

static void push(struct queue *queue, unsigned turn)
{
    queue->turns[queue->back] = turn;
    queue->back = queue->back + 1 == queue->capacity ? 0 : queue->back + 1;
}

static unsigned pop(struct queue *queue)
{
    unsigned turn = queue->turns[queue->front];
    queue->front = queue->front + 1 == queue->capacity ? 0 : queue->front + 1;
    return turn;
}

int main(void)
{
    unsigned count = (unsigned)read_number();
    char *factions = allocate(count + 1, 1);
    read_word(factions);

    struct queue d = {.turns = allocate(count + 1, sizeof(unsigned)), .capacity = count + 1};
    struct queue r = {.turns = allocate(count + 1, sizeof(unsigned)), .capacity = count + 1};
    for (unsigned i = 0; i < count; i++) {
        push(factions[i] == 'D' ? &d : &r, i);
    }
    for (unsigned next_turn = count; d.front != d.back && r.front != r.back; next_turn++) {
        unsigned d_turn = pop(&d);
        unsigned r_turn = pop(&r);
        push(d_turn < r_turn ? &d : &r, next_turn);
    }
    puts(d.front != d.back ? "D" : "R");

    free(factions);
    free(d.turns);
    free(r.turns);
    return 0;
}
