// Any faces, shapes, images and groups, at awkward places. All kernels must paint the same bytes.
#include <string.h>

#include "fuzz/fuzz.h"
#include "renderer/raster/rasterizer.h"

enum {
    LONGEST_SIDE = 64,
    CORNERS = 6,
    THING_SIZE = 3 + 4 * CORNERS,
    SPRITE_SIDE = 5,
};

/// Mostly on a fine grid around the picture; sometimes a hair off it, or vast.
static double coordinate(const uint8_t bytes[2])
{
    static const double scales[] = {1, 1, 1, 1 + 1e-13, 1e-9, 50, 1e9, 1e300};
    return (bytes[0] * 0.5 + (bytes[1] & 31) / 64.0 - 32) * scales[bytes[1] >> 5];
}

static tempera_status add_face(display_list *list, vec2 *corners, uint32_t count,
                               tempera_color color)
{
    for (uint32_t i = 0; i < count; i++)
        corners[i] = (vec2){maths_clamp(corners[i].x, -PAINT_FACE_MARGIN, PAINT_FACE_MARGIN),
                            maths_clamp(corners[i].y, -PAINT_FACE_MARGIN, PAINT_FACE_MARGIN)};
    return paint_add_face(list, corners, NULL, count, color);
}

static tempera_status add_clipped_circle(display_list *list, const vec2 *at, tempera_color color)
{
    vec2 corners[4];
    paint_clip clip = {path_of_box((box2){{0, 0}, {1, 1}}, corners), {at[0], at[1], at[2]}, false};
    fuzz_require(paint_begin_group(list, color % 5 ? &clip : NULL, color % 3 / 2.0) == TEMPERA_OK &&
                 paint_add_circle(list, at[3], at[4].x, color) == TEMPERA_OK &&
                 paint_add_circle(list, at[2], at[4].y, color) == TEMPERA_OK);
    return paint_end_group(list);
}

static tempera_status add_thing(display_list *list, const uint8_t *bytes, const bitmap *sprite)
{
    static const uint8_t lines[] = {PATH_MOVE, PATH_LINE, PATH_LINE,
                                    PATH_LINE, PATH_LINE, PATH_LINE};
    static const uint8_t curves[] = {PATH_MOVE, PATH_CUBIC, PATH_QUAD, PATH_CLOSE};
    vec2 at[CORNERS];
    for (size_t i = 0; i < CORNERS; i++)
        at[i] = (vec2){coordinate(bytes + 3 + 4 * i), coordinate(bytes + 5 + 4 * i)};
    uint32_t choice = bytes[0] >> 3, count = 3 + choice % 4;
    tempera_color color =
        (bytes[1] > 127 ? 255u : 2u * bytes[1]) << 24 | bytes[2] * 0x010305u % 0x1000000;
    path_view outline =
        choice & 4 ? (path_view){curves, at, 4, CORNERS} : (path_view){lines, at, count, count};
    stroke_pen pen = {
        at[5].x, choice % 3, choice / 3 % 3, choice & 16 ? 2 : 0, {3, 2}, .dash_offset = at[5].y};
    switch (bytes[0] & 7) {
    case 0:
        return paint_add_circle(list, at[0], at[1].x, color);
    case 1:
        return paint_add_fill(list, outline, &TRANSFORM2_IDENTITY, choice & 8, color);
    case 2:
        return paint_add_stroke(list, outline, &TRANSFORM2_IDENTITY, &pen, color);
    case 3:
        return paint_add_image(list, sprite, &(transform2){at[0], at[1], at[2]}, 0.9);
    case 4:
        return add_clipped_circle(list, at, color);
    case 5: {
        static const gradient_stop stops[] = {
            {0, 0xFFFF0000}, {0.5, 0x4000FF00}, {0.5, 0xFF0000FF}, {0.9, 0}};
        paint_source gradient = {choice & 8 ? PAINT_LINEAR_GRADIENT : PAINT_RADIAL_GRADIENT,
                                 color,
                                 {at[3], at[4], at[5]},
                                 stops,
                                 COUNT_OF(stops),
                                 choice % 3,
                                 .focus = at[2]};
        return paint_fill_with(list, outline, &TRANSFORM2_IDENTITY, false, &gradient);
    }
    default:
        return add_face(list, at, count, color);
    }
}

static void paint_with(const char *kernels, const display_list *list, const raster_target *target)
{
    rasterizer *painter;
    setenv("TEMPERA_SIMD", kernels, 1);
    fuzz_require(rasterizer_create(&painter) == TEMPERA_OK &&
                 rasterizer_paint(painter, list, target) == TEMPERA_OK);
    rasterizer_destroy(painter);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    uint8_t texels[4 * SPRITE_SIDE * SPRITE_SIDE];
    if (size < sizeof texels)
        return 0;
    memcpy(texels, bytes, sizeof texels);
    bitmap sprite = {texels, SPRITE_SIDE, SPRITE_SIDE};
    display_list list = {0};
    display_list_begin(&list, 1 + bytes[0] % LONGEST_SIDE, 1 + bytes[1] % LONGEST_SIDE,
                       bytes[2] * 0x01010101u);
    for (size_t at = 3; at + THING_SIZE <= size; at += THING_SIZE)
        fuzz_require(add_thing(&list, bytes + at, &sprite) == TEMPERA_OK);

    uint8_t expected[4 * LONGEST_SIDE * LONGEST_SIDE], found[sizeof expected];
    raster_target target = {expected, 4 * list.width, 0, list.height, false};
    paint_with("off", &list, &target);
    target.pixels = found;
    for (int variant = 0; variant < 2; variant++) {
        paint_with(variant ? "on" : "avx2", &list, &target);
        fuzz_require(memcmp(expected, found, (size_t)(target.stride * list.height)) == 0);
    }
    display_list_free(&list);
    return 0;
}
