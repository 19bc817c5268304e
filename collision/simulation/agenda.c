#include "collision/simulation/agenda.h"

#include <math.h>
#include <stdlib.h>

bool agenda_init(agenda *events, uint32_t ball_count)
{
    size_t heats = ball_count / AGENDA_HEAT + 1, heat_size = AGENDA_HEAT * sizeof(double);
    events->height = 0;
    while (1u << events->height < heats)
        events->height++;
    size_t node_count = (size_t)2 << events->height;
    events->times = aligned_alloc(heat_size, heats * heat_size);
    events->nodes = malloc(node_count * sizeof *events->nodes);
    if (!events->times || !events->nodes)
        return false;
    for (size_t i = 0; i < heats * AGENDA_HEAT; i++)
        events->times[i] = HUGE_VAL;
    for (size_t i = 0; i < node_count; i++)
        events->nodes[i] = (agenda_entry){.time = HUGE_VAL};
    return true;
}

void agenda_free(agenda *events)
{
    free(events->times);
    free(events->nodes);
}

static agenda_entry winner_of_heat(const double *times, uint32_t first)
{
    agenda_entry winner = {times[first], first};
    for (uint32_t ball = first + 1; ball < first + AGENDA_HEAT; ball++) {
        winner.ball = times[ball] < winner.time ? ball : winner.ball;
        winner.time = times[ball] < winner.time ? times[ball] : winner.time;
    }
    return winner;
}

void agenda_set(agenda *events, uint32_t ball, double time)
{
    agenda_entry *nodes = events->nodes;
    events->times[ball] = time;
    agenda_entry winner = winner_of_heat(events->times, ball - ball % AGENDA_HEAT);
    for (uint32_t node = agenda_leaf(events, ball);; node /= 2) {
        bool is_same = nodes[node].ball == winner.ball && nodes[node].time == winner.time;
        nodes[node] = winner;
        if (is_same || node == 1)
            return;
        const agenda_entry *pair = &nodes[node & ~1u];
        winner = pair[pair[1].time < pair[0].time];
    }
}
