#include "cli/rendering.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "base/status.h"
#include "cli/console.h"

const option output_options[] = {
    {"output", "OUT",
     "a folder; a name with %04d; a .png, .svg, .jpg, .bmp or .tga for one frame; a .pdf, .apng, "
     ".gif, .mp4, .webm or .html for all; or - for raw RGBA. May be repeated",
     .letter = 'o', .repeats = true},
    {"frames", "N|A-B", "one frame, or a range with both its ends; frames count from 0",
     .choices = ""},
    {"every", "N", "take every Nth frame; an animation keeps its length", .choices = ""},
    {"loop", "N", "play a GIF, APNG or page N times; 0, the default, is for ever", .choices = ""},
    {"pause", "TIME", "hold an animation's last frame this much longer, as in 2s or 500ms",
     .choices = ""},
    {"small", .help = "spend time on making PNG, APNG and HTML files smaller"},
    {"quality", "N", "of JPEG and video, from 1 to 100; default 92", .choices = ""},
    {"contact-sheet", "FILE", .help = "one picture of captioned thumbnails"},
    {"sprite-sheet", "FILE", .help = "one picture of the frames at full size, edge to edge"},
    {"columns", "N", "of a sheet; default: nearly square", .choices = ""},
    {"jobs", "N", "threads; default: one a core", .choices = "", .letter = 'j'},
    {"stats", .help = "show where the time went"},
    {"quiet", .help = "print no progress and no closing line", .letter = 'q'},
    {0},
};

const option long_job_options[] = {
    {"shard", "I/N", "the Ith of N contiguous parts of a sequence, from 1", .choices = ""},
    {"resume", .help = "keep a sequence's frames that were made from the same inputs"},
    {0},
};

static tempera_status read_frames(const invocation *call, tempera_render_def *def)
{
    const char *text = argument_text(call, "frames");
    int32_t ends[2];
    if (!text)
        return TEMPERA_OK;
    int count = argument_split_integers(text, '-', ends);
    if (!count || ends[count - 1] < ends[0] || ends[count - 1] == INT32_MAX)
        return argument_refuse(call, "frames", "a frame such as 7 or a rising range such as 0-29");
    def->first_frame = ends[0];
    def->frame_count = ends[count - 1] - ends[0] + 1;
    return TEMPERA_OK;
}

static tempera_status read_shard(const invocation *call, tempera_render_def *def)
{
    const char *text = argument_text(call, "shard");
    int32_t parts[2];
    if (!text)
        return TEMPERA_OK;
    if (argument_split_integers(text, '/', parts) != 2 || !parts[1])
        return argument_refuse(call, "shard", "a part and a count such as 2/8");
    def->shard = parts[0];
    def->shard_count = parts[1];
    return TEMPERA_OK;
}

static tempera_status read_pause(const invocation *call, tempera_render_def *def)
{
    const char *text = argument_text(call, "pause");
    if (!text)
        return TEMPERA_OK;
    const char *unit = text + number_parse(text, strlen(text), &def->end_pause);
    if (unit == text || (*unit && strcmp(unit, "s") != 0 && strcmp(unit, "ms") != 0))
        return argument_refuse(call, "pause", "a time such as 2s or 500ms");
    def->end_pause /= *unit == 'm' ? 1000 : 1;
    return TEMPERA_OK;
}

tempera_status read_render_options(const invocation *call, tempera_render_def *out)
{
    *out = (tempera_render_def){.struct_size = sizeof *out,
                                .contact_sheet = argument_text(call, "contact-sheet"),
                                .sprite_sheet = argument_text(call, "sprite-sheet"),
                                .resume = argument_text(call, "resume"),
                                .small_files = argument_text(call, "small")};
    TRY(read_frames(call, out));
    TRY(read_shard(call, out));
    TRY(read_pause(call, out));
    TRY(argument_integer(call, "every", 1, INT32_MAX, &out->frame_step));
    TRY(argument_integer(call, "loop", 0, UINT16_MAX, &out->plays));
    TRY(argument_integer(call, "quality", 1, 100, &out->quality));
    TRY(argument_integer(call, "columns", 1, INT16_MAX, &out->sheet_columns));
    return argument_integer(call, "jobs", 1, TEMPERA_MOST_THREADS, &out->threads);
}

void append_scene_name(buffer *out, const char *scene_path)
{
    const char *name = strcmp(scene_path, "-") == 0 ? "stdin" : file_name(scene_path);
    const char *dot = strrchr(name, '.');
    bool has_stem = dot && strspn(name, ".") < (size_t)(dot - name);
    buffer_append(out, name, has_stem ? (size_t)(dot - name) : strlen(name));
}

void append_default_folder(buffer *out, const char *scene_path, const char *ending)
{
    buffer_append_text(out, "out/");
    append_scene_name(out, scene_path);
    buffer_append_text(out, ending);
}

static tempera_status print_raw_frame(void *user, int32_t frame, const tempera_image *image,
                                      tempera_report *report)
{
    (void)user, (void)frame;
    fwrite(image->pixels, (size_t)image->stride, (size_t)image->height, stdout);
    return console_flush(report);
}

/// Takes "-" out of the list, and has the frames printed instead.
static tempera_status divert_raw_output(argument_list *outputs, tempera_render_def *def,
                                        tempera_report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < outputs->count; i++) {
        if (strcmp(outputs->items[i], "-") == 0)
            def->on_frame = print_raw_frame;
        else
            outputs->items[kept++] = outputs->items[i];
    }
    outputs->count = kept;
    if (!def->on_frame || !isatty(STDOUT_FILENO))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "raw frames would fill the terminal with noise");
    return report_hint(report, "pipe them to a program, or name a file with -o");
}

tempera_status choose_outputs(const invocation *call, const char *default_output,
                              argument_list *names, tempera_render_def *def)
{
    TRY(argument_collect(call, "output", names));
    if (default_output && !names->count && !def->contact_sheet && !def->sprite_sheet)
        TRY(status_of_memory(ARRAY_PUSH(names, default_output)));
    TRY(divert_raw_output(names, def, call->report));
    def->outputs = names->items;
    def->output_count = names->count;
    return TEMPERA_OK;
}

static void start_job(const invocation *call, const char *unit, progress *meter,
                      tempera_render_def *def)
{
    progress_start(meter, unit, !argument_text(call, "quiet"));
    def->on_progress = progress_update;
    def->user = meter;
}

static tempera_status end_job(const invocation *call, progress *meter,
                              const tempera_render_def *def, const tempera_render_stats *stats,
                              tempera_status status)
{
    double seconds = progress_end(meter);
    if (status != TEMPERA_OK)
        return status;
    if (!argument_text(call, "quiet"))
        summary_print_line(meter->unit, meter->total, def, stats, seconds);
    if (argument_text(call, "stats"))
        summary_print_stats(stats, meter->start - call->start_time, seconds);
    return TEMPERA_OK;
}

tempera_status render_as_defined(const invocation *call, const tempera_scene *scene,
                                 tempera_render_def def, cancel_poll cancel)
{
    progress meter;
    tempera_render_stats stats = {.struct_size = sizeof stats};
    start_job(call, "frame", &meter, &def);
    meter.cancel = cancel;
    tempera_status status = tempera_render(scene, &def, &stats, call->report);
    return end_job(call, &meter, &def, &stats, status);
}

tempera_status render_scene(const invocation *call, const tempera_scene *scene,
                            const char *default_output)
{
    tempera_render_def def;
    argument_list names = {0};
    TRY(read_render_options(call, &def));
    tempera_status status = choose_outputs(call, default_output, &names, &def);
    if (status == TEMPERA_OK)
        status = render_as_defined(call, scene, def, (cancel_poll){0});
    ARRAY_FREE(&names);
    return status;
}

tempera_status encode_sequence(const invocation *call, const tempera_sequence_def *frames)
{
    tempera_render_def def;
    argument_list names = {0};
    TRY(read_render_options(call, &def));
    tempera_status status = choose_outputs(call, NULL, &names, &def);
    if (status == TEMPERA_OK) {
        progress meter;
        tempera_render_stats stats = {.struct_size = sizeof stats};
        start_job(call, "frame", &meter, &def);
        status = tempera_encode_sequence(frames, &def, &stats, call->report);
        status = end_job(call, &meter, &def, &stats, status);
    }
    ARRAY_FREE(&names);
    return status;
}

tempera_status render_batch(const invocation *call, tempera_batch_def batch, const char *folder,
                            const char *contact_sheet)
{
    tempera_render_def def;
    TRY(read_render_options(call, &def));
    if (def.sprite_sheet)
        return report_error(call->report, NO_PLACE, "a batch makes no sprite sheet");
    def.contact_sheet = def.contact_sheet ? def.contact_sheet : contact_sheet;
    def.outputs = &folder;
    def.output_count = batch.outputs != NULL;
    batch.options = &def;

    progress meter;
    tempera_render_stats stats = {.struct_size = sizeof stats};
    start_job(call, "figure", &meter, &def);
    tempera_status status = tempera_render_batch(&batch, &stats, call->report);
    return end_job(call, &meter, &def, &stats, status);
}
