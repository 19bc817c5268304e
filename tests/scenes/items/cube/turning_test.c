// A tumbling cube in mid-turn, against rays cast at its layers.
#include <criterion/criterion.h>
#include <math.h>

#include "base/random.h"
#include "tests/scenes/items/cube/fixture.h"

enum {
    UNSURE = 1 ///< No colour of the cube: the ray lands near the rim of a sticker.
};

#define EDGE 8.0

typedef struct {
    int layers, axis, first, last; ///< The layers that turn, counted from the axis's positive end.
    double turn, tumble[3];        ///< Degrees.
} pose;

static void rotate(double point[3], int axis, double degrees)
{
    double *a = &point[(axis + 1) % 3], *b = &point[(axis + 2) % 3], held = *a;
    double cosine = cos(degrees * M_PI / 180), sine = sin(degrees * M_PI / 180);
    *a = held * cosine - *b * sine;
    *b = held * sine + *b * cosine;
}

/// From the world to a layer's own space, in pieces.
static void into_layer(const pose *cube, int layer, double point[3])
{
    for (int axis = 2; axis >= 0; axis--)
        rotate(point, axis, -cube->tumble[axis]);
    rotate(point, cube->axis, layer >= cube->first && layer <= cube->last ? cube->turn : 0);
    for (int axis = 0; axis < 3; axis++)
        point[axis] *= cube->layers / EDGE;
}

static tempera_color color_at(const pose *cube, const double point[3], int side)
{
    static const tempera_color colors[3][2] = {{CYAN, RED}, {YELLOW, WHITE}, {BLUE, LIME}};
    for (int axis = 0; axis < 3; axis++)
        if (axis != side && fabs(fmod(point[axis] + cube->layers / 2.0, 1) - 0.5) > 0.25)
            return UNSURE;
    return fabs(point[side]) < cube->layers / 2.0 - 0.5 + 1e-6 ? BLACK
                                                               : colors[side][point[side] > 0];
}

static tempera_color cast(const pose *cube, double x, double y)
{
    tempera_color seen = 0;
    double nearest = HUGE_VAL, half = cube->layers / 2.0;
    for (int layer = 0; layer < cube->layers; layer++) {
        double from[3] = {(x - 150) / 20, (150 - y) / 20, 20}, way[3] = {0, 0, -1};
        into_layer(cube, layer, from);
        into_layer(cube, layer, way);
        double enters = 0, leaves = HUGE_VAL;
        int side = 0;
        for (int axis = 0; axis < 3; axis++) {
            double high = axis == cube->axis ? half - layer : half,
                   low = axis == cube->axis ? high - 1 : -half;
            double a = (low - from[axis]) / way[axis], b = (high - from[axis]) / way[axis];
            side = fmin(a, b) > enters ? axis : side;
            enters = fmax(enters, fmin(a, b));
            leaves = fmin(leaves, fmax(a, b));
        }
        if (enters >= leaves || enters >= nearest)
            continue;
        nearest = enters;
        for (int axis = 0; axis < 3; axis++)
            from[axis] += enters * way[axis];
        seen = color_at(cube, from, side);
    }
    return seen;
}

Test(turning, every_pixel_shows_what_a_ray_meets)
{
    random_stream stream = {5};
    int inner_faces = 0, stickers = 0;
    for (int trial = 0; trial < 60; trial++) {
        pose cube = {.layers = 1 + trial % 6, .axis = (int)random_below(&stream, 3)};
        cube.first = (int)random_below(&stream, cube.layers);
        cube.last = cube.first + (int)random_below(&stream, cube.layers - cube.first);
        cube.turn = 1 + random_below(&stream, 178);
        for (int axis = 0; axis < 3; axis++)
            cube.tumble[axis] = 0.5 + random_below(&stream, 360);
        const char *keys = format_text(
            "size: 8, layers: %d, moves: %d-%d%cw2, step: %g / 180, rotate: {x: %g, y: %g, z: %g}",
            cube.layers, cube.first + 1, cube.last + 1, "RUF"[cube.axis], cube.turn, cube.tumble[0],
            cube.tumble[1], cube.tumble[2]);
        load_cube(keys);
        for (int sample = 0; sample < 600; sample++) {
            int x = 30 + (int)random_below(&stream, 240), y = 30 + (int)random_below(&stream, 240),
                corner = 0;
            tempera_color expected = cast(&cube, x + 0.5, y + 0.5);
            while (expected != UNSURE && corner < 4 &&
                   cast(&cube, x - 0.5 + (corner & 1) * 2, y - 0.5 + (corner & 2)) == expected)
                corner++;
            if (corner == 4) {
                cr_assert_eq(scene_pixel(0, x, y), expected, "%s at %d, %d: %08X", keys, x, y,
                             scene_pixel(0, x, y));
                inner_faces += expected == BLACK;
                stickers += expected && expected != BLACK;
            }
        }
    }
    cr_expect(inner_faces > 20 && stickers > 1000, "%d and %d", inner_faces, stickers);
}
