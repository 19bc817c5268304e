// Adding a model's faces, lines and dots to a draw list.
#pragma once
#include "renderer/draw/draw_list.h"
#include "renderer/import/models/model.h"

/// Of the model's own colours, `faces.opacity` fades all and `faces.own_colors` allows the faces'.
typedef struct {
    material faces; ///< Its `fill` and `hidden` serve the dots too.
    bool dots_keep_colors, lines_keep_colors;
    double dot_radius; ///< Pixels; below zero for one that suits their number.
    tempera_color line_color;
    double line_width;
} pose_look;

/// The list borrows the pose's meshes.
tempera_status pose_draw(const model_pose *pose, const transform3 *place, const pose_look *look,
                         draw_list *world);

/// Scales bounds to a longest side of `size`, unless that is zero, and may centre them.
transform3 model_fitting(box3 bounds, double size, bool centers);
