#include "collision/simulation/agenda.h"

#include <math.h>
#include <stdlib.h>

bool agenda_init(agenda *events, uint32_t ball_count)
{
    events->first_leaf = 1;
    while (events->first_leaf < ball_count)
        events->first_leaf *= 2;
    size_t count = 2 * (size_t)events->first_leaf;
    events->nodes = malloc(count * sizeof *events->nodes);
    for (size_t i = 0; events->nodes && i < count; i++)
        events->nodes[i] = (agenda_entry){.time = HUGE_VAL};
    return events->nodes != NULL;
}

void agenda_free(agenda *events)
{
    free(events->nodes);
}

void agenda_set(agenda *events, uint32_t ball, double time)
{
    agenda_entry *nodes = events->nodes;
    uint32_t node = events->first_leaf + ball;
    nodes[node] = (agenda_entry){time, ball};
    for (; node > 1; node /= 2) {
        const agenda_entry *pair = &nodes[node & ~1u];
        agenda_entry winner = pair[pair[1].time < pair[0].time];
        agenda_entry *parent = &nodes[node / 2];
        if (parent->ball == winner.ball && parent->time == winner.time)
            break;
        *parent = winner;
    }
}
