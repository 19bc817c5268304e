// Walks the faces from the farthest, and sinks each part of a translucent face to the earliest
// path of its colour that is still above everything under that part. The two sides of a cut have
// the same things under them, so they end in the same path. An id in the grid is an index into
// the plan's pieces.
#include "base/compare.h"
#include "renderer/vector/face_plan.h"

#include "base/color.h"
#include "base/random.h"
#include "base/status.h"

enum {
    MAX_PARTS = 256,   ///< Of one face.
    DEEPEST_SINK = 64, ///< Layers of its own colour that a part may pass.
    COLOR_SLOTS = 4096,
    // Faces are no longer cut once there are this many pieces, so the file stays in proportion.
    PIECES_PER_FACE = 8,
    SPARE_PIECES = 16384,
};

typedef struct {
    face_plan *plan;
    cancel_poll cancel;
    size_t max_pieces;
    ARRAY(face_piece) under; ///< What may lie under the face in hand, lowest first.
    polygon_list free_parts;
    /// The newest layer of a colour, by hash. Where two collide, one merely starts a new path.
    uint32_t newest_layer[COLOR_SLOTS];
} layer_walk;

static uint32_t *newest_layer_of(layer_walk *walk, tempera_color color)
{
    return &walk->newest_layer[random_below(&(random_stream){color}, COLOR_SLOTS)];
}

static int compare_pieces(const void *first, const void *second)
{
    const face_piece *a = first, *b = second;
    if (a->layer != b->layer)
        return COMPARE(a->layer, b->layer);
    return COMPARE(a->shape.first, b->shape.first);
}

static void add_piece(face_plan *plan, polygon_range shape, uint32_t layer)
{
    if (!ARRAY_PUSH(&plan->pieces, (face_piece){shape, layer}))
        plan->pool.failed = true;
}

/// The earliest layer, of `top` and those before it in its colour, that is not below `floor`.
static uint32_t sink(const face_plan *plan, uint32_t top, uint32_t floor)
{
    for (int steps = 0; steps < DEEPEST_SINK; steps++) {
        uint32_t earlier = plan->layers.items[top].earlier;
        if (earlier == NO_LAYER || earlier < floor)
            break;
        top = earlier;
    }
    return top;
}

/// Lists what is near the shape from layer `floor` up, lowest first. False if that is not known.
static bool gather_under(layer_walk *walk, polygon_range shape, uint32_t floor)
{
    face_plan *plan = walk->plan;
    walk->under.count = 0;
    if (!box_grid_find(&plan->grid, polygon_bounds(&plan->pool, shape)))
        return false;
    for (size_t i = 0; i < plan->grid.found.count; i++) {
        face_piece piece = plan->pieces.items[plan->grid.found.items[i]];
        if (piece.layer >= floor && !ARRAY_PUSH(&walk->under, piece))
            plan->pool.failed = true;
    }
    ARRAY_SORT(&walk->under, compare_pieces);
    return true;
}

/// Gives `layer` to what the pending parts share with `under`. Returns whether they share any.
static bool settle_over(layer_walk *walk, polygon_range under, uint32_t layer)
{
    face_plan *plan = walk->plan;
    size_t pieces_before = plan->pieces.count;
    walk->free_parts.count = 0;
    for (size_t i = 0; i < plan->pending.count; i++) {
        polygon_range shared =
            polygon_take_overlap(&plan->pool, plan->pending.items[i], under, &walk->free_parts);
        if (shared.count)
            add_piece(plan, shared, layer);
    }
    polygon_list settled = plan->pending;
    plan->pending = walk->free_parts;
    walk->free_parts = settled;
    return plan->pieces.count > pieces_before;
}

/// Adds the pieces of a face whose highest possible layer is `top`.
static void sink_face(layer_walk *walk, const planned_face *face, uint32_t top)
{
    face_plan *plan = walk->plan;
    size_t first = plan->pieces.count;
    uint32_t rest = sink(plan, top, 0);
    if (rest == top || !gather_under(walk, face->shape, rest)) {
        add_piece(plan, face->shape, top);
        return;
    }
    plan->pending.count = 0;
    plan->pool.failed |= !ARRAY_PUSH(&plan->pending, face->shape);
    size_t max_parts = face->is_cut && first < walk->max_pieces ? MAX_PARTS : 0;
    for (size_t i = walk->under.count; i-- > 0 && plan->pending.count;) {
        uint32_t layer = sink(plan, top, walk->under.items[i].layer + 1);
        if (settle_over(walk, walk->under.items[i].shape, layer) &&
            plan->pieces.count - first + plan->pending.count > max_parts) {
            rest = layer;
            break;
        }
    }
    for (size_t i = 0; i < plan->pending.count; i++)
        add_piece(plan, plan->pending.items[i], rest);
    // Pieces come in falling order of layer. If all agree, there was no need to cut.
    if (plan->pieces.count > first + 1 &&
        plan->pieces.items[first].layer == plan->pieces.items[plan->pieces.count - 1].layer) {
        plan->pieces.items[first].shape = face->shape;
        plan->pieces.count = first + 1;
    }
}

static bool place_translucent(layer_walk *walk, const planned_face *face)
{
    face_plan *plan = walk->plan;
    uint32_t *newest = newest_layer_of(walk, face->color), top = (uint32_t)plan->layers.count;
    bool has_earlier = *newest < top && plan->layers.items[*newest].color == face->color &&
                       !plan->layers.items[*newest].picture;
    if (!ARRAY_PUSH(&plan->layers,
                    (face_layer){face->color, false, has_earlier ? *newest : NO_LAYER, 0}))
        return false;
    size_t first = plan->pieces.count;
    sink_face(walk, face, top);
    if (plan->pieces.count > first && plan->pieces.items[first].layer == top)
        *newest = top;
    else
        plan->layers.count--;
    return true;
}

/// For an opaque face, or one that shows a picture.
static bool place_whole(face_plan *plan, const planned_face *face, bool joins_last)
{
    if (!joins_last &&
        !ARRAY_PUSH(&plan->layers, (face_layer){face->color, false, NO_LAYER, face->picture}))
        return false;
    uint32_t layer = (uint32_t)plan->layers.count - 1;
    plan->layers.items[layer].stroked |= face->stroked;
    add_piece(plan, face->shape, layer);
    for (uint32_t i = 0; i < face->patch_count; i++)
        add_piece(plan, plan->patches.items[face->first_patch + i], layer);
    return true;
}

static bool place_faces(layer_walk *walk)
{
    face_plan *plan = walk->plan;
    size_t translucent = 0;
    for (size_t i = 0; i < plan->faces.count; i++)
        translucent += color_alpha(plan->faces.items[i].color) < 255;
    for (size_t i = plan->faces.count; i-- > 0;) {
        if (i % FACES_BETWEEN_POLLS == 0 && cancel_check(walk->cancel) != TEMPERA_OK)
            return false;
        const planned_face *face = &plan->faces.items[i];
        bool opaque = color_alpha(face->color) == 255;
        bool joins_last = i + 1 < plan->faces.count && face[1].batch == face->batch;
        if (opaque || face->picture ? !place_whole(plan, face, joins_last)
                                    : !place_translucent(walk, face))
            return false;
        translucent -= !opaque;
        while (translucent && plan->grid.boxes.count < plan->pieces.count) {
            polygon_range shape = plan->pieces.items[plan->grid.boxes.count].shape;
            if (!box_grid_add(&plan->grid, polygon_bounds(&plan->pool, shape)))
                return false;
        }
    }
    return true;
}

tempera_status face_plan_layers(face_plan *plan, cancel_poll cancel)
{
    plan->layers.count = plan->pieces.count = 0;
    box_grid_clear(&plan->grid);
    layer_walk walk = {.plan = plan,
                       .cancel = cancel,
                       .max_pieces = PIECES_PER_FACE * plan->faces.count + SPARE_PIECES};
    bool allocated = place_faces(&walk);
    ARRAY_FREE(&walk.under);
    ARRAY_FREE(&walk.free_parts);
    TRY(cancel_check(cancel));
    TRY(status_of_memory(allocated && !plan->pool.failed));
    ARRAY_SORT(&plan->pieces, compare_pieces);
    return TEMPERA_OK;
}
