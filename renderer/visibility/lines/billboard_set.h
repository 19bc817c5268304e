// One picture's billboards, as projected. They are kept aside until the faces are painted.
#pragma once
#include "renderer/display/display_list.h"
#include "renderer/visibility/lines/occlusion.h"

/// Pixels that a billboard's point may lie behind a surface or a line and still be on it.
#define BILLBOARD_DEPTH_BIAS 1.5

typedef struct {
    vec3 at;        ///< A screen vertex.
    uint32_t owner; ///< The face that it is hidden with, or NO_FACE.
    bool hides;     ///< See `billboard`.
    const display_list *shapes;
    uint32_t first_shape, end_shape;
    vec2 offset;        ///< Takes the shapes to their place in the picture.
    tempera_color tint; ///< What lies before it, blended; opaque if it is hidden or painted.

    // Set as it is added.
    bool is_disc;
    double radius; ///< Of that with its border, in the picture's pixels.
} screen_billboard;

/// A zeroed set is empty.
typedef struct {
    ARRAY(screen_billboard) all;
    display_list own_shapes; ///< For those that no draw list holds: the numbers of faces.

    // Set by billboard_set_order.
    ARRAY(screen_billboard) sorted; ///< Those that hide, farthest first; then the others, as added.
    ARRAY(uint32_t) dots; ///< The discs among them that show. Lines may pass before those.
    key_sorter sorter;
} billboard_set;

void billboard_set_begin(billboard_set *set);
void billboard_set_free(billboard_set *set);

tempera_status billboard_set_add(billboard_set *set, const screen_billboard *added);

/// Adds one made of `own_shapes` from `first_shape` on, which are in their place in the picture.
tempera_status billboard_set_add_own(billboard_set *set, vec3 at, uint32_t owner, bool hides,
                                     size_t first_shape);

/// Finds which are hidden, and sorts them. False if memory ran out.
bool billboard_set_order(billboard_set *set, occlusion_query *query);

/// Paints one of `sorted` ahead of its turn.
tempera_status billboard_set_paint_one(billboard_set *set, uint32_t index, display_list *list);

/// Paints the rest.
tempera_status billboard_set_paint(billboard_set *set, display_list *list);
