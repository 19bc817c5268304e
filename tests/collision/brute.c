#include "tests/collision/brute.h"

#include "tests/support/geometry.h"

const tempera_shape *shape_of(sample *held)
{
    held->plain.points = held->corners;
    return &held->plain;
}

vec2 turned(vec2 v, double degrees)
{
    double angle = degrees * M_PI / 180;
    return (vec2){v.x * cos(angle) - v.y * sin(angle), v.x * sin(angle) + v.y * cos(angle)};
}

static vec2 random_vector(random_stream *random, double reach)
{
    double x = random_between(random, -reach, reach);
    return (vec2){x, random_between(random, -reach, reach)};
}

sample sample_at_random(random_stream *random)
{
    sample made = {{sizeof(tempera_shape), (tempera_shape_kind)random_below(random, 5)}};
    tempera_shape *shape = &made.plain;
    shape->at = random_vector(random, 4);
    shape->radius = random_between(random, 0.1, 5);
    shape->size = vec2_add(random_vector(random, 4), (vec2){4.1, 4.1});
    shape->angle = random_between(random, -180, 180);
    shape->from = random_vector(random, 7);
    shape->to = random_vector(random, 7);
    shape->velocity = random_vector(random, 10);
    shape->point_count = 3 + random_below(random, SAMPLE_MAX_CORNERS - 2);
    double step = (random_below(random, 2) ? 360.0 : -360.0) / (double)shape->point_count;
    for (size_t i = 0; i < shape->point_count; i++) {
        vec2 spoke = {random_between(random, 0.5, 6), 0};
        made.corners[i] = vec2_add(shape->at, turned(spoke, shape->angle + step * (double)i));
    }
    return made;
}

static vec2 lattice_vector(random_stream *random)
{
    double x = random_below(random, 5) - 2.0;
    return (vec2){x, random_below(random, 5) - 2.0};
}

sample sample_on_lattice(random_stream *random)
{
    sample made = {{sizeof(tempera_shape), (tempera_shape_kind)random_below(random, 5)}};
    tempera_shape *shape = &made.plain;
    shape->at = lattice_vector(random);
    shape->radius = random_below(random, 3);
    shape->size = vec2_add(lattice_vector(random), (vec2){2, 2});
    shape->angle = 90.0 * random_below(random, 4);
    shape->from = lattice_vector(random);
    shape->to = lattice_vector(random);
    shape->velocity = lattice_vector(random);
    shape->point_count = 1 + random_below(random, 6);
    for (size_t i = 0; i < shape->point_count; i++)
        made.corners[i] = lattice_vector(random);
    return made;
}

sample sample_placed(sample held, double degrees, vec2 move)
{
    tempera_shape *shape = &held.plain;
    shape->at = vec2_add(turned(shape->at, degrees), move);
    shape->from = vec2_add(turned(shape->from, degrees), move);
    shape->to = vec2_add(turned(shape->to, degrees), move);
    shape->velocity = turned(shape->velocity, degrees);
    shape->angle += degrees;
    for (size_t i = 0; i < shape->point_count; i++)
        held.corners[i] = vec2_add(turned(held.corners[i], degrees), move);
    return held;
}

sample sample_after(sample held, double time)
{
    held.plain.angle += held.plain.spin * time;
    return sample_placed(held, 0, vec2_scale(held.plain.velocity, time));
}

/// A closed loop of corners, swollen by a radius.
typedef struct {
    vec2 corners[SAMPLE_MAX_CORNERS + 1]; ///< The first is repeated at the end.
    size_t count;
    double radius;
} loop;

static loop loop_of(const sample *held)
{
    const tempera_shape *shape = &held->plain;
    loop out = {{shape->at}, 1, shape->kind == TEMPERA_SHAPE_CIRCLE ? shape->radius : 0};
    if (shape->kind == TEMPERA_SHAPE_SEGMENT)
        out = (loop){{shape->from, shape->to}, 2};
    if (shape->kind == TEMPERA_SHAPE_POLYGON)
        for (out.count = 0; out.count < shape->point_count; out.count++)
            out.corners[out.count] = held->corners[out.count];
    if (shape->kind == TEMPERA_SHAPE_RECT)
        for (out.count = 0; out.count < 4; out.count++) {
            vec2 arm = {shape->size.x * (out.count % 3 ? 0.5 : -0.5),
                        shape->size.y * (out.count < 2 ? -0.5 : 0.5)};
            out.corners[out.count] = vec2_add(shape->at, turned(arm, shape->angle));
        }
    out.corners[out.count] = out.corners[0];
    return out;
}

static double distance_to_edges(const loop *outline, vec2 point)
{
    double least = HUGE_VAL;
    for (size_t i = 0; i < outline->count; i++)
        least =
            fmin(least, distance_to_segment(point, outline->corners[i], outline->corners[i + 1]));
    return least;
}

static double side_of(const vec2 *ends, vec2 point)
{
    return vec2_cross(vec2_sub(ends[1], ends[0]), vec2_sub(point, ends[0]));
}

static bool winds_around(const loop *outline, vec2 point)
{
    int turns = 0;
    for (const vec2 *ends = outline->corners; ends < outline->corners + outline->count; ends++) {
        turns += ends[0].y <= point.y && ends[1].y > point.y && side_of(ends, point) > 0;
        turns -= ends[0].y > point.y && ends[1].y <= point.y && side_of(ends, point) < 0;
    }
    return turns != 0;
}

static bool straddles(const vec2 *line, const vec2 *ends)
{
    return side_of(line, ends[0]) * side_of(line, ends[1]) < -1e-26;
}

/// From the corners of `a` to `b`.
static double one_way_distance(const loop *a, const loop *b)
{
    double least = HUGE_VAL;
    for (size_t i = 0; i < a->count; i++) {
        least =
            winds_around(b, a->corners[i]) ? 0 : fmin(least, distance_to_edges(b, a->corners[i]));
        for (size_t j = 0; j < b->count; j++)
            if (straddles(a->corners + i, b->corners + j) &&
                straddles(b->corners + j, a->corners + i))
                return 0;
    }
    return least;
}

double brute_distance(sample a, sample b)
{
    loop first = loop_of(&a), second = loop_of(&b);
    double cores = fmin(one_way_distance(&first, &second), one_way_distance(&second, &first));
    return fmax(cores - first.radius - second.radius, 0);
}

double brute_distance_to_outline(sample held, vec2 point)
{
    loop outline = loop_of(&held);
    return fabs(distance_to_edges(&outline, point) - outline.radius);
}

tempera_contact contact_of(tempera_shape a, tempera_shape b)
{
    tempera_contact contact = {sizeof contact};
    if (tempera_shapes_contact(&a, &b, &contact) != TEMPERA_OK)
        cr_assert_fail("no contact was given");
    return contact;
}

tempera_collision sweep_of(const tempera_shape *a, const tempera_shape *b, double interval)
{
    tempera_collision collision = {sizeof collision};
    if (tempera_shapes_sweep(a, b, interval, &collision) != TEMPERA_OK)
        cr_assert_fail("no collision was given");
    return collision;
}
