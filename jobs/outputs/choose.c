// From the names in a job's definition to its outputs.
#include <string.h>

#include "base/file_guard.h"
#include "base/status.h"
#include "jobs/outputs/output.h"
#include "jobs/outputs/sequence_names.h"
#include "jobs/outputs/sheet.h"
#include "renderer/codec/stb_formats.h"

bool tempera_output_is_animation(const char *path)
{
    const file_format *format = format_of_path(path);
    return format && !format->encode && !sequence_is_pattern(path);
}

bool tempera_output_is_still(const char *path)
{
    const file_format *format = format_of_path(path);
    return format && format->encode && !sequence_is_pattern(path);
}

static bool needs_pixels(const output *which)
{
    return which->kind == &callback_output || which->kind == &sprite_sheet_output ||
           which->kind == &contact_sheet_output || which->format->needs_pixels;
}

bool outputs_need_pixels(const output_list *outputs)
{
    for (size_t i = 0; i < outputs->count; i++)
        if (needs_pixels(&outputs->items[i]))
            return true;
    return false;
}

static tempera_status check_fit(const output *added, const output_list *others,
                                tempera_report *report)
{
    const render_job *job = added->job;
    for (size_t i = 0; i < others->count; i++)
        if (file_paths_agree(others->items[i].path, added->path))
            return report_error(report, NO_PLACE, "'%s' is named as an output twice", added->path);
    if ((job->def->shard_count || job->def->resume) && added->kind != &sequence_output) {
        report_error(report, NO_PLACE, "%s is for sequences only, and '%s' is not one",
                     job->def->resume ? "--resume" : "--shard", added->path);
        return report_hint(report, "write to a folder, or to a name such as frame_%%04d.png");
    }
    int64_t pixels = (int64_t)job->source->width * job->source->height;
    if (pixels <= STB_MAX_PIXELS || !needs_pixels(added))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "'%s' would pass the limit of %d pixels a frame", added->path,
                 STB_MAX_PIXELS);
    return report_hint(report, "only PNG, SVG and PDF files can be larger");
}

static tempera_status add_output(output added, output_list *out, tempera_report *report)
{
    TRY(check_fit(&added, out, report));
    if (added.kind != &callback_output)
        TRY(file_refuse_input(&added.job->inputs, added.path, report));
    if (added.kind->state_size && !(added.state = calloc(1, added.kind->state_size)))
        return TEMPERA_NO_MEMORY;
    if (ARRAY_PUSH(out, added))
        return TEMPERA_OK;
    free(added.state);
    return TEMPERA_NO_MEMORY;
}

tempera_status outputs_check_folder_name(const char *path, tempera_report *report)
{
    if (!format_is_unwritten(path))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "Tempera writes no .%s files, such as '%s'",
                 file_extension(path), path);
    return report_hint(report,
                       "it writes .png, .svg, .pdf, .jpg, .bmp, .tga, .apng, .gif, .mp4, .webm "
                       "and .html; end the name with / if it is a folder");
}

static tempera_status add_named(const render_job *job, const char *path, output_list *out,
                                tempera_report *report)
{
    if (!path || !*path)
        return report_error(report, NO_PLACE, "an output's name is empty");
    output added = {&sequence_output, job, path, format_of_path(path), NULL};
    if (sequence_is_pattern(path)) {
        if (!added.format || !added.format->encode) {
            report_error(report, NO_PLACE, "'%s' names a sequence, but not of still pictures",
                         path);
            return report_hint(report,
                               "end it with .png, .svg, .pdf, .jpg, .bmp or .tga, or with / if "
                               "it is a folder");
        }
    } else if (added.format) {
        added.kind = added.format->animation ? &animation_output : &still_output;
    } else {
        TRY(outputs_check_folder_name(path, report));
        added.format = format_of_path(".png");
    }
    if (job->source->load && (added.kind != &animation_output || added.format->needs_list)) {
        report_error(report, NO_PLACE, "'%s' is not the name of an animation", path);
        return report_hint(report, "end it with .mp4, .webm, .gif, .apng or .html");
    }
    return add_output(added, out, report);
}

static tempera_status add_sheet(const render_job *job, const output_kind *kind, const char *path,
                                output_list *out, tempera_report *report)
{
    if (!path)
        return TEMPERA_OK;
    TRY(sheet_check_path(path, report));
    return add_output((output){kind, job, path, format_of_path(path), NULL}, out, report);
}

void outputs_warn_of_idle_options(const tempera_render_def *def, bool has_quality,
                                  tempera_report *report)
{
    bool is_lossy = false, loops = false, is_animation = false;
    const char *const sheets[] = {def->contact_sheet, def->sprite_sheet};
    for (size_t i = 0; i < def->output_count + COUNT_OF(sheets); i++) {
        const char *path = i < def->output_count ? def->outputs[i] : sheets[i - def->output_count];
        const file_format *format = path ? format_of_path(path) : NULL;
        is_lossy |= format && format->is_lossy;
        loops |= format && format->loops;
        is_animation |= format && !format->encode;
    }
    if (has_quality && !is_lossy)
        report_warning(report, NO_PLACE, "--quality changes only JPEG, MP4 and WebM files");
    if (def->plays && !loops)
        report_warning(report, NO_PLACE, "--loop changes only GIF, APNG and HTML files");
    if (def->end_pause > 0 && !is_animation)
        report_warning(report, NO_PLACE,
                       "--pause changes only GIF, APNG, MP4, WebM and HTML files");
}

tempera_status outputs_choose(const render_job *job, output_list *out, tempera_report *report)
{
    const tempera_render_def *def = job->def;
    for (size_t i = 0; i < def->output_count; i++)
        TRY(add_named(job, def->outputs[i], out, report));
    TRY(add_sheet(job, &contact_sheet_output, def->contact_sheet, out, report));
    TRY(add_sheet(job, &sprite_sheet_output, def->sprite_sheet, out, report));
    if (def->on_frame)
        TRY(add_output((output){&callback_output, job, "-", NULL, NULL}, out, report));
    if (out->count)
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "the job has no output");
    return report_hint(report, "name one, as in -o film.mp4");
}
