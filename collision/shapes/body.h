// Every shape in one form: closed loops of edges, swollen by a radius. A point or circle is one
// edge of no length, and a segment is two, there and back. No edge runs through the inside.
// A capsule or a rounded rect is a segment or a smaller rect with a radius. Other curves are arcs.
#pragma once
#include "collision/shapes/arc.h"

enum {
    BODY_FEW_EDGES = 4,   ///< So many need no allocation, and fill a leaf of the tree of boxes.
    BODY_MAX_LEVELS = 34, ///< Of a balanced tree over 2^32 edges, with room to spare.
};

/// A zeroed body has no edges. One with few edges and no arcs owns no memory, and may be copied.
typedef struct {
    uint32_t count;
    edge few[BODY_FEW_EDGES];
    edge *many;
    box2 *tree; ///< A bounding volume hierarchy: node n bounds a run of edges, and nodes 2n + 1 and
                ///< 2n + 2 its halves.
    box2 core;  ///< Bounds the edges and arcs, without the radius.
    double radius; ///< Only a convex body of few edges has any.
    arc *arcs; ///< If there are any, they are the true outline, and the edges only their chords.
    uint32_t arc_count;
    vec2 velocity;
    vec2 center;
    double spin; ///< Degrees in a unit of time, about the centre.
} body;

typedef ARRAY(edge) edge_list;

/// Appends the edges of a closed loop, leaving out corners that repeat the one before.
void edge_list_add_loop(edge_list *edges, const vec2 *corners, size_t count, effort *work);

/// A body at rest, with a copy of the edges. It is left with none if memory runs out.
body body_of_edges(const edge *edges, size_t count, effort *work);

/// A body of up to BODY_FEW_EDGES corners, in the order that keeps its inside on the inner side.
body body_of_corners(const vec2 *corners, size_t count);
void body_free(body *shape);

static inline const edge *body_edges(const body *shape)
{
    return shape->many ? shape->many : shape->few;
}

static inline box2 body_bounds(const body *shape)
{
    return box2_widen(shape->core, shape->radius);
}

static inline bool body_is_round(const body *shape)
{
    return shape->radius > 0 || shape->arc_count > 0;
}

/// Whether edge `index` is the first of a loop.
bool body_starts_loop(const body *shape, uint32_t index);

/// Lengths that differ by less than this cannot be told apart at coordinates within the box.
double tolerance_within(box2 bounds);

/// A body with no arcs, as its spin has left it after `time`. Free it with body_free_turned.
body body_turned(const body *shape, double time, effort *work);
void body_free_turned(body *turned, const body *shape);

/// The circle that a spinning body fills, or else the body itself. It borrows from `shape`.
body body_spin_disc(const body *shape);

/// Whether the edges wind around the point. The radius does not count.
bool body_encloses(const body *shape, vec2 point, effort *work);

/// The nearest point of the edges. The radius does not count.
edge_foot body_nearest(const body *shape, vec2 point, effort *work);

typedef struct {
    uint32_t node, first, count;
} edge_run;

/// Finds the edges whose boxes meet a window, which may shrink on the way.
typedef struct {
    const body *shape;
    box2 window;
    effort *work;
    uint32_t next, end; ///< What is left of the current leaf.
    uint32_t waiting;
    edge_run runs[BODY_MAX_LEVELS];
} edge_search;

void edge_search_begin(edge_search *search, const body *shape, box2 window, effort *work);

/// NULL when there are no more.
const edge *edge_search_next(edge_search *search);
