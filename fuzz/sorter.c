// Any faces and lines, on a coarse grid so that they often touch, cross and share planes. They
// go through the sort, and then through the depth test.
#include "fuzz/fuzz.h"
#include "renderer/pipeline.h"
#include "renderer/raster/rasterizer.h"

enum {
    MAX_CORNERS = 6,
    MAX_BYTES = 400,
};

static world_view view_of(uint8_t choice, double scale)
{
    vec3 at = choice & 1 ? (vec3){0, 0, 9} : choice & 2 ? (vec3){1, 2, 1} : (vec3){7, 5, 9};
    return (world_view){.camera = {.at = vec3_scale(at, scale),
                                   .orthographic = choice & 4,
                                   .fov = 50,
                                   .height = 9 * scale},
                        .sort = (choice & 24) == 24 ? WORLD_SORT_CENTROID : WORLD_SORT_EXACT,
                        .size = {64, 48},
                        .placement = TRANSFORM2_IDENTITY};
}

/// Returns the bytes used.
static size_t add_thing(draw_list *world, const uint8_t *bytes, double scale)
{
    static const tempera_color fills[] = {0xFFFF0000, 0xFF00FF00, 0x800000FF, 0};
    uint8_t choice = bytes[0];
    size_t count = 3 + choice % (MAX_CORNERS - 2);
    vec3 corners[MAX_CORNERS];
    for (size_t i = 0; i < count; i++) {
        const uint8_t *two = bytes + 1 + 2 * i;
        double hair = (two[1] >> 3 & 3) == 3 ? 1e-9 : 0;
        vec3 corner = {(two[0] & 7) - 4, (two[0] >> 3 & 7) - 4, (two[1] & 7) - 4 + hair};
        corners[i] = vec3_scale(corner, scale);
    }
    transform3 place = TRANSFORM3_IDENTITY;
    material style = {.fill = fills[choice >> 2 & 3],
                      .stroke = choice & 16 ? 0xFF000000 : 0,
                      .stroke_width = 1,
                      .edges = choice & 64 ? OUTLINE_CREASES : OUTLINE_ALL,
                      .hidden = choice & 32 ? HIDDEN_LINES_DASHED : HIDDEN_LINES_OMITTED};
    line_style line = {.color = fills[choice >> 2 & 3] | 0x40000000,
                       .pen.width = 2,
                       .end_head = choice & 1 ? 8 : 0,
                       .hidden = choice & 16 ? HIDDEN_LINES_DASHED : HIDDEN_LINES_OMITTED};
    fuzz_require((choice >= 224 ? draw_list_add_line(world, corners, count, &place, &line)
                                : draw_list_add_polygon(world, corners, count, &place, &style)) ==
                 TEMPERA_OK);
    return 1 + 2 * count;
}

static void draw_with_depth_test(pipeline *stages, const draw_list *world, display_list *list)
{
    static uint8_t pixels[48][64][4];
    rasterizer *painter = NULL;
    list->allows_depth_test = true;
    display_list_begin(list, 64, 48, 0xFFFFFFFF);
    fuzz_require(depth_path_paint(&stages->depth, world, list) == TEMPERA_OK &&
                 rasterizer_create(&painter) == TEMPERA_OK &&
                 rasterizer_paint(painter, list,
                                  &(raster_target){(uint8_t *)pixels, sizeof pixels[0],
                                                   .row_count = 48}) == TEMPERA_OK);
    rasterizer_destroy(painter);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const double scales[] = {1, 1e-6, 1e6, 0.1};
    if (!size || size > MAX_BYTES)
        return 0;
    double scale = scales[bytes[0] >> 6];
    world_view view = view_of(bytes[0], scale);
    draw_list world = {0};
    draw_list_begin(&world, &view);
    for (size_t at = 1; at + 1 + 2 * MAX_CORNERS <= size;)
        at += add_thing(&world, bytes + at, scale);
    display_list list = {0};
    display_list_begin(&list, 64, 48, 0xFFFFFFFF);
    pipeline stages = {0};
    fuzz_require(pipeline_paint(&stages, &world, &list) == TEMPERA_OK);
    draw_with_depth_test(&stages, &world, &list);
    display_list_free(&list);
    pipeline_free(&stages);
    draw_list_free(&world);
    return 0;
}
