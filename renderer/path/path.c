#include "renderer/path/path.h"

#include <string.h>

#include "base/fillet.h"
#include "base/status.h"

void path_clear(path_builder *out)
{
    out->verbs.count = out->points.count = 0;
    out->failed = false;
}

void path_free(path_builder *out)
{
    ARRAY_FREE(&out->verbs);
    ARRAY_FREE(&out->points);
    out->failed = false;
}

tempera_status path_status(const path_builder *built)
{
    return status_of_memory(!built->failed);
}

path_view path_of(const path_builder *built)
{
    return (path_view){built->verbs.items, built->points.items, built->verbs.count,
                       built->points.count};
}

tempera_status path_keep(const path_builder *built, arena *pool, path_view *out)
{
    TRY(path_status(built));
    *out = path_of(built);
    out->verbs = arena_copy(pool, out->verbs, out->verb_count);
    out->points = arena_copy(pool, out->points, out->point_count * sizeof(vec2));
    return status_of_memory(out->verbs && out->points);
}

static bool reserve(path_builder *out, size_t verbs, size_t points)
{
    out->failed = out->failed || !ARRAY_RESERVE(&out->verbs, out->verbs.count + verbs) ||
                  !ARRAY_RESERVE(&out->points, out->points.count + points);
    return !out->failed;
}

static void add(path_builder *out, path_verb verb, const vec2 *points, size_t count)
{
    if (!reserve(out, 1, count))
        return;
    out->verbs.items[out->verbs.count++] = (uint8_t)verb;
    for (size_t i = 0; i < count; i++)
        out->points.items[out->points.count++] = points[i];
}

static bool is_open(const path_builder *built)
{
    return built->verbs.count && built->verbs.items[built->verbs.count - 1] != PATH_CLOSE;
}

void path_move(path_builder *out, vec2 to)
{
    add(out, PATH_MOVE, &to, 1);
}

void path_line(path_builder *out, vec2 to)
{
    add(out, is_open(out) ? PATH_LINE : PATH_MOVE, &to, 1);
}

void path_quad(path_builder *out, vec2 control, vec2 to)
{
    add(out, PATH_QUAD, (vec2[]){control, to}, 2);
}

void path_cubic(path_builder *out, vec2 first_control, vec2 second_control, vec2 to)
{
    add(out, PATH_CUBIC, (vec2[]){first_control, second_control, to}, 3);
}

void path_close(path_builder *out)
{
    if (is_open(out))
        add(out, PATH_CLOSE, NULL, 0);
}

static vec2 on_circle(vec2 center, double radius, double degrees)
{
    sin_cos angle = maths_sin_cos_degrees(degrees);
    return vec2_step(center, (vec2){angle.cos, angle.sin}, radius);
}

/// A cubic over 45 degrees strays by 4.2e-6 of the radius, and over half the angle by 64 times
/// less. The answer keeps that within a hundredth of a unit.
static double widest_piece(double radius)
{
    double degrees = 45, stray = 4.2e-6 * radius;
    for (; stray > 0.01 && degrees > 0.1; stray /= 64)
        degrees /= 2;
    return degrees;
}

/// Continues from the arc's first point.
static void add_arc(path_builder *out, vec2 center, double radius, double from, double sweep)
{
    sweep = maths_clamp(sweep, -360, 360);
    int pieces = (int)ceil(fabs(sweep) / widest_piece(radius) - 1e-9);
    if (pieces < 1)
        return;
    sin_cos quarter = maths_sin_cos_degrees(sweep / pieces / 4);
    // The usual cubic for an arc of angle a has handles 4/3 tan(a / 4) radii long.
    double handle = 4.0 / 3 * quarter.sin / quarter.cos;
    vec2 start = on_circle((vec2){0, 0}, radius, from);
    for (int i = 1; i <= pieces; i++) {
        vec2 end = on_circle((vec2){0, 0}, radius, from + sweep * i / pieces);
        path_cubic(out, vec2_add(center, vec2_step(start, vec2_perpendicular(start), handle)),
                   vec2_add(center, vec2_step(end, vec2_perpendicular(end), -handle)),
                   vec2_add(center, end));
        start = end;
    }
}

void path_arc(path_builder *out, vec2 center, double radius, double from, double sweep)
{
    path_line(out, on_circle(center, radius, from));
    add_arc(out, center, radius, from, sweep);
}

void path_circle(path_builder *out, vec2 center, double radius)
{
    path_move(out, on_circle(center, radius, 0));
    add_arc(out, center, radius, 0, 360);
    path_close(out);
}

void path_transform_from(path_builder *out, size_t first, const transform2 *map)
{
    for (size_t i = first; i < out->points.count; i++)
        out->points.items[i] = transform2_point(map, out->points.items[i]);
}

void path_ellipse(path_builder *out, vec2 center, vec2 radii)
{
    size_t first = out->points.count;
    double radius = maths_max(radii.x, radii.y);
    if (!(radius > 0))
        return;
    path_circle(out, (vec2){0, 0}, radius);
    transform2 squeeze = transform2_place(vec2_scale(radii, 1 / radius), 0, center);
    path_transform_from(out, first, &squeeze);
}

/// Finds the centre as in appendix B.2 of SVG 2, in the space where the ellipse is a circle.
void path_elliptical_arc(path_builder *out, vec2 radii, double degrees, bool large, bool positive,
                         vec2 to)
{
    if (!is_open(out))
        return;
    size_t first = out->points.count;
    vec2 from = out->points.items[first - 1];
    if (vec2_equal(from, to))
        return;
    double radius = maths_max(fabs(radii.x), fabs(radii.y));
    vec2 stretch = {fabs(radii.x) / radius, fabs(radii.y) / radius};
    transform2 from_circle = transform2_place(stretch, degrees, from), to_circle;
    if (!transform2_invert(&from_circle, &to_circle)) {
        path_line(out, to);
        return;
    }
    vec2 half = vec2_scale(transform2_direction(&to_circle, vec2_sub(to, from)), 0.5);
    double half_chord = vec2_length(half);
    radius = maths_max(radius, half_chord);
    double height = sqrt((radius - half_chord) * (radius + half_chord));
    vec2 center =
        vec2_step(half, vec2_perpendicular(vec2_unit(half)), large == positive ? -height : height);
    double small = 2 * maths_degrees(maths_atan2(half_chord, height));
    double sweep = (large ? 360 - small : small) * (positive ? 1 : -1);
    if (isfinite(center.x + center.y + sweep))
        add_arc(out, center, radius, maths_degrees(maths_atan2(-center.y, -center.x)), sweep);
    path_transform_from(out, first, &from_circle);
    // An arc too flat to count is a line; any other must end exactly where it was told to.
    if (out->points.count == first)
        path_line(out, to);
    else
        out->points.items[out->points.count - 1] = to;
}

void path_rect(path_builder *out, box2 box, double corner_radius)
{
    vec2 corners[4];
    path_polyline(out, path_of_box(box, corners).points, COUNT_OF(corners), true, corner_radius);
}

void path_polyline(path_builder *out, const vec2 *points, size_t count, bool closed,
                   double corner_radius)
{
    if (closed && count > 2 && vec2_equal(points[0], points[count - 1]))
        count--;
    for (size_t i = 0; i < count; i++) {
        fillet corner = {.start = points[i]};
        if (corner_radius > 0 && (closed || (i > 0 && i + 1 < count)))
            corner = fillet_of(points[(i + count - 1) % count], points[i], points[(i + 1) % count],
                               corner_radius);
        add(out, i ? PATH_LINE : PATH_MOVE, &corner.start, 1);
        if (corner.radius > 0)
            add_arc(out, corner.center, corner.radius, corner.from, corner.sweep);
    }
    if (closed && count)
        path_close(out);
}

/// The control point that leaves `at` for `toward`. It runs parallel to the line between the two
/// neighbours, as in a Catmull-Rom spline, but in proportion to its own edge, so that unevenly
/// spaced points make no loops.
static vec2 spline_control(vec2 behind, vec2 at, vec2 toward)
{
    double back = vec2_distance(at, behind), ahead = vec2_distance(toward, at);
    return ahead > 0 ? vec2_step(at, vec2_sub(toward, behind), ahead / (back + ahead) / 3) : at;
}

void path_smooth(path_builder *out, const vec2 *points, size_t count, bool closed)
{
    if (!count)
        return;
    path_move(out, points[0]);
    for (size_t i = 0; i < (closed ? count : count - 1); i++) {
        vec2 from = points[i], to = points[(i + 1) % count];
        vec2 before = closed || i > 0 ? points[(i + count - 1) % count] : from;
        vec2 after = closed || i + 2 < count ? points[(i + 2) % count] : to;
        path_cubic(out, spline_control(before, from, to), spline_control(after, to, from), to);
    }
    if (closed)
        path_close(out);
}

void path_append(path_builder *out, path_view source, const transform2 *placement)
{
    if (!source.verb_count || !reserve(out, source.verb_count, source.point_count))
        return;
    memcpy(out->verbs.items + out->verbs.count, source.verbs, source.verb_count);
    out->verbs.count += source.verb_count;
    for (size_t i = 0; i < source.point_count; i++)
        out->points.items[out->points.count++] = transform2_point(placement, source.points[i]);
}

static void reverse_verbs(uint8_t *verbs, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        uint8_t swapped = verbs[i];
        verbs[i] = verbs[count - 1 - i];
        verbs[count - 1 - i] = swapped;
    }
}

/// Of the contours that start at this verb and point.
static void reverse_from(path_builder *out, size_t first_verb, size_t first_point)
{
    vec2 *points = out->points.items;
    for (size_t low = first_point, high = out->points.count; low + 1 < high; low++, high--) {
        vec2 swapped = points[low];
        points[low] = points[high - 1];
        points[high - 1] = swapped;
    }
    // Each contour now ends with its move, which must come first, and may start with its close.
    uint8_t *verbs = out->verbs.items;
    reverse_verbs(verbs + first_verb, out->verbs.count - first_verb);
    for (size_t start = first_verb, i = start; i < out->verbs.count; i++) {
        if (verbs[i] != PATH_MOVE)
            continue;
        if (verbs[start] == PATH_CLOSE)
            verbs[i] = PATH_CLOSE;
        else
            memmove(verbs + start + 1, verbs + start, i - start);
        verbs[start] = PATH_MOVE;
        start = i + 1;
    }
}

void path_reverse(path_builder *out)
{
    if (out->verbs.count)
        reverse_from(out, 0, 0);
}

/// Twice the area within the points, control points included; positive if they wind clockwise.
static double signed_area(path_view outline)
{
    double area = 0;
    const vec2 *next = outline.points, *start = next;
    for (size_t i = 0; i < outline.verb_count; i++) {
        start = outline.verbs[i] == PATH_MOVE ? next : start;
        for (uint32_t left = path_verb_points(outline.verbs[i]); left; left--, next++)
            if (next != start)
                area += vec2_cross(vec2_sub(next[-1], *start), vec2_sub(*next, *start));
    }
    return area;
}

void path_append_clockwise(path_builder *out, path_view source, const transform2 *placement)
{
    size_t first_verb = out->verbs.count, first_point = out->points.count;
    path_append(out, source, placement);
    if (!out->failed && signed_area(source) * vec2_cross(placement->x, placement->y) < 0)
        reverse_from(out, first_verb, first_point);
}

box2 path_bounds(path_view outline)
{
    box2 bounds = BOX2_EMPTY;
    for (size_t i = 0; i < outline.point_count; i++)
        bounds = box2_include(bounds, outline.points[i]);
    return bounds;
}

size_t path_contour_count(path_view outline)
{
    size_t count = 0;
    for (size_t i = 0; i < outline.verb_count; i++)
        count += outline.verbs[i] == PATH_MOVE;
    return count;
}
