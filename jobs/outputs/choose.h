// From the names in a job's definition to its outputs.
#pragma once
#include "jobs/outputs/output.h"

typedef ARRAY(output) output_list;

/// Touches no file. On success there is at least one output; on failure, `out` holds those so far.
tempera_status outputs_choose(const render_job *job, output_list *out, tempera_report *report);

bool outputs_need_pixels(const output_list *outputs);

/// Names each option that is set, but that no output heeds.
void outputs_warn_of_idle_options(const tempera_render_def *def, bool has_quality,
                                  tempera_report *report);
