// Light, textures and shadows, beside their formulas worked out in doubles.
#include <math.h>
#include <stdio.h>

#include "base/color.h"
#include "base/vector.h"
#include "tests/support/front_view.h"
#include "tests/support/paintings.h"
#include "tests/support/program.h"

#define LIT_VIEW(light, items) FRONT_CAMERA "light: " light "\nworld: [" items "]\n"
#define SQUARE "points: [[-4, -4, 0], [4, -4, 0], [4, 4, 0], [-4, 4, 0]]"
#define WALL \
    "face: {fill: '#c8c8c8', points: [[-90, -90, 0], [90, -90, 0], [90, 90, 0], [-90, 90, 0]]}"

TestSuite(shading, .init = enter_scratch_folder);
TestSuite(textures, .init = enter_scratch_folder);
TestSuite(shadows, .init = enter_scratch_folder);

/// The red level that a point should have, or NAN where it is not tested.
typedef double red_at(double x, double y);

static void assert_reds(red_at *expected, double tolerance)
{
    int tested = 0;
    for (int row = 0; row < 100; row++) {
        for (int column = 0; column < 100; column++) {
            double red = expected((column - 49.5) / 10, (49.5 - row) / 10);
            int found = color_red(scene_pixel(0, column, row));
            tested += !isnan(red);
            if (fabs(found - fmin(red, 255)) > tolerance && !isnan(red))
                cr_assert_fail("(%d, %d) has %d, not %g", column, row, found, red);
        }
    }
    cr_assert_gt(tested, 500);
}

/// Of a sphere of radius 4; NAN near its outline and beyond.
static vec3 ball_normal(double x, double y)
{
    return x * x + y * y < 13 ? (vec3){x / 4, y / 4, sqrt(1 - (x * x + y * y) / 16)}
                              : (vec3){NAN, NAN, NAN};
}

static double diffuse(vec3 normal, vec3 toward)
{
    double cosine = vec3_dot(normal, vec3_unit(toward));
    return cosine < 0 ? 0 : cosine;
}

static double matte_ball(double x, double y)
{
    return 200 * (0.25 + 0.75 * diffuse(ball_normal(x, y), (vec3){-1, 1, 1}));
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

/// `texel` gives 0xAARRGGBB, with y from the top.
static void write_picture(const char *path, int side, tempera_color (*texel)(int x, int y))
{
    uint8_t *bytes = malloc(4 * (size_t)side * side);
    for (int i = 0; i < side * side; i++) {
        tempera_color color = texel(i % side, i / side);
        memcpy(bytes + 4 * i, (uint8_t[]){color >> 16, color >> 8, color, color >> 24}, 4);
    }
    cr_assert_eq(tempera_image_write_png(&(tempera_image){bytes, side, side}, path, NULL),
                 TEMPERA_OK);
    free(bytes);
}

static tempera_color quarters(int x, int y)
{
    static const tempera_color colors[2][2] = {{0xFFFF0000, 0xFF00FF00}, {0xFF0000FF, 0x00FFFFFF}};
    return colors[y][x];
}

/// Round the origin, as the picture has them.
static void assert_quarters(double offset)
{
    ASSERT_COLOR(-offset, offset, 0xFFFF0000);
    ASSERT_COLOR(offset, offset, 0xFF00FF00);
    ASSERT_COLOR(-offset, -offset, 0xFF0000FF);
}

#define QUARTERS "texture: q.png, filter: nearest"

Test(textures, lie_upright_on_each_kind_of_solid)
{
    write_picture("q.png", 2, quarters);
    static const char *const solids[] = {("face: {" SQUARE),
                                         "face: {points: [[-4, -4, 0], [4, -4, 0], [0, 4, 0]]",
                                         "box: {size: 8",
                                         "box: {size: 8, rotate: {y: 90}",
                                         "box: {size: 8, rotate: {y: 180}",
                                         "box: {size: 8, rotate: {y: -90}",
                                         "box: {size: 8, rotate: {x: 90}",
                                         "box: {size: 8, rotate: {x: -90}",
                                         "sphere: {radius: 4",
                                         "cylinder: {radius: 4",
                                         "cylinder: {radius: 4, rotate: {x: 90}",
                                         "cone: {radius: 4, height: 8",
                                         "torus: {radius: 3, tube_radius: 1.5",
                                         "surface: {y: 0, scale: 4, rotate: {x: 90}",
                                         "surface: {point: [8 * u - 4, 8 * v - 4, 0]"};
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        const char *text = format_text(FRONT_VIEW("%s, " QUARTERS "}"), solids[i]);
        LOAD_SCENE(text);
        assert_quarters(0.7);
    }
}

Test(textures, have_holes_and_repeat)
{
    write_picture("q.png", 2, quarters);
    ASSERT_AREA("face: {" SQUARE ", " QUARTERS "}", 4800);
    ASSERT_AREA("face: {" SQUARE ", " QUARTERS ", opacity: 0.5}", 2400);
    LOAD_SCENE(FRONT_VIEW("face: {" SQUARE ", " QUARTERS ", tiles: 3}"));
    assert_quarters(0.7);
    ASSERT_COLOR(2, 0.7, 0xFFFF0000);
    LOAD_SCENE(FRONT_VIEW("face: {" SQUARE ", " QUARTERS ", tiles: [2, 1], wrap: mirror}"));
    ASSERT_COLOR(1, 1, 0xFF00FF00);
    ASSERT_COLOR(3, 1, 0xFFFF0000);
    LOAD_SCENE(FRONT_VIEW("face: {" SQUARE ", " QUARTERS
                          ", wrap: clamp, uv: [[-1, -1], [2, -1], [2, 2], [-1, 2]]}"));
    assert_quarters(2);
    // Filtering neither lets the clear texel's white in, nor reaches round to the far edge.
    LOAD_SCENE(FRONT_VIEW("face: {" SQUARE ", texture: q.png}"));
    cr_assert_eq(color_at(0, -3) & 0xFFFFFF, 0x0000FF);
    ASSERT_COLOR(-3.95, 3.95, 0xFFFF0000);
    ASSERT_ERROR("face: {" SQUARE ", texture: q.png, uv: [[0, 0], [1, 0], [1, 1]]}",
                 "4 corners, not 3");
}

static tempera_color fine_rows_in_broad_columns(int x, int y)
{
    return x / 32 % 2 && y % 2 ? 0xFFFF0000 : 0xFF000000;
}

static double broad_columns(double x, double y)
{
    return fabs(x) < 4 && fabs(y) < 0.3 ? 127.5 * ((int)(x + 4) % 2) : NAN;
}

static double columns_away_from_edges(double x, double y)
{
    return fabs(x - round(x)) > 0.1 ? broad_columns(x, y / 3) : NAN;
}

Test(textures, seen_at_a_slant_are_averaged_only_along_the_slant)
{
    write_picture("fine.png", 256, fine_rows_in_broad_columns);
    LOAD_SCENE(FRONT_VIEW("face: {" SQUARE ", texture: fine.png, rotate: {x: 76}}"));
    assert_reds(columns_away_from_edges, 6);
}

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
