// From a scene and a frame's number to a display list, for those who share frames among threads.
#pragma once
#include <tempera/scenes.h>

#include "base/file.h"
#include "renderer/display/display_list.h"

/// Steps the scene's simulations in frame order. One thread at a time may use it.
typedef struct scene_cursor scene_cursor;

/// What the simulations are like in one frame. It never changes, and outlives its cursor.
typedef struct scene_snapshot scene_snapshot;

/// A hash of all that its frames depend on: its text, its options and the files that it read.
uint64_t scene_fingerprint(const tempera_scene *scene);

/// The files that it reads, which no output may replace.
const path_list *scene_inputs(const tempera_scene *scene);

/// About the most memory that composing and painting one frame of its large solids takes.
uint64_t scene_working_bytes(const tempera_scene *scene);

/// Whether there is anything to step. If not, cursors cost nothing and snapshots are NULL.
bool scene_is_stateful(const tempera_scene *scene);

tempera_status scene_cursor_create(const tempera_scene *scene, scene_cursor **out);
void scene_cursor_destroy(scene_cursor *cursor);

/// Passes over the frames before `frame`, starting again unless it is later than the last one
/// asked for. The caller owns *out.
tempera_status scene_cursor_advance(scene_cursor *cursor, int32_t frame, cancel_poll cancel,
                                    scene_snapshot **out, tempera_report *report);

/// Accepts NULL.
void scene_snapshot_destroy(scene_snapshot *snapshot);

/// Begins `list` and fills it, at the scene's scale. With no snapshot, the workspace steps a cursor
/// of its own. The list borrows from the scene only. An error names the frame.
tempera_status scene_compose(tempera_workspace *workspace, int32_t frame,
                             const scene_snapshot *snapshot, display_list *list,
                             tempera_report *report);
