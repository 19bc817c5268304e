// A render job: from any source of frames to the outputs that a definition names.
#pragma once
#include "jobs/pool/frames.h"

/// Copies a caller's definition, which may be NULL, and checks what does not depend on the scene.
tempera_status render_read_def(const tempera_render_def *given, tempera_render_def *out,
                               tempera_report *report);

tempera_status render_check_fps(double fps, tempera_report *report);

/// For callers that bring their own workers. `def` has been through render_read_def.
tempera_status render_in_pool(const frame_source *source, const tempera_render_def *def,
                              worker_pool *pool, tempera_report *report);

/// As tempera_render.
tempera_status render_source(const frame_source *source, const tempera_render_def *def,
                             tempera_render_stats *stats, tempera_report *report);

// For a batch's contact sheet and its printed sheet.

/// What is written under scene `index`; NULL if it has neither a caption nor an output.
const char *render_batch_caption(const tempera_batch_def *batch, int32_t index);

/// The last frame of the scene that a checked definition takes.
int32_t render_last_frame(const tempera_scene *scene, const tempera_render_def *def);

/// Bad input if `path`, which may be NULL, is one of the scene's own files.
tempera_status render_refuse_input(const tempera_scene *scene, const char *path,
                                   tempera_report *report);
