// Drawing a simulation: trails, then obstacles, walls and joints, then balls or bodies, then what
// explains them.
#pragma once
#include "scenes/items/simulate/plan.h"
#include "scenes/items/simulate/playback.h"
#include "scenes/model/kind.h"

extern const key_spec picture_colors_key, picture_recolor_key, picture_flash_key,
    picture_trails_key, picture_arrows_key, picture_show_key;
#define PICTURE_KEYS                                                                    \
    &picture_colors_key, &picture_recolor_key, &picture_flash_key, &picture_trails_key, \
        &picture_arrows_key, &picture_show_key

/// In seconds; zero if there are no trails.
double picture_trail_time(item_context *context);

tempera_status picture_draw(item_context *context);

/// Draws what `show` names.
tempera_status dynamics_draw(item_context *context, const plan *subject, const snapshot *now,
                             const transform2 *placement);
