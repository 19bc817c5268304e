// The time of each ball's next event, in a tournament tree whose root is the earliest. Of equal
// times, the lowest ball's wins.
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double time;
    uint32_t ball;
} agenda_entry;

typedef struct {
    agenda_entry *nodes;
    uint32_t first_leaf;
} agenda;

/// All times start infinite. False if memory ran out.
bool agenda_init(agenda *events, uint32_t ball_count);
void agenda_free(agenda *events);
void agenda_set(agenda *events, uint32_t ball, double time);

static inline agenda_entry agenda_first(const agenda *events)
{
    return events->nodes[1];
}
