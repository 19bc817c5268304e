// A mesh on a canvas beside the same mesh in a scene, from a frame's start to its pixels on one
// thread. Prints a Markdown table.
#include <stdio.h>
#include <tempera/renderer.h>

#include "base/array.h"
#include "base/file_draft.h"
#include "base/maths.h"
#include "bench/support/frames.h"
#include "bench/support/measure.h"
#include "bench/support/scratch.h"

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    RUNS = 5,
    DEGREES_PER_FRAME = 7,
};

static const tempera_color FILL = 0xFFF08A24;

typedef struct {
    ARRAY(tempera_vec3) vertices;
    ARRAY(uint32_t) indices;
    tempera_mesh *mesh;
    tempera_canvas *canvas;
    tempera_workspace *workspace;
} subject;

/// A torus of around * around triangles.
static void make_ring(subject *ring, uint32_t around)
{
    uint32_t across = around / 2;
    for (uint32_t i = 0; i < around * across; i++) {
        uint32_t row = i / across, next_row = (row + 1) % around * across;
        uint32_t column = i % across, next = (column + 1) % across;
        sin_cos u = maths_sin_cos_degrees(360.0 * row / around);
        sin_cos v = maths_sin_cos_degrees(360.0 * column / across);
        double radius = 1 + 0.42 * v.cos;
        bool fits = ARRAY_PUSH(&ring->vertices,
                               (tempera_vec3){radius * u.cos, radius * u.sin, 0.42 * v.sin});
        const uint32_t square[] = {i, next_row + column, next_row + next,
                                   i, next_row + next,   row * across + next};
        for (size_t k = 0; k < COUNT_OF(square); k++)
            fits = fits && ARRAY_PUSH(&ring->indices, square[k]);
        require(fits, "out of memory");
    }
}

static tempera_scene *load_as_scene(const subject *ring)
{
    buffer file = {0}, text = {0};
    for (const tempera_vec3 *at = ring->vertices.items;
         at < ring->vertices.items + ring->vertices.count; at++)
        buffer_format(&file, "v %.17g %.17g %.17g\n", at->x, at->y, at->z);
    for (const uint32_t *at = ring->indices.items; at < ring->indices.items + ring->indices.count;
         at += 3)
        buffer_format(&file, "f %u %u %u\n", at[0] + 1, at[1] + 1, at[2] + 1);
    require_ok(file_write_buffer(scratch_path("ring.obj"), &file, NULL));
    buffer_format(&text,
                  "size: [%d, %d]\nframes: %d\ncamera: {at: [0, 0, 6]}\nworld:\n"
                  "  - mesh: {file: ring.obj, fill: '#%06x', rotate: {y: %d * frame}}\n",
                  WIDTH, HEIGHT, TIMED_FRAMES, FILL & 0xFFFFFF, DEGREES_PER_FRAME);
    require_ok(file_write_buffer(scratch_path("ring.yaml"), &text, NULL));
    return load_timed_scene(TEMPERA_DEF(scene_def, .path = scratch_path("ring.yaml")));
}

typedef void frame_painter(const subject *ring, int32_t frame, const tempera_image *image);

static void paint_scene(const subject *ring, int32_t frame, const tempera_image *image)
{
    require_ok(tempera_workspace_draw(ring->workspace, frame, image, NULL));
}

static void begin_frame(tempera_canvas *canvas, int32_t frame)
{
    tempera_canvas_clear(canvas);
    tempera_canvas_set_view(canvas, TEMPERA_DEF(view, .at = {0, 0, 6}));
    tempera_canvas_rotate(canvas, (tempera_vec3){0, 1, 0}, DEGREES_PER_FRAME * frame);
}

static void paint_mesh(const subject *ring, int32_t frame, const tempera_image *image)
{
    begin_frame(ring->canvas, frame);
    tempera_canvas_add_mesh(ring->canvas, ring->mesh, TEMPERA_DEF(material, .fill = FILL));
    require_ok(tempera_canvas_paint(ring->canvas, image, NULL));
}

static void paint_faces(const subject *ring, int32_t frame, const tempera_image *image)
{
    begin_frame(ring->canvas, frame);
    const tempera_vec3 *all = ring->vertices.items;
    const tempera_style *style = TEMPERA_DEF(style, .fill = FILL);
    for (const uint32_t *at = ring->indices.items; at < ring->indices.items + ring->indices.count;
         at += 3)
        tempera_canvas_add_face(ring->canvas, (tempera_vec3[]){all[at[0]], all[at[1]], all[at[2]]},
                                3, style);
    require_ok(tempera_canvas_paint(ring->canvas, image, NULL));
}

/// The mean over the frames of the least of several runs.
static double milliseconds(frame_painter *paint, const subject *ring, int runs,
                           const tempera_image *image)
{
    double least[TIMED_FRAMES], total = 0;
    for (int run = 0; run < runs; run++)
        for (int32_t frame = 0; frame < TIMED_FRAMES; frame++) {
            double start = cpu_seconds();
            paint(ring, frame, image);
            least[frame] = maths_min(run ? least[frame] : HUGE_VAL, cpu_seconds() - start);
            total += run == runs - 1 ? least[frame] : 0;
        }
    return 1e3 * total / TIMED_FRAMES;
}

static void print_row(const char *name, uint32_t around)
{
    static uint8_t pixels[2][HEIGHT][4 * WIDTH];
    tempera_image theirs = {pixels[0][0], WIDTH, HEIGHT, 0},
                  ours = {pixels[1][0], WIDTH, HEIGHT, 0};
    subject ring = {0};
    make_ring(&ring, around);
    tempera_scene *scene = load_as_scene(&ring);
    require_ok(tempera_workspace_create(scene, &ring.workspace));
    require_ok(tempera_canvas_create(TEMPERA_DEF(canvas_def, WIDTH, HEIGHT, 0xFFFFFFFF),
                                     &ring.canvas, NULL));
    require_ok(tempera_mesh_create(
        TEMPERA_DEF(mesh_def, .vertices = ring.vertices.items, .vertex_count = ring.vertices.count,
                    .indices = ring.indices.items, .index_count = ring.indices.count),
        &ring.mesh, NULL));
    double in_scene = milliseconds(paint_scene, &ring, RUNS, &theirs);
    double as_mesh = milliseconds(paint_mesh, &ring, RUNS, &ours);
    require(tempera_image_matches(&theirs, &ours, NULL, NULL), "the canvas drew another picture");
    printf("| %s | %.1f | **%.1f** | %.0f |\n", name, in_scene, as_mesh,
           milliseconds(paint_faces, &ring, 2, &ours));
    tempera_mesh_destroy(ring.mesh);
    tempera_canvas_destroy(ring.canvas);
    tempera_workspace_destroy(ring.workspace);
    tempera_scene_destroy(scene);
    ARRAY_FREE(&ring.vertices);
    ARRAY_FREE(&ring.indices);
}

int main(void)
{
    puts(
        "| 1080p mesh | In a scene | On a canvas | On a canvas, face by face |\n|---|--:|--:|--:|");
    print_row("10,000 triangles", 100);
    print_row("100,000 triangles", 316);
    print_row("1,000,000 triangles", 1000);
    return 0;
}
