#include "collision/balls/event_queue.h"

#include <math.h>
#include <stdlib.h>

bool event_queue_init(event_queue *events, uint32_t ball_count)
{
    size_t blocks = ball_count / EVENT_QUEUE_BLOCK + 1,
           block_size = EVENT_QUEUE_BLOCK * sizeof(event_queue_time);
    events->height = 0;
    while (1u << events->height < blocks)
        events->height++;
    size_t node_count = (size_t)2 << events->height;
    events->times = aligned_alloc(block_size, blocks * block_size);
    events->nodes = malloc(node_count * sizeof *events->nodes);
    if (!events->times || !events->nodes)
        return false;
    for (size_t i = 0; i < blocks * EVENT_QUEUE_BLOCK; i++)
        events->times[i].time = HUGE_VAL;
    for (size_t i = 0; i < node_count; i++)
        events->nodes[i] = (event_queue_entry){.when.time = HUGE_VAL};
    return true;
}

void event_queue_free(event_queue *events)
{
    free(events->times);
    free(events->nodes);
}

/// The earlier of two entries. It selects by bit masks, since a branch here cannot be predicted.
static event_queue_entry earlier(event_queue_entry winner, event_queue_entry rival,
                                 bool rival_is_lower)
{
    uint64_t yields = -(uint64_t)(rival.when.bits < winner.when.bits + rival_is_lower);
    winner.when.bits ^= (winner.when.bits ^ rival.when.bits) & yields;
    winner.ball ^= (winner.ball ^ rival.ball) & (uint32_t)yields;
    return winner;
}

void event_queue_set(event_queue *events, uint32_t ball, double time)
{
    events->times[ball].time = time;
    uint32_t first = ball - ball % EVENT_QUEUE_BLOCK;
    event_queue_entry winner = {events->times[first], first};
    for (uint32_t i = 1; i < EVENT_QUEUE_BLOCK; i++)
        winner = earlier(winner, (event_queue_entry){events->times[first + i], first + i}, false);
    event_queue_entry *nodes = events->nodes;
    for (uint32_t node = event_queue_leaf(events, ball);; node /= 2) {
        bool is_same = nodes[node].ball == winner.ball && nodes[node].when.bits == winner.when.bits;
        nodes[node] = winner;
        if (is_same || node == 1)
            return;
        winner = earlier(winner, nodes[node ^ 1], node & 1);
    }
}

void event_queue_prefetch(const event_queue *events, uint32_t ball)
{
    __builtin_prefetch(&events->times[ball]);
    for (int level = 0; level < 4; level++)
        __builtin_prefetch(&events->nodes[event_queue_leaf(events, ball) >> level]);
}
