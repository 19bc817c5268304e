// When items exist, and how long the scene lasts.
#pragma once
#include "scenes/load/loader.h"

/// A span within `outer`, which is NULL for the scene's own. `start` is seconds into the scene.
/// NULL if memory ran out.
span *timeline_add_span(loader *work, const span *outer, double start, double duration);

/// The seconds that a scene's or view's own `frames` or `duration` gives; 0 if it has neither.
double timeline_stated_length(item_context *stage);

/// Sets the scene's count of frames, and the frames of each span.
tempera_status timeline_finish(loader *work);
