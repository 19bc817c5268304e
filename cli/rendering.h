// Running a job for a command: its options, progress, Ctrl-C and the closing line.
#pragma once
#include <tempera/jobs.h>

#include "cli/arguments.h"
#include "cli/progress.h"

/// -o, and the options of the formats, the frames and the threads.
extern const option output_options[];

/// --shard and --resume.
extern const option long_job_options[];

/// Reads whichever of those options the call has, except -o.
tempera_status read_render_options(const invocation *call, tempera_render_def *out);

/// Gives the definition the call's outputs, or else `default_output`, which may be NULL. They are
/// kept in `names`, which the caller frees.
tempera_status choose_outputs(const invocation *call, const char *default_output,
                              argument_list *names, tempera_render_def *def);

/// Appends the name of a scene's file, without its folder and extension.
void append_scene_name(buffer *out, const char *scene_path);

/// Appends out/NAME, after the scene's file, and then `ending`.
void append_default_folder(buffer *out, const char *scene_path, const char *ending);

/// Runs a job that is fully defined but for its progress.
tempera_status render_as_defined(const invocation *call, const tempera_scene *scene,
                                 tempera_render_def def, cancel_poll cancel);

/// Renders to the call's outputs, or to `default_output` if it names none.
tempera_status render_scene(const invocation *call, const tempera_scene *scene,
                            const char *default_output);

/// Encodes a finished sequence to the call's outputs.
tempera_status encode_sequence(const invocation *call, const tempera_sequence_def *frames);

/// Renders a batch with the call's options. `folder` is for the closing line, and `contact_sheet`
/// is used unless the call names one.
tempera_status render_batch(const invocation *call, tempera_batch_def batch, const char *folder,
                            const char *contact_sheet);
