// Loading the scene that a command names, with the options that change it.
#pragma once
#include <tempera/scenes.h>

#include "cli/arguments.h"

/// --set, --include, --scale, --dpi and --crop.
extern const option scene_options[];

/// The lists that a definition borrows. It starts zeroed.
typedef struct {
    argument_list settings, includes;
} scene_option_lists;

/// Gives `def` its size and the call's scene_options. Free `lists` even after a failure.
tempera_status read_scene_options(const invocation *call, tempera_scene_def *def,
                                  scene_option_lists *lists);
void scene_option_lists_free(scene_option_lists *lists);

/// Loads `source`, which gives at least a path or a text, with the call's scene_options. The path
/// "-" is standard input.
tempera_status load_scene(const invocation *call, tempera_scene_def source, tempera_scene **out,
                          tempera_report *report);
