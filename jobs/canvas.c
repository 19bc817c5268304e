// A program's drawing on canvases as the source of a job's frames.
#include "renderer/canvas/canvas.h"
#include "base/sized.h"
#include "jobs/render.h"

enum {
    MAX_FRAMES = 1000000 ///< As for a scene.
};

tempera_status tempera_render_canvas(const tempera_animation_def *frames,
                                     const tempera_render_def *def, tempera_render_stats *stats,
                                     tempera_report *report)
{
    tempera_animation_def own;
    tempera_canvas_def canvas;
    tempera_render_def options;
    TRY(definition_read(&own, sizeof own, frames, report));
    TRY(canvas_read_def(own.canvas, &canvas, report));
    TRY(render_read_def(def, &options, report));
    if (!own.draw)
        return report_error(report, NO_PLACE, "the animation has no draw function");
    if (own.frame_count < 0 || own.frame_count > MAX_FRAMES)
        return report_error(report, NO_PLACE, "an animation has from 1 to %d frames, not %d",
                            MAX_FRAMES, own.frame_count);
    if (options.resume)
        return report_error(report, NO_PLACE,
                            "a job on canvases cannot resume, since nothing tells whether the "
                            "drawing has changed");
    frame_source source = {.drawing = &own,
                           .width = canvas.width,
                           .height = canvas.height,
                           .frame_count = own.frame_count ? own.frame_count : 1,
                           .fps = own.fps == 0 ? 30 : own.fps};
    TRY(render_check_fps(source.fps, report));
    return render_source(&source, def, stats, report);
}
