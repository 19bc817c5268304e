// Writes gallery scenes as GIF and APNG, with Tempera and with ffmpeg. Tempera's time includes
// drawing the frames; ffmpeg is handed them as raw pixels. Prints a Markdown table, and fails if
// any of ffmpeg's settings is faster or makes a smaller file of a scene in flat colours.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tempera/jobs.h>
#include <unistd.h>

#include "base/array.h"
#include "bench/support/measure.h"
#include "bench/support/scratch.h"

enum {
    MAX_FRAMES = 60,
    RUNS = 3,
};

typedef struct {
    const char *path;
    double scale;
    bool has_target; ///< Not if soft shadows take most of the time, which ffmpeg is spared.
} sample;

static const sample samples[] = {
    {"scenes/gallery/classic-cube.yaml", 1, true},
    {"scenes/gallery/rotating-rects.yaml", 1, true},
    {"scenes/gallery/showcase.yaml", 0.5, true},
    {"scenes/gallery/turntable.yaml", 1, false},
};

typedef struct {
    const char *file;
    const char *settings[2][2]; ///< ffmpeg's usual flag and value, and those for the smallest file.
} format;

static const format formats[] = {
    {"out.gif",
     {{"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse"},
      {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"}}},
    {"out.apng", {{"-pred", "none"}, {"-pred", "mixed"}}},
};

typedef struct {
    double seconds; ///< Of CPU.
    double kibibytes;
} outcome;

/// Keeps the better time and the better size, and removes the file.
static void note_run(outcome *best, double seconds, const char *path)
{
    struct stat facts;
    require(stat(path, &facts) == 0 && unlink(path) == 0, "cannot find the file");
    double size = (double)facts.st_size / 1024;
    best->seconds = best->seconds && best->seconds < seconds ? best->seconds : seconds;
    best->kibibytes = best->kibibytes && best->kibibytes < size ? best->kibibytes : size;
}

static void render(const tempera_scene *scene, tempera_render_def def)
{
    int32_t length = tempera_scene_frame_count(scene);
    def.struct_size = sizeof def;
    def.frame_count = length < MAX_FRAMES ? length : MAX_FRAMES;
    def.threads = 1;
    require(tempera_render(scene, &def, NULL, NULL) == TEMPERA_OK, "cannot render");
}

static outcome run_tempera(const tempera_scene *scene, const format *kind)
{
    outcome best = {0};
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_seconds();
        render(scene, (tempera_render_def){.outputs = &kind->file, .output_count = 1});
        note_run(&best, cpu_seconds() - start, kind->file);
    }
    return best;
}

static outcome run_ffmpeg(const tempera_scene *scene, const format *kind)
{
    char size[32];
    snprintf(size, sizeof size, "%dx%d", tempera_scene_width(scene), tempera_scene_height(scene));
    outcome best = {0};
    for (size_t i = 0; i < COUNT_OF(kind->settings); i++) {
        const char *const *words =
            WORDS("ffmpeg", "-v", "error", "-nostdin", "-f", "rawvideo", "-pixel_format", "rgba",
                  "-video_size", size, "-i", "frames.raw", "-threads", "1", kind->settings[i][0],
                  kind->settings[i][1], kind->file);
        note_run(&best, cost_of_command(1, words).cpu, kind->file);
    }
    return best;
}

static tempera_status write_raw(void *file, int32_t frame, const tempera_image *image,
                                tempera_report *report)
{
    (void)frame, (void)report;
    require(fwrite(image->pixels, (size_t)(image->stride * image->height), 1, file) == 1,
            "cannot write");
    return TEMPERA_OK;
}

static bool compare(const tempera_scene *scene, const char *name)
{
    FILE *raw = fopen("frames.raw", "wb");
    require(raw, "cannot open frames.raw");
    render(scene, (tempera_render_def){.on_frame = write_raw, .user = raw});
    require(fclose(raw) == 0, "cannot write");
    bool wins = true;
    for (const format *kind = formats; kind < formats + COUNT_OF(formats); kind++) {
        outcome ours = run_tempera(scene, kind), theirs = run_ffmpeg(scene, kind);
        printf("| %s, %d×%d | %s | %.2f | %.2f | %.0f | %.0f |\n", name, tempera_scene_width(scene),
               tempera_scene_height(scene), strchr(kind->file, '.'), ours.seconds, theirs.seconds,
               ours.kibibytes, theirs.kibibytes);
        wins &= ours.seconds < theirs.seconds && ours.kibibytes <= theirs.kibibytes;
    }
    unlink("frames.raw");
    return wins;
}

int main(void)
{
    tempera_scene *scenes[COUNT_OF(samples)];
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        tempera_scene_def def = {sizeof def, samples[i].path, .scale = samples[i].scale};
        require(tempera_scene_load(&def, &scenes[i], NULL) == TEMPERA_OK,
                "cannot load the gallery");
    }
    require(chdir(scratch_path("")) == 0, "cannot enter the folder");
    printf("| Up to %d frames | Format | Tempera, CPU s | ffmpeg, CPU s | Tempera, KiB | ffmpeg, "
           "KiB |\n|---|---|---|---|---|---|\n",
           MAX_FRAMES);
    bool wins = true;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        wins &= compare(scenes[i], strrchr(samples[i].path, '/') + 1) || !samples[i].has_target;
        tempera_scene_destroy(scenes[i]);
    }
    if (!wins)
        fputs("a target is missed: each file should be faster and no larger\n", stderr);
    return wins ? EXIT_SUCCESS : EXIT_FAILURE;
}
