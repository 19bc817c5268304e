// The shapes that a `collide` item tests in one frame, and which of them overlap.
#pragma once
#include "collision/crowd.h"
#include "scenes/collide/figure.h"

/// For what must be done to every pair, near or not.
enum {
    ROSTER_MOST_PAIRS = 1000000
};

typedef struct {
    index_pair pair;
    bool overlap;
} neighbours;

/// Its parts last for the frame.
typedef struct {
    item_context *context;
    source_place place;
    uint32_t count;
    figure *figures; ///< Those that exist, in the order named.
    body *bodies;    ///< Their forms again, side by side for the library.
    size_t near_count;
    neighbours *near; ///< The pairs whose boxes meet.
} roster;

/// The items under a KEY_IDS. An overlay group stands for each of the shapes in it.
tempera_status roster_gather(item_context *context, const key_spec *ids, roster *out);

tempera_status roster_contact(const roster *cast, index_pair pair, tempera_contact *out);

typedef tempera_status roster_visitor(const roster *cast, index_pair pair, void *user);
tempera_status roster_visit_all_pairs(const roster *cast, roster_visitor *visit, void *user);
