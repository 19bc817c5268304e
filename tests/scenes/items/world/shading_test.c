#include "tests/scenes/items/world/lighting.h"
#include "tests/support/paintings.h"
#include "tests/support/program.h"

TestSuite(shading, .init = enter_scratch_folder);

Test(shading, a_fixed_light_follows_its_formula_on_the_viewers_side)
{
    // The normals are (0.6, 0, 0.8), and the light's direction is x: 0.2 + 0.8 * 0.6 = 0.68.
    LOAD_SCENE(FRONT_CAMERA
               "light: {from: [5, 0, 0], ambient: 0.2}\n"
               "defaults: {face: {fill: \"#c86400\"}}\nworld:\n"
               "- face: {points: [[0, 0, 0], [4, 0, -3], [0, 2, 0]]}\n"
               "- face: {points: [[0, 0, 0], [0, 2, 0], [1, 0, -3]], scale: [4, -1, 1]}\n"
               "- face: {points: [[0, 0, 0], [-4, 0, -3], [0, 2, 0]]}\n"
               "- face: {points: [[0, 0, 0], [-4, 0, -3], [0, -2, 0]], lit: false}\n");
    ASSERT_COLOR(1, 0.5, 0xFF884400);
    ASSERT_COLOR(1, -0.5, 0xFF884400);
    ASSERT_COLOR(-1, 0.5, 0xFF281400);
    ASSERT_COLOR(-1, -0.5, 0xFFC86400);
}

Test(shading, the_default_light_tells_apart_the_sides_of_a_box)
{
    LOAD_SCENE(FRONT_CAMERA "world: [box: {size: 5, rotate: {y: 45, x: 35}, fill: gray}]");
    cr_assert_gt(color_at(0, 2), color_at(-2, -1));
    cr_assert_gt(color_at(-2, -1), color_at(2, -1));
}

static double glossy_ball(double x, double y)
{
    vec3 half = vec3_add(vec3_unit((vec3){-1, 1, 1}), (vec3){0, 0, 1});
    return matte_ball(x, y) + 255 * 0.3 * pow(diffuse(ball_normal(x, y), half), 20);
}

#define SLANTED "{from: [-1, 1, 1], ambient: 0.25}"
#define BALL "sphere: {radius: 4, fill: '#c8c8c8'"

Test(shading, a_sphere_follows_lambert_and_blinn)
{
    LOAD_SCENE(LIT_VIEW(SLANTED, BALL "}"));
    assert_reds(matte_ball, 2.5);
    LOAD_SCENE(LIT_VIEW(SLANTED, BALL ", scale: [-1, 1, 1], rotate: {x: 50}}"));
    assert_reds(matte_ball, 2.5);
    LOAD_SCENE(LIT_VIEW(SLANTED, BALL ", gloss: 0.3, shininess: 20}"));
    assert_reds(glossy_ball, 3);
}

static double ellipsoid_normal_x(double x, double y)
{
    vec3 normal = ball_normal(x, 2 * y);
    return 127.5 + 127.5 * normal.x / vec3_length((vec3){normal.x, 2 * normal.y, normal.z});
}

static double ball_depth(double x, double y)
{
    return 127.5 + 127.5 * ball_normal(x, y).z;
}

Test(shading, normals_and_depth_can_be_shown)
{
    LOAD_SCENE(FRONT_VIEW(BALL ", scale: [1, 0.5, 1], show: normals}"));
    assert_reds(ellipsoid_normal_x, 2);
    LOAD_SCENE(FRONT_VIEW(BALL ", show: depth}"));
    assert_reds(ball_depth, 2);
}

/// A cylinder of four sides shows corners at x = -4, 0 and 4, whose normals are -x, +z and +x.
static double lit_at_corners(double x, double y)
{
    return fabs(x) < 3.9 && fabs(y) < 3.9 ? 200 * (1 - fabs(x) / 4) : NAN;
}

static double lit_at_pixels(double x, double y)
{
    return lit_at_corners(x, y) / hypot(x / 4, 1 - fabs(x) / 4);
}

static double lit_by_faces(double x, double y)
{
    return isnan(lit_at_corners(x, y)) ? NAN : 200 * sqrt(0.5);
}

#define COLUMN(more)                          \
    LIT_VIEW("{from: [0, 0, 1], ambient: 0}", \
             "cylinder: {radius: 4, height: 8, sides: 4, fill: '#c8c8c8'" more "}")

Test(shading, light_is_worked_out_at_faces_corners_or_pixels)
{
    LOAD_SCENE(COLUMN(""));
    assert_reds(lit_by_faces, 1);
    LOAD_SCENE(COLUMN(", shading: corners"));
    assert_reds(lit_at_corners, 1);
    LOAD_SCENE(COLUMN(", shading: smooth"));
    assert_reds(lit_at_pixels, 1);
}

static double under_two_lights(double x, double y)
{
    vec3 toward = {1 - x, 2 - y, 3};
    double near = 0.8 * diffuse((vec3){0, 0, 1}, toward) / (1 + vec3_dot(toward, toward) / 25);
    return 200 * (0.1 + 0.9 * (near + 0.8 * 0.4 * sqrt(0.5)));
}

Test(shading, lights_add_up_and_a_point_light_fades)
{
    LOAD_SCENE(LIT_VIEW("{ambient: 0.1, strength: 0.8, sources: [{at: [1, 2, 3], reach: 5}, "
                        "{from: [1, 0, 1], color: '#66ffff'}, {from: [0, 0, 1], color: blue}]}",
                        WALL));
    assert_reds(under_two_lights, 1);
    ASSERT_HOLDS(ERRORS_OF("light: {from: [1, 0, 0], at: [1, 1, 1]}\nworld: [box: {}]"),
                 "not both");
    ASSERT_HOLDS(
        ERRORS_OF("light: {sources: [{}, {}, {}, {}, {}, {}, {}, {}, {}]}\nworld: [box: {}]"),
        "limit of 8");
}

static double bilinear_red(double x, double y)
{
    return fabs(x) < 4 && fabs(y) < 4 ? 255 * (x + 4) * (y + 4) / 64 : NAN;
}

Test(shading, a_quads_colours_blend_with_no_diagonal)
{
    LOAD_SCENE(FRONT_VIEW("face: {" SQUARE ", colors: [black, black, red, black]}"));
    assert_reds(bilinear_red, 1);
    ASSERT_ERROR("face: {" SQUARE ", colors: [red, blue]}", "each of the face's 4 corners, not 2");
}

/// From a height of 1 with a focal length of 5 units, the floor at y is -5 / y away.
static double receding_red(double x, double y)
{
    (void)x;
    return y < -0.6 ? 255 * (-5 / y + 10) / 20 : NAN;
}

Test(shading, colours_are_right_in_perspective_through_clipping_and_cuts)
{
    LOAD_SCENE(
        "size: [100, 100]\nlight: none\ncamera: {at: [0, 1, 0], look_at: [0, 1, -1], fov: 90}\n"
        "world:\n"
        "- face: {points: [[-30, 0, 10], [30, 0, 10], [30, 0, -10], [-30, 0, -10]], "
        "colors: [black, black, red, red]}\n"
        "- face: {points: [[-1, -1, -3], [1, -1, -2], [0, 1, -4]], fill: '#80808001'}");
    assert_reds(receding_red, 1.5);
}

static double there_and_back(double x, double y)
{
    return fabs(x) < 4 && fabs(y) < 3 ? 255 * (1 - fabs(x) / 4) : NAN;
}

Test(shading, one_cell_of_a_surface_shows_its_whole_colour_map)
{
    LOAD_SCENE(FRONT_VIEW("surface: {y: z, x: [-4, 4], z: [-3, 3], steps: 1, color_by: x, "
                          "colors: [black, red, black]}"));
    assert_reds(there_and_back, 1.5);
}

static const char EVERYTHING[] =
    "size: [131, 93]\nbackground: white\ncamera: {at: [2, 3, 7]}\n"
    "light: {shadows: true, strength: 0.6, sources: [{softness: 10}, {at: [2, 3, 1], color: "
    "gold}]}\n"
    "world:\n"
    "- face: {points: [[-9, -1, 9], [9, -1, 9], [9, -1, -9], [-9, -1, -9]], texture: q.png, tiles: "
    "30}\n"
    "- torus: {gloss: 0.5, rotate: {x: 30}}\n"
    "- sphere: {at: [1, 0, 1], radius: 0.6, opacity: 0.5, shading: corners}\n"
    "- box: {at: [-1.5, 0, 1], lit: false, fill: teal}\n"
    "- surface: {y: x * z, at: [0, 1, -2], steps: 5}\n";

Test(shading, every_set_of_kernels_gives_the_same_bytes)
{
    write_picture("q.png", 2, quarters);
    uint64_t hashes[COUNT_OF(kernel_settings)];
    for (size_t i = 0; i < COUNT_OF(kernel_settings); i++) {
        setenv("TEMPERA_SIMD", kernel_settings[i], 1);
        LOAD_SCENE(EVERYTHING);
        hashes[i] = scene_hash(0);
        cr_assert_eq(hashes[i], hashes[0], "%s differs", kernel_settings[i]);
    }
}

Test(shading, svg_shows_the_same_picture_with_flat_faces_as_paths)
{
    write_picture("q.png", 2, quarters);
    write_text("all.yaml", EVERYTHING);
    SHELL("tempera render all.yaml -o all.svg");
    ASSERT_HOLDS(read_bytes("all.svg", NULL), "fill=\"#008080\"");
    SHELL("rsvg-convert -o all.png all.svg");
    tempera_image seen;
    cr_assert_eq(tempera_image_read_png("all.png", &seen, NULL), TEMPERA_OK);
    LOAD_SCENE(EVERYTHING);
    uint8_t ours[131 * 93 * 4];
    memcpy(ours, scene_pixels(0), sizeof ours);
    // The finer picture in the file resolves more of the floor's distant texture.
    tempera_difference difference = {sizeof difference};
    cr_assert(tempera_image_matches(&(tempera_image){ours, 131, 93}, &seen,
                                    &(tempera_tolerance){sizeof(tempera_tolerance), 40, 130},
                                    &difference),
              "%d pixels differ", (int)difference.pixels);
    tempera_image_free(&seen);
}

Test(shading, a_sphere_makes_a_small_svg)
{
    write_text("ball.yaml", "size: [400, 400]\nworld: [sphere: {}]");
    SHELL("tempera render ball.yaml -o ball.svg");
    size_t size;
    ASSERT_HOLDS(read_bytes("ball.svg", &size), "<clipPath");
    cr_assert_lt(size, 60000);
}
