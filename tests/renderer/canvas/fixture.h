// A small canvas, its picture and a report, for the tests of this folder.
#pragma once
#include <criterion/criterion.h>
#include <math.h>
#include <tempera/renderer.h>

#include "tests/support/scenes.h"
#include "tests/support/support.h"

#define STYLE(...) TEMPERA_DEF(style, __VA_ARGS__)
#define VIEW(...) TEMPERA_DEF(view, __VA_ARGS__)
#define LOOK(...) TEMPERA_DEF(material, __VA_ARGS__)
#define SOLID(...) TEMPERA_DEF(solid, __VA_ARGS__)
#define TEXT(...) TEMPERA_DEF(text_style, __VA_ARGS__)
#define PATH(...) TEMPERA_DEF(path, __VA_ARGS__)
#define XY(...) ((tempera_vec2){__VA_ARGS__})
#define XYZ(...) ((tempera_vec3){__VA_ARGS__})

enum {
    SIDE = 40,
    STRIDE = 4 * SIDE + 3,
};

static uint8_t rows[SIDE][STRIDE];
static const tempera_image image = {rows[0], SIDE, SIDE, STRIDE};
static tempera_canvas *canvas;
static tempera_report *report;

static inline void create(void)
{
    report = empty_report();
    tempera_canvas_create(TEMPERA_DEF(canvas_def, SIDE, SIDE), &canvas, NULL);
    memset(rows, 77, sizeof rows);
}

static inline void destroy(void)
{
    tempera_canvas_destroy(canvas);
}

#define ASSERT_OK(call) cr_assert_eq(call, TEMPERA_OK, "%s", message_of(report, 0))

static inline tempera_color pixel_at(int x, int y)
{
    return color_of_bytes(&rows[y][4 * x]);
}

/// Paints the canvas, and clears it.
static inline double painted_area(void)
{
    ASSERT_OK(tempera_canvas_paint(canvas, &image, report));
    tempera_canvas_clear(canvas);
    double area = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        area += (pixel_at(i % SIDE, i / SIDE) >> 24) / 255.0;
    return area;
}

/// Criterion's own macro would evaluate painted_area twice.
#define ASSERT_AREA(expected, tolerance)                                       \
    do {                                                                       \
        double area = painted_area();                                          \
        cr_assert_float_eq(area, expected, tolerance, "the area is %g", area); \
    } while (0)

static inline void assert_failed(tempera_status status, const char *words)
{
    cr_assert_eq(status, TEMPERA_BAD_INPUT, "no error of '%s'", words);
    ASSERT_HOLDS(message_of(report, 0), words);
    tempera_report_clear(report);
}

/// For a failure that must stick in the canvas.
static inline void assert_refused(tempera_status status, const char *words)
{
    cr_assert_eq(status, TEMPERA_BAD_INPUT, "no error of '%s'", words);
    tempera_canvas_add_text(canvas, "more", XY(0, 0), NULL);
    assert_failed(tempera_canvas_paint(canvas, &image, report), words);
    tempera_canvas_clear(canvas);
}

static inline tempera_mesh *make_mesh(const tempera_mesh_def *def)
{
    tempera_mesh *mesh;
    ASSERT_OK(tempera_mesh_create(def, &mesh, report));
    return mesh;
}

static inline tempera_picture *make_picture(const tempera_picture_def *def)
{
    tempera_picture *picture;
    ASSERT_OK(tempera_picture_create(def, &picture, report));
    return picture;
}

static inline void add_square(double side, const tempera_style *style)
{
    tempera_canvas_add_rect(canvas, XY(0, 0), XY(side, side), 0, style);
}

static inline void add_dense_ball(void)
{
    tempera_canvas_add_solid(canvas, SOLID(TEMPERA_SOLID_SPHERE, .radius = 1, .sides = 64),
                             LOOK(0xFF0000FF, .unlit = true));
}

// These two destroy what they add at once, which the canvas must survive.

static inline void add_mesh(const tempera_mesh_def *def, const tempera_material *look)
{
    tempera_mesh *mesh = make_mesh(def);
    tempera_canvas_add_mesh(canvas, mesh, look);
    tempera_mesh_destroy(mesh);
}

static inline void add_picture(const tempera_picture_def *def, tempera_vec2 center,
                               tempera_vec2 size)
{
    tempera_picture *picture = make_picture(def);
    tempera_canvas_add_picture(canvas, picture, center, size);
    tempera_picture_destroy(picture);
}
