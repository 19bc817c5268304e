// The time of each ball's next event. Balls compete in heats that fill a cache line, and the heats
// in a tournament tree whose root is the earliest. Of equal times, the lowest ball's wins.
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum {
    AGENDA_HEAT = 8
};

/// Times are never negative, so their bits sort as they do, and compare faster.
typedef union {
    double time;
    uint64_t bits;
} agenda_time;

typedef struct {
    agenda_time when;
    uint32_t ball;
} agenda_entry;

typedef struct {
    agenda_time *times; ///< By ball.
    agenda_entry *nodes;
    uint32_t height;
} agenda;

/// All times start infinite. False if memory ran out; free it even then.
bool agenda_init(agenda *events, uint32_t ball_count);
void agenda_free(agenda *events);
void agenda_set(agenda *events, uint32_t ball, double time);

static inline agenda_entry agenda_first(const agenda *events)
{
    return events->nodes[1];
}

static inline uint32_t agenda_leaf(const agenda *events, uint32_t ball)
{
    return (1u << events->height) + ball / AGENDA_HEAT;
}

/// The earliest ball of that part of the tree, one of 2 ^ depth, which holds `ball`. It is likely
/// to be due within about as many events.
static inline uint32_t agenda_upcoming(const agenda *events, uint32_t ball, uint32_t depth)
{
    uint32_t climb = events->height > depth ? events->height - depth : 0;
    return events->nodes[agenda_leaf(events, ball) >> climb].ball;
}

/// Starts to load what agenda_set will need and is least likely to be at hand.
void agenda_prefetch(const agenda *events, uint32_t ball);
