// Races llvmpipe and Cairo on large meshes, from scene to PNG file on one thread. Prints a Markdown
// table. Words given choose the rows that hold them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tempera/renderer.h>

#include "base/array.h"
#include "base/file_draft.h"
#include "base/random.h"
#include "bench/support/frames.h"
#include "bench/support/llvmpipe_peer.h"
#include "bench/support/measure.h"
#include "bench/support/scratch.h"

enum {
    WAVES = 12,
    PEER_RUNS = 3,
    FRAME_COUNT = 90,
    /// Pixels with a channel further apart than this are unlike. Llvmpipe's edges are jagged, and
    /// it rounds creases, but more than one pixel in 200 would mean that the two drew other things.
    UNLIKE_LEVELS = 64,
    PIXELS_PER_UNLIKE = 200,
};

static const double TUBE_RADIUS = 0.42;

/// In degrees, about x and then y.
static const vec2 FIRST_TURN = {40, 15}, TURN_PER_FRAME = {1.1, 1.8};

static const peer_scene STAGE = {.width = 1920,
                                 .height = 1080,
                                 .distance = 6,
                                 .fov_degrees = 29,
                                 .light_from = {-1, 1, 2},
                                 .ambient = 0.2,
                                 .fill = 0xF08A24,
                                 .background = 0xF7F5F0};

/// A torus of around * around triangles, whose tube has waves of that height on it.
typedef struct {
    const char *name;
    uint32_t around;
    double wave_height;
} ring;

/// `u` and `v` are angles round the ring and the tube. Each wave is two frequencies and a phase.
static vec3 ring_point(const ring *shape, const vec3 waves[WAVES], double u, double v)
{
    double radius = TUBE_RADIUS;
    for (int i = 0; shape->wave_height > 0 && i < WAVES; i++)
        radius += shape->wave_height * sin(vec3_dot(waves[i], (vec3){u, v, 1}));
    return (vec3){(1 + radius * cos(v)) * cos(u), (1 + radius * cos(v)) * sin(u), radius * sin(v)};
}

static void make_ring(const ring *shape, peer_vertex *vertices, uint32_t *indices)
{
    random_stream random = {1};
    vec3 waves[WAVES];
    for (int i = 0; i < WAVES; i++) {
        waves[i].x = floor(random_between(&random, -60, 60));
        waves[i].y = floor(random_between(&random, -20, 20));
        waves[i].z = random_between(&random, 0, 2 * MATHS_PI);
    }
    uint32_t across = shape->around / 2;
    double step = 2 * MATHS_PI / shape->around;
    for (uint32_t i = 0; i < shape->around; i++)
        for (uint32_t j = 0; j < across; j++, indices += 6) {
            double u = i * step, v = j * 2 * step;
            vec3 at = ring_point(shape, waves, u, v);
            vec3 normal =
                vec3_unit(vec3_cross(vec3_sub(ring_point(shape, waves, u + step, v),
                                              ring_point(shape, waves, u - step, v)),
                                     vec3_sub(ring_point(shape, waves, u, v + 2 * step),
                                              ring_point(shape, waves, u, v - 2 * step))));
            *vertices++ = (peer_vertex){{(float)at.x, (float)at.y, (float)at.z},
                                        {(float)normal.x, (float)normal.y, (float)normal.z}};
            uint32_t row = i * across, next_row = (i + 1) % shape->around * across,
                     next = (j + 1) % across;
            memcpy(indices,
                   (uint32_t[]){row + j, next_row + j, next_row + next, row + j, next_row + next,
                                row + next},
                   6 * sizeof *indices);
        }
}

/// With no normals, as a scan comes.
static void write_ply(const peer_scene *scene, const char *path)
{
    buffer file = {0};
    buffer_format(&file,
                  "ply\nformat binary_little_endian 1.0\nelement vertex %zu\n"
                  "property float x\nproperty float y\nproperty float z\n"
                  "element face %zu\nproperty list uchar uint vertex_indices\nend_header\n",
                  scene->vertex_count, scene->triangle_count);
    for (size_t i = 0; i < scene->vertex_count; i++)
        buffer_append(&file, scene->vertices[i].position, sizeof scene->vertices[i].position);
    for (size_t i = 0; i < scene->triangle_count; i++) {
        buffer_append(&file, &(uint8_t){3}, 1);
        buffer_append(&file, scene->indices + 3 * i, 3 * sizeof *scene->indices);
    }
    require(file_write_buffer(path, &file, NULL) == TEMPERA_OK, "cannot write a mesh");
}

static tempera_scene *load_as_scene(const peer_scene *scene, const char *shading)
{
    write_ply(scene, scratch_path("ring.ply"));
    buffer text = {0};
    buffer_format(&text, "size: [%d, %d]\nframes: %d\nbackground: '#%06x'\n", scene->width,
                  scene->height, FRAME_COUNT, scene->background);
    buffer_format(&text, "camera: {at: [0, 0, %g], fov: %g}\n", scene->distance,
                  scene->fov_degrees);
    buffer_format(&text, "light: {from: [%g, %g, %g], ambient: %g}\n", scene->light_from.x,
                  scene->light_from.y, scene->light_from.z, scene->ambient);
    buffer_format(&text,
                  "world:\n  - mesh: {file: ring.ply, fill: '#%06x', rotate: {x: %g + %g * frame, "
                  "y: %g + %g * frame}, shading: %s}\n",
                  scene->fill, FIRST_TURN.x, TURN_PER_FRAME.x, FIRST_TURN.y, TURN_PER_FRAME.y,
                  shading);
    require(file_write_buffer(scratch_path("ring.yaml"), &text, NULL) == TEMPERA_OK,
            "cannot write a scene");
    return load_timed_scene(TEMPERA_DEF(scene_def, .path = scratch_path("ring.yaml")));
}

static double time_llvmpipe(const peer_scene *scene, int samples)
{
    llvmpipe_peer_open(scene, samples);
    double total = 0;
    for (int32_t i = 0; i < TIMED_FRAMES; i++) {
        vec2 degrees = vec2_step(FIRST_TURN, TURN_PER_FRAME, timed_frame(FRAME_COUNT, i));
        transform3 first = transform3_rotation((vec3){1, 0, 0}, degrees.x),
                   second = transform3_rotation((vec3){0, 1, 0}, degrees.y);
        transform3 turn = transform3_compose(&second, &first);
        double least = HUGE_VAL;
        for (int run = 0; run < PEER_RUNS; run++)
            least = maths_min(least, llvmpipe_peer_seconds(&turn, scratch_path("llvmpipe.png")));
        total += least;
    }
    llvmpipe_peer_close();
    return total / TIMED_FRAMES;
}

/// Each has left its last frame in the scratch folder.
static void require_like_pictures(void)
{
    tempera_image ours = {0}, theirs = {0};
    require(tempera_image_read_png(scratch_path("frame.png"), &ours, NULL) == TEMPERA_OK &&
                tempera_image_read_png(scratch_path("llvmpipe.png"), &theirs, NULL) == TEMPERA_OK,
            "cannot read the pictures");
    tempera_tolerance allowed = {sizeof allowed, UNLIKE_LEVELS,
                                 (uint64_t)(ours.width * ours.height / PIXELS_PER_UNLIKE)};
    require(tempera_image_matches(&ours, &theirs, &allowed, NULL), "llvmpipe drew another picture");
    tempera_image_free(&ours);
    tempera_image_free(&theirs);
}

/// Cairo fills flat faces. Of a large smooth mesh it would be handed a finished picture.
static double time_cairo(const peer_scene *stage)
{
    tempera_scene *scene = load_as_scene(stage, "flat");
    double seconds = time_frames(scene).seconds[STAGE_CAIRO];
    tempera_scene_destroy(scene);
    return seconds;
}

static void print_row(const ring *shape)
{
    peer_scene stage = STAGE;
    stage.vertex_count = (size_t)shape->around * (shape->around / 2);
    stage.triangle_count = 2 * stage.vertex_count;
    peer_vertex *vertices = malloc(stage.vertex_count * sizeof *vertices);
    uint32_t *indices = malloc(stage.triangle_count * 3 * sizeof *indices);
    require(vertices && indices, "out of memory");
    make_ring(shape, vertices, indices);
    stage.vertices = vertices;
    stage.indices = indices;
    double cairo = time_cairo(&stage);
    tempera_scene *scene = load_as_scene(&stage, "smooth");
    frame_cost cost = time_frames(scene);
    double multisampled = time_llvmpipe(&stage, 4), jagged = time_llvmpipe(&stage, 1);
    require_like_pictures();
    printf("| %s | **%.1f** | %.1f | **%.1f×** | %.1f | **%.1f×** | %.0f | **%.0f×** |\n",
           shape->name, 1e3 * cost.total, 1e3 * jagged, jagged / cost.total, 1e3 * multisampled,
           multisampled / cost.total, 1e3 * cairo, cairo / cost.total);
    fflush(stdout);
    tempera_scene_destroy(scene);
    free(vertices);
    free(indices);
}

int main(int count, char **words)
{
    (void)count;
    static const ring rings[] = {
        {"Smooth, 100,000 triangles", 316, 0},
        {"Rough, 100,000 triangles", 316, 0.006},
        {"Smooth, 1,000,000 triangles", 1000, 0},
    };
    puts("| 1080p mesh | Tempera | llvmpipe, 1 sample | Lead | llvmpipe, 4 samples | Lead | Cairo "
         "| Lead |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(rings); i++)
        if (is_chosen(rings[i].name, words + 1))
            print_row(rings + i);
    return 0;
}
