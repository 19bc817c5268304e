// The keys that place items by other items, and bring them on and off.
#pragma once
#include "base/vector.h"
#include "scenes/model/key.h"

// Every overlay item takes these.
extern const key_spec place_above_key, place_below_key, place_left_of_key, place_right_of_key,
    place_inside_key, place_around_key, place_gap_key, place_edge_key, overlay_matrix_key,
    overlay_trim_key;
extern const key_spec *const overlay_common_keys[];

extern const key_spec world_matrix_key;

// A group's `layout`, and the pan and zoom of a group, view or scene.
extern const key_spec layout_key, layout_direction_key, layout_gap_key, layout_align_key,
    layout_columns_key, pan_focus_key, pan_zoom_key;

enum {
    LAYOUT_ROW,
    LAYOUT_COLUMN,
    LAYOUT_GRID,
};

extern const key_spec item_enter_key, item_exit_key, item_end_key, stagger_key;
extern const key_spec transition_effect_key, transition_time_key, transition_ease_key,
    transition_side_key, transition_distance_key;

/// The nine places on a box, as `edge` and `side` name them. Ends with NULL.
extern const char *const anchor_names[];

enum {
    ANCHOR_CENTER,
    ANCHOR_LEFT,
    ANCHOR_RIGHT,
    ANCHOR_TOP,
    ANCHOR_BOTTOM,
    ANCHOR_COUNT = 9,
    ALIGN_BASELINE = ANCHOR_COUNT, ///< A layout's `align` has this word after the anchors.
};

/// From a box's centre toward that place: each part is -1, 0 or 1. KEY_NO_CHOICE is the centre.
vec2 anchor_direction(int anchor);

static inline vec2 box2_anchor(box2 box, vec2 direction)
{
    return (vec2){maths_mix(box.low.x, box.high.x, (direction.x + 1) / 2),
                  maths_mix(box.low.y, box.high.y, (direction.y + 1) / 2)};
}
