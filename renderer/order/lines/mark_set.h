// One picture's marks: flat drawings tied to points, kept aside until the faces are painted.
#pragma once
#include "renderer/order/lines/sight.h"
#include "renderer/order/paint_list.h"

typedef struct {
    vec3 at;        ///< A spot; while measuring, a point of the world.
    uint32_t owner; ///< The face that it is hidden with, or NO_FACE.
    uint32_t first_shape;
    bool hides;
} mark;

/// A zeroed set is empty.
typedef struct {
    ARRAY(mark) marks;
    paint_list shapes;
    key_sorter sorter;
} mark_set;

void mark_set_begin(mark_set *set);
void mark_set_free(mark_set *set);

/// Shapes added to `shapes` from now on are this mark's. False if memory ran out.
bool mark_set_add(mark_set *set, vec3 at, uint32_t owner, bool hides);

/// The box of one mark's shapes.
box2 mark_set_bounds(const mark_set *set, size_t index);

/// Those that hide, farthest first; then the others, in the order added.
tempera_status mark_set_paint(mark_set *set, sight *view, paint_list *list);
