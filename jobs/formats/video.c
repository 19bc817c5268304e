// MP4 and WebM, as browsers play them. Our threads convert the frames to Y'CbCr, and ffmpeg only
// encodes them.
//
// Builds of ffmpeg differ in their encoders. Asking for its list costs a tenth of a short clip's
// time, and does not tell which ones work. So the first frames are kept until ffmpeg must have
// opened its encoder, and if it fails before that, they go to the next encoder.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/maths.h"
#include "base/status.h"
#include "jobs/formats/animation.h"
#include "jobs/formats/ffmpeg.h"
#include "renderer/codec/yuv.h"

enum {
    MAX_ENCODER_ARGUMENTS = 12,
    NUMBER_SIZE = 32,
};

typedef struct {
    const char *name;
    /// The constant rate factors for the qualities 0 and 100; zeros if it takes a bit rate instead.
    int32_t worst_rate_factor, best_rate_factor;
    const char *arguments[MAX_ENCODER_ARGUMENTS];
} video_encoder;

typedef struct {
    const char *codec;
    const char *arguments[MAX_ENCODER_ARGUMENTS];
    bool holds_alpha;
    video_encoder encoders[4]; ///< Best first, then one with no name.
} video_container;

// docs/performance.md has the measurements behind libx264's preset.
static const video_container mp4 = {
    .codec = "H.264",
    .arguments = {"-f", "mp4", "-movflags", "+faststart"},
    .encoders = {{"libx264", 51, 15, {"-preset", "veryfast"}},
                 {.name = "libopenh264"},
                 // The codec's name stands for whichever encoder ffmpeg has for it.
                 {.name = "h264"}},
};
static const video_container webm = {
    .codec = "VP9",
    .arguments = {"-f", "webm"},
    .holds_alpha = true,
    .encoders = {{"libvpx-vp9", 63, 18, {"-b:v", "0", "-cpu-used", "4", "-row-mt", "1"}}},
};

typedef struct {
    // Set by the first frame.
    const video_container *container;
    yuv_alpha alpha;

    const video_encoder *encoder;
    ffmpeg child;
    ffmpeg first_failure; ///< The best encoder's, which tells most if they all fail.
    buffer first_frames;  ///< All that has been sent, until the encoder is settled.
    bool is_settled;
} video_state;

typedef ARRAY(uint8_t) video_scratch;

/// Returns the option that `value` is for.
static const char *choose_quality(const animation *file, char value[NUMBER_SIZE])
{
    const video_encoder *encoder = ((const video_state *)file->state)->encoder;
    const render_job *job = file->job;
    if (encoder->worst_rate_factor) {
        int32_t span = encoder->worst_rate_factor - encoder->best_rate_factor;
        snprintf(value, NUMBER_SIZE, "%d",
                 encoder->worst_rate_factor - span * job->def->quality / 100);
        return "-crf";
    }
    // At the best quality, a fifth of a bit a pixel, and 1 Mbit/s more for the edges of small
    // frames.
    double quality = job->def->quality / 100.0;
    double best = 0.2 * job->source->width * job->source->height * animation_fps(file) + 1e6;
    snprintf(value, NUMBER_SIZE, "%.0f", maths_clamp(best * quality * quality, 5e4, 2e8));
    return "-b:v";
}

static const char **append_words(const char **end, const char *const *words)
{
    while (*words)
        *end++ = *words++;
    return end;
}

static tempera_status start_encoder(animation *file, tempera_report *report)
{
    video_state *state = file->state;
    const frame_source *source = file->job->source;
    char size[NUMBER_SIZE], rate[NUMBER_SIZE], quality[NUMBER_SIZE], target[PATH_MAX + 8];
    snprintf(size, sizeof size, "%dx%d", yuv_padded_side(source->width),
             yuv_padded_side(source->height));
    // This denominator keeps exact both whole rates and NTSC's, such as 30000/1001.
    snprintf(rate, sizeof rate, "%.0f/1001000", animation_fps(file) * 1001000);
    snprintf(target, sizeof target, "file:%s", file->draft.open_path);
    // clang-format off
    const char *const common[] = {
        "-v", "error", "-xerror", "-nostdin", "-y",
        "-f", "rawvideo", "-pixel_format", state->alpha == YUV_ALPHA_PLANE ? "yuva420p" : "yuv420p",
        "-video_size", size, "-framerate", rate,
        // Tagged as input, the frames carry their tags to the file, and nothing converts them.
        "-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709",
        "-color_trc", "iec61966-2-1", "-chroma_sample_location", "center",
        "-i", "pipe:0",
        "-c:v", state->encoder->name, choose_quality(file, quality), quality,
        // The same frames then give the same bytes.
        "-threads", "4", "-fflags", "+bitexact", "-flags:v", "+bitexact",
        NULL,
    };
    // clang-format on
    const char *words[FFMPEG_MAX_ARGUMENTS] = {0}, **end = append_words(words, common);
    end = append_words(end, state->encoder->arguments);
    *append_words(end, state->container->arguments) = target;
    return ffmpeg_start(&state->child, words, file->path, report);
}

static tempera_status report_failure(animation *file, tempera_report *report)
{
    video_state *state = file->state;
    if (state->is_settled || WIFSIGNALED(state->child.wait_status))
        return ffmpeg_report_failure(&state->child, file->path, report);
    bool lacks_best = strstr(state->first_failure.said, "Unknown encoder") ||
                      strstr(state->first_failure.said, "Unrecognized option");
    ffmpeg_report_failure(lacks_best ? &state->child : &state->first_failure, file->path, report);
    if (lacks_best)
        report_hint(report, "for %s, install an ffmpeg that has %s; or write .apng, .gif or .html",
                    state->container->codec, state->container->encoders[0].name);
    return TEMPERA_SYSTEM_ERROR;
}

/// ffmpeg has failed. If that may be its encoder's fault, has the next one catch up.
static tempera_status fall_back(animation *file, tempera_report *report)
{
    video_state *state = file->state;
    do {
        if (state->encoder == state->container->encoders)
            state->first_failure = state->child;
        if (state->is_settled || WIFSIGNALED(state->child.wait_status) || !state->encoder[1].name)
            return report_failure(file, report);
        state->encoder++;
        TRY(start_encoder(file, report));
    } while (!ffmpeg_send(&state->child, state->first_frames.bytes, state->first_frames.size));
    return TEMPERA_OK;
}

static tempera_status send_frame(animation *file, const video_scratch *frame,
                                 tempera_report *report)
{
    video_state *state = file->state;
    state->is_settled |= state->first_frames.size > FFMPEG_READ_AHEAD + frame->count;
    if (state->is_settled)
        buffer_free(&state->first_frames);
    else
        buffer_append(&state->first_frames, frame->items, frame->count);
    TRY(buffer_status(&state->first_frames));
    return ffmpeg_send(&state->child, frame->items, frame->count) ? TEMPERA_OK
                                                                  : fall_back(file, report);
}

static tempera_status add_frame(const video_container *container, animation *file, picture *image,
                                const runner_task *task)
{
    video_state *state = file->state;
    const bitmap *drawn;
    TRY(picture_pixels(image, &drawn));
    TRY(picture_wait(image, &file->order_gate, task));
    if (task->index == 0) {
        state->container = container;
        state->encoder = container->encoders;
        state->alpha =
            container->holds_alpha && image->has_alpha ? YUV_ALPHA_PLANE : YUV_OVER_WHITE;
        TRY(start_encoder(file, task->report));
    }
    turnstile_leave(&file->order_gate, task);

    video_scratch *frame = animation_scratch(file, task);
    TRY(status_of_memory(ARRAY_RESIZE(frame, yuv_size(drawn, state->alpha))));
    yuv_convert(drawn, state->alpha, frame->items);
    double pause = animation_is_last(file, task) ? file->job->def->end_pause : 0;
    TRY(picture_wait(image, &file->write_gate, task));
    for (int64_t copies = 1 + (int64_t)(pause * animation_fps(file) + 0.5); copies > 0; copies--)
        TRY(send_frame(file, frame, task->report));
    turnstile_leave(&file->write_gate, task);
    return worker_lap(image->tools, STAGE_WRITE, TEMPERA_OK);
}

static tempera_status add_mp4_frame(animation *file, picture *image, const runner_task *task)
{
    return add_frame(&mp4, file, image, task);
}

static tempera_status add_webm_frame(animation *file, picture *image, const runner_task *task)
{
    return add_frame(&webm, file, image, task);
}

static tempera_status end_video(animation *file, tempera_status status, tempera_report *report)
{
    video_state *state = file->state;
    if (status != TEMPERA_OK) {
        ffmpeg_abandon(&state->child);
        return status;
    }
    while (!ffmpeg_finish(&state->child))
        TRY(fall_back(file, report));
    struct stat facts;
    if (file->draft.is_in_place)
        return TEMPERA_OK;
    if (fstat(file->draft.descriptor, &facts) != 0 || !facts.st_size)
        return report_system(report, 0, "cannot write '%s': ffmpeg made nothing", file->path);
    file->job->pool->workers->bytes_written += (uint64_t)facts.st_size;
    return TEMPERA_OK;
}

static void free_first_frames(void *state)
{
    buffer_free(&((video_state *)state)->first_frames);
}

static void free_frame(void *scratch)
{
    ARRAY_FREE((video_scratch *)scratch);
}

const animation_format mp4_format = {
    .state_size = sizeof(video_state),
    .scratch_size = sizeof(video_scratch),
    .add = add_mp4_frame,
    .end = end_video,
    .free_state = free_first_frames,
    .free_scratch = free_frame,
};

const animation_format webm_format = {
    .state_size = sizeof(video_state),
    .scratch_size = sizeof(video_scratch),
    .add = add_webm_frame,
    .end = end_video,
    .free_state = free_first_frames,
    .free_scratch = free_frame,
};
