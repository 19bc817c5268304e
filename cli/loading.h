// Loading the scene that a command names, with the options that change it.
#pragma once
#include <tempera/scenes.h>

#include "cli/arguments.h"

/// --set, --include and --scale.
extern const option scene_options[];

/// Loads `source`, which gives at least a path or a text, with the call's scene_options. The path
/// "-" is standard input.
tempera_status load_scene(const invocation *call, tempera_scene_def source, tempera_scene **out,
                          tempera_report *report);
