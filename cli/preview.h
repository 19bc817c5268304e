// The folder behind watch's live page: index.html, which holds player.html in a frame and polls
// state.js. Loading a script is the one way in which a page opened from disk can read a file.
#pragma once
#include "base/report.h"

typedef struct {
    buffer page, player, state; ///< Paths.
    double version;             ///< Of the player; zero until one has been written.
} preview;

/// Writes the page. Free *out even after a failure.
tempera_status preview_start(preview *out, const char *folder, tempera_report *report);
void preview_free(preview *view);

/// Tells the page of the report's messages, and to reload if there is a new player.
tempera_status preview_update(preview *view, bool has_new_player, tempera_report *report);
