#include "collision/simulation/agenda.h"

#include <math.h>
#include <stdlib.h>

bool agenda_init(agenda *events, uint32_t ball_count)
{
    size_t heats = ball_count / AGENDA_HEAT + 1, heat_size = AGENDA_HEAT * sizeof(agenda_time);
    events->height = 0;
    while (1u << events->height < heats)
        events->height++;
    size_t node_count = (size_t)2 << events->height;
    events->times = aligned_alloc(heat_size, heats * heat_size);
    events->nodes = malloc(node_count * sizeof *events->nodes);
    if (!events->times || !events->nodes)
        return false;
    for (size_t i = 0; i < heats * AGENDA_HEAT; i++)
        events->times[i].time = HUGE_VAL;
    for (size_t i = 0; i < node_count; i++)
        events->nodes[i] = (agenda_entry){.when.time = HUGE_VAL};
    return true;
}

void agenda_free(agenda *events)
{
    free(events->times);
    free(events->nodes);
}

/// By masks, since no branch could be predicted.
static agenda_entry earlier(agenda_entry winner, agenda_entry rival, bool rival_is_lower)
{
    uint64_t yields = -(uint64_t)(rival.when.bits < winner.when.bits + rival_is_lower);
    winner.when.bits ^= (winner.when.bits ^ rival.when.bits) & yields;
    winner.ball ^= (winner.ball ^ rival.ball) & (uint32_t)yields;
    return winner;
}

void agenda_set(agenda *events, uint32_t ball, double time)
{
    events->times[ball].time = time;
    uint32_t first = ball - ball % AGENDA_HEAT;
    agenda_entry winner = {events->times[first], first};
    for (uint32_t i = 1; i < AGENDA_HEAT; i++)
        winner = earlier(winner, (agenda_entry){events->times[first + i], first + i}, false);
    agenda_entry *nodes = events->nodes;
    for (uint32_t node = agenda_leaf(events, ball);; node /= 2) {
        bool is_same = nodes[node].ball == winner.ball && nodes[node].when.bits == winner.when.bits;
        nodes[node] = winner;
        if (is_same || node == 1)
            return;
        winner = earlier(winner, nodes[node ^ 1], node & 1);
    }
}

void agenda_prefetch(const agenda *events, uint32_t ball)
{
    __builtin_prefetch(&events->times[ball]);
    for (int level = 0; level < 4; level++)
        __builtin_prefetch(&events->nodes[agenda_leaf(events, ball) >> level]);
}
