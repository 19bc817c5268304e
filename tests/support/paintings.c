#include "tests/support/paintings.h"

#include <criterion/criterion.h>

#include "renderer/image/pixels.h"
#include "renderer/raster/rasterizer.h"
#include "tests/support/colors.h"
#include "tests/support/geometry.h"

const char *const kernel_settings[3] = {"off", "avx2", "on"};

exact_color exact_of_color(tempera_color color)
{
    double alpha = color_alpha(color) / 255.0;
    return (exact_color){color_red(color) * alpha, color_green(color) * alpha,
                         color_blue(color) * alpha, color_alpha(color)};
}

exact_color exact_of_pixel(const bitmap *image, int32_t x, int32_t y)
{
    return exact_of_color(color_of_bytes(bitmap_at(image, x, y)));
}

exact_color exact_over(exact_color over, double coverage, exact_color under)
{
    double rest = 1 - coverage * over.alpha / 255;
    return (exact_color){
        over.red * coverage + under.red * rest, over.green * coverage + under.green * rest,
        over.blue * coverage + under.blue * rest, over.alpha * coverage + under.alpha * rest};
}

exact_color exact_add(exact_color sum, exact_color more, double weight)
{
    return (exact_color){sum.red + more.red * weight, sum.green + more.green * weight,
                         sum.blue + more.blue * weight, sum.alpha + more.alpha * weight};
}

double exact_distance(exact_color a, exact_color b)
{
    return fmax(fmax(fabs(a.red - b.red), fabs(a.green - b.green)),
                fmax(fabs(a.blue - b.blue), fabs(a.alpha - b.alpha)));
}

bitmap painting_of(const display_list *list)
{
    bitmap image = {malloc((size_t)list->width * list->height * 4), list->width, list->height};
    rasterizer *painter;
    cr_assert_eq(rasterizer_create(&painter), TEMPERA_OK);
    raster_target target = {image.pixels, 4 * list->width, 0, list->height};
    cr_assert_eq(rasterizer_paint(painter, list, &target), TEMPERA_OK);
    rasterizer_destroy(painter);
    return image;
}

bitmap random_bitmap(random_stream *random, int32_t width, int32_t height, bool has_alpha)
{
    size_t size = (size_t)width * height * 4;
    bitmap image = {malloc(size), width, height};
    for (size_t i = 0; i < size; i++)
        image.pixels[i] = i % 4 == 3 && !has_alpha ? 255 : (uint8_t)random_bits(random);
    return image;
}

static path_view closed_path(const vec2 *corners, size_t count)
{
    static const uint8_t verbs[] = {PATH_MOVE, PATH_LINE, PATH_LINE, PATH_LINE,
                                    PATH_LINE, PATH_LINE, PATH_LINE};
    cr_assert_leq(count, COUNT_OF(verbs));
    return (path_view){verbs, corners, count, count};
}

void add_polygon(display_list *list, const vec2 *corners, size_t count, bool even_odd,
                 tempera_color color)
{
    cr_assert_eq(
        paint_add_fill(list, closed_path(corners, count), &TRANSFORM2_IDENTITY, even_odd, color),
        TEMPERA_OK);
}

/// Keeps the part where the dot product with `normal` is at most `limit`.
static size_t keep_side(vec2 *corners, size_t count, vec2 normal, double limit)
{
    vec2 kept[2 * MAX_RANDOM_CORNERS];
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        vec2 a = corners[i], b = corners[(i + 1) % count];
        double past_a = vec2_dot(a, normal) - limit, past_b = vec2_dot(b, normal) - limit;
        if (past_a <= 0)
            kept[kept_count++] = a;
        if ((past_a <= 0) != (past_b <= 0))
            kept[kept_count++] = vec2_mix(a, b, past_a / (past_a - past_b));
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

double area_in_pixel(const vec2 *corners, size_t count, int32_t x, int32_t y)
{
    vec2 part[2 * MAX_RANDOM_CORNERS];
    for (size_t i = 0; i < count; i++)
        part[i] = vec2_sub(corners[i], (vec2){x, y});
    count = keep_side(part, count, (vec2){1, 0}, 1);
    count = keep_side(part, count, (vec2){-1, 0}, 0);
    count = keep_side(part, count, (vec2){0, 1}, 1);
    count = keep_side(part, count, (vec2){0, -1}, 0);
    return fabs(shoelace_area(part, count));
}

uint32_t random_convex(random_stream *random, vec2 center, double reach,
                       vec2 corners[MAX_RANDOM_CORNERS])
{
    uint32_t count = 3 + random_below(random, MAX_RANDOM_CORNERS - 2);
    double thinness = random_below(random, 4) ? 1 : random_between(random, 0, 0.05);
    double angle = random_below(random, 2) ? random_between(random, 0, 360)
                                           : 90.0 * random_below(random, 4) + thinness;
    vec2 scale = {reach, reach * thinness * (random_below(random, 2) ? 1 : -1)};
    transform2 place = transform2_place(scale, angle, center);
    for (uint32_t i = 0; i < count; i++) {
        double turn = 2 * M_PI * (i + random_between(random, 0, 0.9)) / count;
        corners[i] = transform2_point(&place, (vec2){cos(turn), sin(turn)});
    }
    return count;
}

vec2 random_place(random_stream *random, const display_list *list)
{
    double x = random_between(random, -5, list->width + 5);
    return (vec2){x, random_between(random, -5, list->height + 5)};
}

tempera_color random_color(random_stream *random, bool may_be_translucent)
{
    tempera_color color = (tempera_color)random_bits(random);
    return may_be_translucent && random_below(random, 2) ? color : color | 0xFF000000;
}

static const gradient_stop sample_stops[] = {{0, 0xFFFF0000}, {0.4, 0xFFFFD700}, {1, 0x80000080}};

static tempera_status add_random_thing(display_list *list, random_stream *random,
                                       const bitmap *sprite)
{
    vec2 at = random_place(random, list), corners[MAX_RANDOM_CORNERS];
    double reach = exp(random_between(random, -1, 5));
    tempera_color color = random_color(random, true);
    uint32_t count = random_convex(random, at, reach, corners);
    path_view outline = closed_path(corners, count);
    stroke_pen pen = {.width = reach / 5, .join = STROKE_JOIN_ROUND};
    transform2 place = transform2_place((vec2){reach / 20, reach / 30}, color % 3 * 25, at);
    switch (random_below(random, 12)) {
    case 0:
        return paint_add_circle(list, at, reach, color);
    case 1:
        return paint_add_fill(list, outline, &TRANSFORM2_IDENTITY, color & 1, color);
    case 2:
        return paint_add_stroke(list, outline, &TRANSFORM2_IDENTITY, &pen, color);
    case 3:
        return paint_add_image(list, sprite, &place, color_alpha(color) / 255.0);
    case 4: {
        paint_source source = {color & 1 ? PAINT_LINEAR_GRADIENT : PAINT_RADIAL_GRADIENT,
                               color,
                               place,
                               sample_stops,
                               COUNT_OF(sample_stops),
                               color % 3,
                               {0.2, 0.4}};
        return paint_fill_with(list, outline, &TRANSFORM2_IDENTITY, false, &source);
    }
    case 5:
        paint_add_fill(list, closed_path(corners, 3), &TRANSFORM2_IDENTITY, false,
                       ~color | 0xFF000000);
        corners[0] = vec2_mix(corners[0], corners[1], 2);
        return paint_add_fill(list, closed_path(corners, 3), &TRANSFORM2_IDENTITY, false, color);
    default:
        return paint_add_face(list, corners, NULL, count, color);
    }
}

void add_random_things(display_list *list, random_stream *random, int count, const bitmap *sprite)
{
    for (int i = 0; i < count; i++) {
        if (random_below(random, 16)) {
            cr_assert_eq(add_random_thing(list, random, sprite), TEMPERA_OK);
            continue;
        }
        vec2 a = random_place(random, list), b = random_place(random, list);
        vec2 corners[4];
        paint_clip clip = {path_of_box((box2){a, b}, corners), TRANSFORM2_IDENTITY};
        double opacity = random_below(random, 2) ? 1 : 0.6;
        cr_assert_eq(paint_begin_group(list, random_below(random, 3) ? &clip : NULL, opacity),
                     TEMPERA_OK);
        add_random_things(list, random, count / 4, sprite);
        cr_assert_eq(paint_end_group(list), TEMPERA_OK);
    }
}

void add_paint_sampler(display_list *list)
{
    static uint8_t texel[] = {40, 160, 90, 200};
    static const bitmap picture = {texel, 1, 1};
    const transform2 *in_place = &TRANSFORM2_IDENTITY;
    vec2 corners[4];
    for (int i = 0; i < 6; i++) {
        vec2 low = {20 * (i - i % 2), 30 * (i % 2)}, middle = {low.x + 20, low.y + 15};
        paint_source source =
            i % 2 ? paint_radial_gradient(sample_stops, 3, middle, (vec2){26, 19})
                  : paint_linear_gradient(sample_stops, 2 + i / 4, (vec2){low.x + 10, 0},
                                          (vec2){low.x + 30, i == 2 ? 0 : 9});
        source.spread = i == 3 ? SPREAD_REFLECT : (gradient_spread)(i / 2);
        source.focus = (vec2){0.2, 0.1};
        source.color = i == 4 ? 0x80FFFFFF : 0xFFFFFFFF;
        paint_fill_with(list, path_of_box((box2){low, {low.x + 38, low.y + 28}}, corners), in_place,
                        false, &source);
    }
    path_builder ring = {0};
    path_circle(&ring, (vec2){30, 90}, 24);
    path_circle(&ring, (vec2){30, 90}, 10);
    paint_begin_group(list, &(paint_clip){path_of(&ring), *in_place, true}, 1);
    paint_begin_group(list, NULL, 0.6);
    paint_add_circle(list, (vec2){20, 90}, 22, 0xFF0000FF);
    paint_add_circle(list, (vec2){40, 90}, 22, 0xFFFF0000);
    paint_end_group(list);
    paint_end_group(list);
    transform2 beside = transform2_place((vec2){1, 1}, 0, (vec2){58, 0});
    paint_source texture = {
        PAINT_BITMAP, 0xC0FFFFFF, {{200, 0}, {0, 200}, {-70, 0}}, .image = &picture};
    paint_fill_with(list, path_of(&ring), &beside, true, &texture);
    paint_source along = paint_linear_gradient(sample_stops, 3, (vec2){6, 0}, (vec2){54, 0});
    paint_stroke_with(list, path_of(&ring), &beside, &(stroke_pen){.width = 4}, &along);
    path_free(&ring);
}
