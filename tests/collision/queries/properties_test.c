// Seeded pairs of every kind, in general position and degenerate, against brute force.
#include "base/array.h"
#include "tests/collision/brute.h"

enum {
    PAIRS = 4000,
    DIRECTIONS = 48,
    MOMENTS = 100,
};

static const double CLOSE = 1e-8, INTERVAL = 2;
static int seed;

/// Criterion's own assertions are too slow for so many.
#define CHECK(condition)                                           \
    do {                                                           \
        if (!(condition))                                          \
            cr_assert_fail("seed %d breaks %s", seed, #condition); \
    } while (0)

static void for_pairs(sample (*make)(random_stream *), void (*check)(sample a, sample b))
{
    for (seed = 0; seed < PAIRS; seed++) {
        random_stream random = {(uint64_t)seed};
        sample a = make(&random);
        check(a, make(&random));
    }
}

static tempera_contact contact_between(sample a, sample b)
{
    return contact_of(*shape_of(&a), *shape_of(&b));
}

static tempera_collision sweep_between(sample a, sample b)
{
    return sweep_of(shape_of(&a), shape_of(&b), INTERVAL);
}

static bool is_near(vec2 a, vec2 b)
{
    return vec2_distance(a, b) < 1e-6;
}

static bool some_move_parts(sample a, sample b, double length, int directions)
{
    for (int i = 0; i < directions; i++) {
        vec2 move = turned((vec2){length, 0}, 360.0 * i / directions);
        if (brute_distance(a, sample_placed(b, 0, move)) > 1e-12)
            return true;
    }
    return false;
}

static void check_rest(sample a, sample b)
{
    tempera_contact contact = contact_between(a, b);
    bool overlap;
    CHECK(tempera_shapes_overlap(shape_of(&a), shape_of(&b), &overlap) == TEMPERA_OK);
    CHECK(overlap == contact.overlap && overlap == (contact.depth > 0));
    CHECK(fabs(contact.distance - brute_distance(a, b)) < CLOSE);
    CHECK(fabs(vec2_length(contact.normal) - 1) < CLOSE);
    CHECK(brute_distance_to_outline(a, contact.on_a) < CLOSE);
    CHECK(brute_distance_to_outline(b, contact.on_b) < CLOSE);
    CHECK(is_near(vec2_step(contact.on_a, contact.normal, contact.distance - contact.depth),
                  contact.on_b));
    CHECK((contact.point_count == 0) == (contact.distance > 0));
    for (size_t i = 0; i < contact.point_count; i++) {
        sample point = {SHAPE(POINT, .at = contact.points[i])};
        CHECK(fmin(brute_distance_to_outline(a, point.plain.at),
                   brute_distance_to_outline(b, point.plain.at)) < CLOSE);
        CHECK(brute_distance(a, point) < CLOSE && brute_distance(b, point) < CLOSE);
    }
    if (!overlap)
        return;
    sample parted = sample_placed(b, 0, vec2_scale(contact.normal, contact.depth));
    CHECK(contact_between(a, parted).depth < CLOSE);
    CHECK(!some_move_parts(a, b, 0.999 * contact.depth, DIRECTIONS));
    CHECK(!some_move_parts(a, b, 0.6 * contact.depth, DIRECTIONS));
}

Test(collision_properties, shapes_at_rest_agree_with_brute_force)
{
    for_pairs(sample_at_random, check_rest);
    for_pairs(sample_on_lattice, check_rest);
}

static void check_parting(sample a, sample b)
{
    tempera_contact contact = contact_between(a, b);
    CHECK(contact.overlap == (brute_distance(a, b) == 0));
    sample parted = sample_placed(b, 0, vec2_scale(contact.normal, contact.depth));
    CHECK(some_move_parts(a, parted, 1e-6, 20 * DIRECTIONS));
}

Test(collision_properties, the_depth_is_enough_to_part_them)
{
    for_pairs(sample_at_random, check_parting);
}

static void check_motion(sample a, sample b)
{
    tempera_collision collision = sweep_between(a, b);
    double end = collision.hit ? collision.time : INTERVAL;
    for (int i = 0; i < MOMENTS + !collision.hit && end > 0; i++) {
        double time = end * i / MOMENTS;
        CHECK(brute_distance(sample_after(a, time), sample_after(b, time)) > 0);
    }
    if (!collision.hit)
        return;
    a = sample_after(a, end);
    b = sample_after(b, end);
    CHECK(end >= 0 && end <= INTERVAL && brute_distance(a, b) < 1e-7);
    CHECK(fabs(vec2_length(collision.normal) - 1) < CLOSE);
    CHECK(isfinite(collision.point.x + collision.point.y));
    if (end > 0)
        CHECK(brute_distance_to_outline(a, collision.point) < 1e-7 &&
              brute_distance_to_outline(b, collision.point) < 1e-7);
}

Test(collision_properties, sweeps_agree_with_brute_force)
{
    for_pairs(sample_at_random, check_motion);
    for_pairs(sample_on_lattice, check_motion);
}

static void check_spinning(sample a, sample b)
{
    a.plain.kind = TEMPERA_SHAPE_RECT;
    a.plain.spin = 90.0 * (seed % 41 - 20);
    if (b.plain.kind == TEMPERA_SHAPE_RECT)
        b.plain.spin = 90.0 * (seed % 7 - 3);
    a.plain.velocity = vec2_scale(a.plain.velocity, 0.25 * (seed % 3));
    b.plain.velocity = vec2_scale(b.plain.velocity, 0.25 * (seed % 2));
    check_motion(a, b);
}

Test(collision_properties, spinning_rects_agree_with_brute_force)
{
    for_pairs(sample_at_random, check_spinning);
    for_pairs(sample_on_lattice, check_spinning);
}

static void check_same_numbers(sample a, sample b, sample c, sample d)
{
    tempera_contact one = contact_between(a, b), other = contact_between(c, d);
    CHECK(one.overlap == other.overlap);
    CHECK(fabs(one.distance - other.distance) < CLOSE && fabs(one.depth - other.depth) < CLOSE);
    tempera_collision first = sweep_between(a, b), second = sweep_between(c, d);
    CHECK(first.hit == second.hit && fabs(first.time - second.time) < 1e-7);
}

static void check_numbers_are_invariant(sample a, sample b)
{
    vec2 move = {seed % 100 - 50.3, seed % 13 * 7.1};
    check_same_numbers(a, b, b, a);
    check_same_numbers(a, b, sample_placed(a, seed % 360, move),
                       sample_placed(b, seed % 360, move));
}

Test(collision_properties, swapping_moving_and_turning_change_no_number)
{
    for_pairs(sample_at_random, check_numbers_are_invariant);
    for_pairs(sample_on_lattice, check_numbers_are_invariant);
}

Test(collision_properties, depths_are_steady_where_polygons_touch_themselves)
{
    static const int seeds[] = {4982,   10590,  13401,  27368,  39277,  46765,  108707,
                                120170, 122324, 150272, 225861, 232607, 233710, 269543,
                                281726, 282126, 284544, 286371, 297704};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        random_stream random = {(uint64_t)(seed = seeds[i])};
        sample a = sample_on_lattice(&random);
        check_numbers_are_invariant(a, sample_on_lattice(&random));
    }
}

static void check_normals_follow(sample a, sample b)
{
    vec2 move = {seed % 100 - 50.3, 9};
    sample moved_a = sample_placed(a, seed, move), moved_b = sample_placed(b, seed, move);
    vec2 normal = contact_between(a, b).normal;
    CHECK(is_near(contact_between(b, a).normal, vec2_scale(normal, -1)));
    CHECK(is_near(contact_between(moved_a, moved_b).normal, turned(normal, seed)));
    tempera_collision collision = sweep_between(a, b), inverse = sweep_between(b, a);
    if (collision.time == 0)
        return;
    tempera_collision moved = sweep_between(moved_a, moved_b);
    CHECK(is_near(moved.normal, turned(collision.normal, seed)));
    CHECK(is_near(moved.point, vec2_add(turned(collision.point, seed), move)));
    CHECK(vec2_dot(vec2_sub(a.plain.velocity, b.plain.velocity), collision.normal) > 0);
    tempera_collision_invert(&inverse);
    CHECK(is_near(inverse.normal, collision.normal) && is_near(inverse.point, collision.point));
}

Test(collision_properties, normals_and_points_follow_the_shapes)
{
    for_pairs(sample_at_random, check_normals_follow);
}
