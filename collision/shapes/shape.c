#include "collision/shapes/shape.h"

#include "base/sized.h"
#include "base/status.h"
#include "collision/shapes/region.h"
#include "collision/shapes/round.h"

#define OUT_OF_RANGE "a number is not finite, or is larger than 1e18"

tempera_shape shape_copy(const tempera_shape *given)
{
    tempera_shape shape;
    definition_copy(&shape, sizeof shape, given);
    bool is_rect = shape.kind == TEMPERA_SHAPE_RECT;
    if (!is_rect && shape.kind != TEMPERA_SHAPE_CAPSULE && shape.kind != TEMPERA_SHAPE_ELLIPSE)
        shape.spin = 0;
    if (!is_rect && shape.kind != TEMPERA_SHAPE_POLYGON)
        shape.corner_radius = 0;
    return shape;
}

vec2 shape_pivot(const tempera_shape *shape)
{
    return shape->kind == TEMPERA_SHAPE_CAPSULE ? vec2_mix(shape->from, shape->to, 0.5) : shape->at;
}

static bool number_fits(double number)
{
    return fabs(number) <= SHAPE_LARGEST_NUMBER;
}

static bool vector_fits(vec2 v)
{
    return number_fits(v.x) && number_fits(v.y);
}

static const char *polygon_error(const tempera_shape *shape)
{
    if (!shape->points || shape->point_count == 0)
        return "a polygon has no points";
    if (shape->point_count > SHAPE_MAX_CORNERS)
        return "a polygon has more than 10000 points";
    for (size_t i = 0; i < shape->point_count; i++)
        if (!vector_fits(shape->points[i]))
            return OUT_OF_RANGE;
    return NULL;
}

const char *tempera_shape_fault(const tempera_shape *shape)
{
    tempera_shape own = shape_copy(shape);
    if (own.struct_size < offsetof(tempera_shape, spin) + sizeof own.spin)
        return "struct_size is not set";
    if (!vector_fits(own.velocity) || !number_fits(own.spin) || !number_fits(own.corner_radius))
        return OUT_OF_RANGE;
    if (own.corner_radius < 0)
        return "a corner radius is negative";
    switch (own.kind) {
    case TEMPERA_SHAPE_POINT:
        return vector_fits(own.at) ? NULL : OUT_OF_RANGE;
    case TEMPERA_SHAPE_CIRCLE:
        if (!vector_fits(own.at) || !number_fits(own.radius))
            return OUT_OF_RANGE;
        return own.radius < 0 ? "a radius is negative" : NULL;
    case TEMPERA_SHAPE_CAPSULE:
        if (!vector_fits(own.from) || !vector_fits(own.to) || !number_fits(own.radius))
            return OUT_OF_RANGE;
        return own.radius < 0 ? "a radius is negative" : NULL;
    case TEMPERA_SHAPE_RECT:
    case TEMPERA_SHAPE_ELLIPSE:
        if (!vector_fits(own.at) || !vector_fits(own.size) || !number_fits(own.angle))
            return OUT_OF_RANGE;
        return own.size.x < 0 || own.size.y < 0 ? "a size is negative" : NULL;
    case TEMPERA_SHAPE_SEGMENT:
        return vector_fits(own.from) && vector_fits(own.to) ? NULL : OUT_OF_RANGE;
    case TEMPERA_SHAPE_POLYGON:
        return polygon_error(&own);
    }
    return "the kind of shape is unknown";
}

static body swollen(body core, double radius)
{
    core.radius = radius;
    return core;
}

static body rect_body(const tempera_shape *rect, double corner_radius)
{
    static const vec2 signs[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    sin_cos angle = maths_sin_cos_degrees(rect->angle);
    double radius = maths_min(corner_radius, maths_min(rect->size.x, rect->size.y) / 2);
    vec2 half = {rect->size.x / 2 - radius, rect->size.y / 2 - radius}, corners[COUNT_OF(signs)];
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        vec2 arm = {signs[i].x * half.x, signs[i].y * half.y};
        corners[i] = vec2_add(rect->at, vec2_turn(arm, angle));
    }
    return swollen(body_of_corners(corners, COUNT_OF(corners)), radius);
}

static body ellipse_body(const tempera_shape *ellipse, effort *work)
{
    // A circle or a segment is a rect that is rounded as far as it can be.
    vec2 half = vec2_scale(ellipse->size, 0.5);
    if (half.x == half.y || half.x == 0 || half.y == 0)
        return rect_body(ellipse, HUGE_VAL);
    sin_cos angle = maths_sin_cos_degrees(ellipse->angle);
    return round_ellipse(ellipse->at, vec2_turn((vec2){half.x, 0}, angle),
                         vec2_turn((vec2){0, half.y}, angle), work);
}

static body body_at_rest(const tempera_shape *shape, effort *work)
{
    switch (shape->kind) {
    case TEMPERA_SHAPE_CIRCLE:
        return swollen(body_of_corners(&shape->at, 1), shape->radius);
    case TEMPERA_SHAPE_RECT:
        return rect_body(shape, shape->corner_radius);
    case TEMPERA_SHAPE_ELLIPSE:
        return ellipse_body(shape, work);
    case TEMPERA_SHAPE_SEGMENT:
    case TEMPERA_SHAPE_CAPSULE:
        return swollen(body_of_corners((const vec2[]){shape->from, shape->to}, 2),
                       shape->kind == TEMPERA_SHAPE_CAPSULE ? shape->radius : 0);
    case TEMPERA_SHAPE_POLYGON:
        return shape->corner_radius > 0
                   ? round_polygon(shape->points, shape->point_count, shape->corner_radius, work)
                   : region_of_polygon(shape->points, shape->point_count, work);
    default:
        return body_of_corners(&shape->at, 1);
    }
}

tempera_status shape_body(const tempera_shape *given, body *out)
{
    *out = (body){0};
    if (tempera_shape_fault(given))
        return TEMPERA_BAD_INPUT;
    tempera_shape shape = shape_copy(given);
    effort work = {0};
    *out = body_at_rest(&shape, &work);
    out->velocity = shape.velocity;
    if (shape.spin != 0 && out->count > 1) {
        out->center = shape_pivot(&shape);
        out->spin = shape.spin;
    }
    if (effort_status(&work) != TEMPERA_OK)
        body_free(out);
    return effort_status(&work);
}
