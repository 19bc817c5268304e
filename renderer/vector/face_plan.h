// Preparing a run of faces for a viewer that antialiases each path by itself, and so lets the
// background through wherever two paths meet.
//
// Hidden faces are culled. An opaque face is carried a little way under the later neighbours that
// it touches, which hides their seam and changes no outline. The pieces of a translucent face are
// gathered into one path, except just where something lies between them.
#pragma once
#include "renderer/vector/face_pictures.h"

typedef struct {
    polygon_range shape;
    tempera_color color;
    uint32_t first_patch, patch_count; ///< What it paints under its neighbours.
    uint32_t batch;  ///< The same for consecutive opaque faces that one path can hold.
    uint8_t picture; ///< The stratum whose picture it shows, or zero for its colour.
    bool is_cut;     ///< It is a piece of a larger face.
    bool is_small;   ///< Too small for patches.
    bool stroked;    ///< It is small and has seams, which a thin stroke hides.
} planned_face;

/// One path of the file.
typedef struct {
    tempera_color color;
    bool stroked;
    /// The last layer before it with the same translucent colour, or NO_LAYER.
    uint32_t earlier;
    uint8_t picture; ///< As for a face.
} face_layer;

enum {
    FACES_BETWEEN_POLLS = 256
};

#define NO_LAYER UINT32_MAX

typedef struct {
    polygon_range shape;
    uint32_t layer;
} face_piece;

/// A zeroed plan is empty.
typedef struct {
    polygon_pool pool;
    box_grid grid;
    polygon_list pending; ///< Parts of a face that are still to be decided.

    ARRAY(planned_face) faces; ///< Those that show, nearest first.
    polygon_list patches;

    ARRAY(face_layer) layers;
    ARRAY(face_piece) pieces; ///< In order of layer.
} face_plan;

/// Starts the plan afresh, and fills `faces` and `patches` from faces that have been sorted.
tempera_status face_plan_patches(face_plan *plan, const face_pictures *faces);

/// Then fills `layers` and `pieces`.
tempera_status face_plan_layers(face_plan *plan, cancel_poll cancel);

void face_plan_free(face_plan *plan);
