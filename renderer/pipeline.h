// From a draw list to a display list. A zeroed pipeline is ready; it is one thread's working
// memory, which it keeps from frame to frame.
#pragma once
#include "renderer/visibility/depth/depth_path.h"
#include "renderer/visibility/visibility.h"
#include "renderer/world_picture.h"

typedef struct {
    visibility visibility;
    depth_path depth;
    world_picture picture;
} pipeline;

/// Appends the picture of `world` to `out`. TEMPERA_BAD_INPUT means that it passed a limit.
tempera_status pipeline_paint(pipeline *stages, draw_list *world, display_list *out);

// Its two halves.
tempera_status pipeline_paint_faces(pipeline *stages, draw_list *world, display_list *out);
tempera_status pipeline_paint_lines(pipeline *stages, const draw_list *world, display_list *out);

/// In place of the first half, if the last picture had the same view and instances, and had lines
/// if this one has. It paints nothing.
tempera_status pipeline_keep_faces(pipeline *stages, draw_list *world);

/// The limit that the last picture passed and what to do about it, for a message; NULL if none.
const char *pipeline_refusal(const pipeline *stages);

void pipeline_free(pipeline *stages);
