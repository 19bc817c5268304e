#include "tests/scenes/items/world/lighting.h"

TestSuite(shadows, .init = enter_scratch_folder);

// The wall has 50 in shadow, and 200 * (0.25 + 0.75 cos) in light.

/// A plate from -1 to 1, 2.03 above the wall, is lit from (-1, 0, 1).
static double sharp_square(double x, double y)
{
    double covered = fmin(fmax((1 - fabs(x - 2.03)) * 10 + 0.5, 0), 1) * (fabs(y) < 1);
    return x > 1 ? 50 + 150 * sqrt(0.5) * (1 - covered) : NAN;
}

#define SHADOWED(light, items) \
    LIT_VIEW("{ambient: 0.25, shadows: true, " light "}", WALL ", " items)
#define PLATE "face: {points: [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]"

Test(shadows, have_antialiased_edges_and_overlap_only_once)
{
    LOAD_SCENE(SHADOWED("from: [-1, 0, 1]", PLATE ", at: [0, 0, 2.03]}"));
    assert_reds(sharp_square, 10);
    LOAD_SCENE(SHADOWED("from: [-1, 0, 1]",
                        PLATE ", at: [0, 0, 2.03]}, " PLATE ", at: [-300, 0, 302.03]}"));
    assert_reds(sharp_square, 10);
}

static double open_wall(double x, double y)
{
    (void)y;
    return x > 1 ? 50 + 150 * sqrt(0.5) : NAN;
}

Test(shadows, come_only_from_opaque_faces_that_cast_them)
{
    LOAD_SCENE(SHADOWED("from: [-1, 0, 1]",
                        PLATE ", at: [0, 0, 2], fill: '#000000e0'}, " PLATE
                              ", at: [0, 0, 3], casts_shadow: false}, " PLATE ", at: [3, 0, -1]}"));
    assert_reds(open_wall, 0.6);
    LOAD_SCENE(SHADOWED(
        "from: [-1, 0, 1]",
        "box: {size: [2, 2, 9], at: [0, 0, -2.47], colors: [none, none, none, none, red, none]}"));
    assert_reds(sharp_square, 10);
}

/// The fraction of the light that is missing at a point of the wall, under a light from [-1, 0, 1].
static double darkness(int32_t frame, double x, double y)
{
    int red = color_red(scene_pixel(frame, (int32_t)(50 + 10 * x), (int32_t)(50 - 10 * y)));
    return 1 - (red - 50) / (150 * sqrt(0.5));
}

Test(shadows, fade_with_their_solids)
{
    LOAD_SCENE("fps: 4\nframes: 5\n" SHADOWED(
        "from: [-1, 0, 1]", PLATE ", at: [0, 3, 3], fade: 1s}, " PLATE ", at: [0, 0, 3]}, "
                                  "cube: {at: [-1, -3, 4], scale: 0.7, opacity: 0.3}"));
    for (int32_t frame = 0; frame < 5; frame++) {
        cr_assert_float_eq(darkness(frame, 3, 3), frame / 4.0, 0.015);
        cr_assert_float_eq(darkness(frame, 3, 0), 1, 0.015);
        cr_assert_float_eq(darkness(frame, 3, -3), 0.3, 0.015);
        cr_assert_float_eq(darkness(frame, 4.8, 4.8), 0, 0.015);
    }
}

Test(shadows, of_more_opacities_than_there_are_lights_fade_in_eighths)
{
    LOAD_SCENE(SHADOWED("from: [-1, 0, 1]",
                        "repeat: {count: 10, items: [" PLATE
                        ", scale: 0.4, at: [0, i - 4.5, 3], opacity: (i + 1) / 11}]}"));
    for (int i = 0; i < 10; i++)
        cr_assert_float_eq(darkness(0, 3, i - 4.5), floor(8 * (i + 1) / 11.0) / 8, 0.015);
}

/// A light 30 degrees wide is overhead, and a roof 10 above the wall covers x > 0. Outside it, only
/// the part of the light's disc beyond a chord is hidden.
static double penumbra(double x, double y)
{
    (void)y;
    double chord = fmin(fmax(x / (10 * tan(M_PI / 12)), -1), 1);
    return 50 + 150 * (acos(chord) - chord * sqrt(1 - chord * chord)) / M_PI;
}

Test(shadows, of_a_wide_light_fade_as_its_disc_is_hidden)
{
    // The camera is under the roof.
    LOAD_SCENE("size: [100, 100]\ncamera: {at: [0, 0, 5], fov: 90}\n"
               "light: {from: [0, 0, 1], ambient: 0.25, softness: 30}\n"
               "world: [" WALL
               ", surface: {point: [u, v, 10], u: [0, 20], v: [-20, 20], steps: 30}]");
    assert_reds(penumbra, 4);
}

/// The light is 4 above the wall, and the plate halfway, so its shadow is twice its size.
static double under_a_lamp(double x, double y)
{
    double furthest = fmax(fabs(x), fabs(y));
    if (furthest < 1)
        return NAN;
    return furthest < 2 ? 50 : 50 + 150 * diffuse((vec3){0, 0, 1}, (vec3){-x, -y, 4});
}

Test(shadows, of_a_point_light_spread_and_ignore_what_lies_beyond_it)
{
    LOAD_SCENE(SHADOWED("at: [0, 0, 4]",
                        PLATE ", at: [0, 0, 2]}, " PLATE ", at: [0, 0, 5], rotate: {x: 60}}"));
    assert_reds(under_a_lamp, 6);
}

static double beside_a_block(double x, double y)
{
    // Its sides cross pixels. Its top has 200, like the wall, so only the shadow differs.
    return fabs(y) < 3 && x < 1.9 ? 50 + 150 * sqrt(0.5) * fmin(fmax((1.03 - x) * 10 + 0.5, 0), 1)
                                  : NAN;
}

Test(shadows, touch_their_object_and_leave_its_lit_side_clean)
{
    LOAD_SCENE(SHADOWED("from: [-1, 0, 1]",
                        "box: {size: [2.06, 8, 1], at: [0, 0, 0.5], fill: '#c8c8c8'}"));
    assert_reds(beside_a_block, 4);
}

Test(shadows, leave_a_convex_curved_surface_unmarked)
{
    LOAD_SCENE(LIT_VIEW("{from: [-1, 1, 1], ambient: 0.25, shadows: true}",
                        "surface: {point: [4 * cos(u) * sin(v), 4 * cos(v), 4 * sin(u) * sin(v)], "
                        "u: [0, tau], v: [0, pi], steps: [32, 16], fill: '#c8c8c8'}"));
    assert_reds(matte_ball, 4);
}

Test(shadows, come_from_the_solid_parts_of_a_models_texture)
{
    write_picture("q.png", 2, quarters);
    write_text("a.mtl", "newmtl m\nmap_Kd q.png\n");
    // The first square has the picture's red quarter, and the second its clear one.
    write_text("a.obj",
               "mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv -1 3 0\nv 1 3 0\n"
               "vt 0.25 0.75\nvt 0.75 0.25\nf 1/1 2/1 3/1 4/1\nf 4/2 3/2 6/2 5/2\n");
    LOAD_SCENE(SHADOWED("from: [-1, 0, 1]", "mesh: {file: a.obj, at: [-20, 0, 22.03]}"));
    assert_reds(sharp_square, 10);
}

/// Flat facets in a pit are small, and their planes run into their neighbours.
Test(shadows, leave_no_specks_in_a_pit_that_the_light_fills)
{
#define PITS(light)                                                                                \
    LIT_VIEW(light, "surface: {point: [u, v, 0.2 * sin(7 * u) * sin(7 * v)], u: [-4, 4], v: [-4, " \
                    "4], steps: 36, shading: flat, fill: white}")
    static uint8_t unshadowed[100 * 100 * 4];
    LOAD_SCENE(PITS("{from: [0.05, 0.1, 1]}"));
    memcpy(unshadowed, scene_pixels(0), sizeof unshadowed);
    LOAD_SCENE(PITS("{from: [0.05, 0.1, 1], shadows: true}"));
    for (size_t i = 0; i < sizeof unshadowed; i++)
        if (abs(scene_pixels(0)[i] - unshadowed[i]) > 24)
            cr_assert_fail("byte %zu is %d, not %d", i, scene_pixels(0)[i], unshadowed[i]);
}

Test(shadows, can_be_all_that_a_face_shows)
{
    LOAD_SCENE(LIT_VIEW("{from: [-1, 0, 1], shadows: true}",
                        "face: {" SQUARE ", show: shadows, fill: '#00004080'}, " PLATE
                        ", at: [-20, 0, 20]}"));
    ASSERT_COLOR(0, 0, 0x80000040);
    cr_assert_float_eq(scene_coverage(0), 400 * 128 / 255.0, 3);
}
