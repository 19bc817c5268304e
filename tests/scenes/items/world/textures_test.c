#include "tests/scenes/items/world/lighting.h"

TestSuite(textures, .init = enter_scratch_folder);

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
