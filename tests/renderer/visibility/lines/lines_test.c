// Lines, outlines and billboards against the ray caster.
#include <criterion/criterion.h>

#include "base/color.h"
#include "renderer/mesh/primitives.h"
#include "renderer/path/path_measure.h"
#include "tests/renderer/visibility/stage.h"
#include "tests/support/geometry.h"

static const tempera_color INK = 0xFF000000;

/// The last stroke whose middle line runs through a place, or NULL.
static const paint_shape *stroke_at(const display_list *list, vec3 place)
{
    for (size_t index = list->shapes.count; index--;) {
        const paint_shape *shape = &list->shapes.items[index];
        if (shape->kind != PAINT_STROKE)
            continue;
        path_view path = paint_shape_path(list, shape);
        vec2 start = {0}, last = {0};
        for (size_t verb = 0, point = 0; verb < path.verb_count; verb++) {
            vec2 next = path.verbs[verb] == PATH_CLOSE ? start : path.points[point++];
            if (path.verbs[verb] == PATH_MOVE)
                start = next;
            else if (distance_to_segment((vec2){place.x, place.y}, last, next) < 1e-3)
                return shape;
            last = next;
        }
    }
    return NULL;
}

static bool is_in_picture(const stage *test, vec3 place)
{
    return place.z > 0 && place.x > 0 && place.x < test->view.size.x && place.y > 0 &&
           place.y < test->view.size.y;
}

/// Red, as INK looks through the layers; or -1 if they hide it.
static double red_through(layers before)
{
    double red = 0;
    for (size_t i = before.count; i--;) {
        if (color_alpha(before.colors[i]) == 255)
            return -1;
        red = maths_mix(red, color_red(before.colors[i]), color_alpha(before.colors[i]) / 255.0);
    }
    return red;
}

static void begin_soup(stage *test, random_stream *random, int seed)
{
    vec3 at = vec3_scale(vec3_unit(random_point(random, 1)), seed % 3 == 2 ? 1 : 8);
    stage_begin(test, stage_view((camera){.at = at,
                                          .orthographic = seed % 3 == 0,
                                          .fov = seed % 3 == 2 ? 100 : 30,
                                          .height = 4}));
    for (int face = 0; face < 8; face++) {
        vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = random_point(random, 2);
        tempera_color color = (face % 2 ? 0xFF000000 : 0x80000000) | random_below(random, 1 << 24);
        stage_add_face(test, corners, 3, &TRANSFORM3_IDENTITY, &(material){.fill = color});
    }
}

Test(lines, are_hidden_and_tinted_as_a_ray_would_find)
{
    stage test = {0};
    int tried = 0, hidden = 0, wrong = 0;
    for (int seed = 0; seed < 300; seed++) {
        random_stream random = {(uint64_t)seed};
        begin_soup(&test, &random, seed);
        vec3 ends[2];
        for (int i = 0; i < 2; i++)
            ends[i] = random_point(&random, 2);
        draw_list_add_line(&test.world, ends, 2, &TRANSFORM3_IDENTITY,
                           &(line_style){.color = INK, .pen.width = 1});
        stage_paint(&test);
        for (int i = 0; i < 40; i++) {
            vec3 place = stage_project(&test, vec3_mix(ends[0], ends[1], (i + 0.5) / 40));
            if (!is_in_picture(&test, place))
                continue;
            double red = red_through(stage_cast_at(&test, (vec2){place.x, place.y}, place.z));
            const paint_shape *stroke = stroke_at(&test.list, place);
            tried++;
            hidden += red < 0;
            wrong += red < 0 ? stroke != NULL : !stroke || fabs(color_red(stroke->color) - red) > 2;
        }
    }
    cr_assert_gt(hidden, tried / 10);
    // A line within a pixel of a face counts as lying on it.
    cr_assert_leq(wrong, tried / 200, "%d of %d", wrong, tried);
    stage_free(&test);
}

Test(lines, never_fight_with_the_face_that_they_lie_on)
{
    static const vec3 square[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    static const vec3 ends[] = {{-0.9, -0.3, 0}, {0.8, 0.6, 0}};
    stage test = {0};
    random_stream random = {7};
    for (int turn = 0; turn < 200; turn++) {
        transform3 place = random_turn(&random);
        stage_begin(&test, stage_view((camera){.at = {0, 0, 8}, .fov = 30}));
        draw_list_add_line(&test.world, ends, 2, &place,
                           &(line_style){.color = INK, .pen.width = 1});
        stage_add_face(&test, square, 4, &place, &(material){.fill = 0xFFFFFFFF});
        stage_paint(&test);
        cr_assert_eq(test.list.shapes.count, 1);
        cr_assert_eq(test.list.shapes.items[0].path.point_count, 2);
    }
    stage_free(&test);
}

/// How many of the unit box's twelve edges are drawn, plain or dashed.
static int count_box_edges(const stage *test, const transform3 *place, bool dashed)
{
    int count = 0;
    for (int edge = 0; edge < 12; edge++) {
        double parts[3] = {0.013, 0.013, 0.013};
        parts[(edge / 4 + 1) % 3] = edge & 1 ? 0.5 : -0.5;
        parts[(edge / 4 + 2) % 3] = edge & 2 ? 0.5 : -0.5;
        vec3 middle = transform3_point(place, (vec3){parts[0], parts[1], parts[2]});
        const paint_shape *stroke = stroke_at(&test->list, stage_project(test, middle));
        count += stroke && (test->list.pens.items[stroke->pen].dash_count > 0) == dashed;
    }
    return count;
}

Test(outlines, a_box_shows_nine_edges_and_dashes_three_under_either_sort)
{
    stage test = {0};
    poly_mesh box = {0};
    primitive_box(&box);
    random_stream random = {3};
    for (int turn = 0; turn < 100; turn++) {
        transform3 place = random_turn(&random);
        world_view view = stage_view((camera){.at = {0, 0, 8}, .orthographic = true, .height = 2});
        view.sort = turn % 2 ? WORLD_SORT_EXACT : WORLD_SORT_CENTROID;
        hidden_line_mode hidden = turn % 4 < 2 ? HIDDEN_LINES_DASHED : HIDDEN_LINES_OMITTED;
        stage_begin(&test, view);
        stage_add_mesh(
            &test, &box, &place,
            &(material){.fill = 0xFFFFFFFF, .stroke = INK, .stroke_width = 1, .hidden = hidden});
        stage_paint(&test);
        cr_assert_eq(count_box_edges(&test, &place, false), 9, "turn %d", turn);
        cr_assert_eq(count_box_edges(&test, &place, true), hidden ? 3 : 0, "turn %d", turn);
    }
    mesh_free(&box);
    stage_free(&test);
}

Test(billboards, show_only_where_a_ray_reaches_their_point)
{
    stage test = {0};
    int tried = 0, wrong = 0;
    for (int seed = 0; seed < 600; seed++) {
        random_stream random = {(uint64_t)seed};
        begin_soup(&test, &random, seed);
        vec3 point = random_point(&random, 1), place = stage_project(&test, point);
        billboard_sheet sheet;
        cr_assert_eq(draw_list_add_billboard(&test.world, point, true, &sheet), TEMPERA_OK);
        if (!is_in_picture(&test, place))
            continue;
        paint_add_circle(sheet.list, sheet.placement.origin, 3, INK);
        stage_paint(&test);
        bool shows = red_through(stage_cast_at(&test, (vec2){place.x, place.y}, place.z)) >= 0;
        tried++;
        wrong += test.list.shapes.count != shows;
        if (test.list.shapes.count)
            cr_assert_float_eq(test.list.shapes.items[0].circle.center.x, place.x, 1e-6);
    }
    cr_assert_gt(tried, 400);
    cr_assert_leq(wrong, tried / 40, "%d of %d", wrong, tried);
    stage_free(&test);
}

static double outline_length(const poly_mesh *mesh, outline_edges edges)
{
    stage test = {0};
    stage_begin(&test, stage_view((camera){.at = {1, 2, 8}, .orthographic = true, .height = 3}));
    stage_add_mesh(
        &test, mesh, &TRANSFORM3_IDENTITY,
        &(material){.fill = 0xFFFFFFFF, .stroke = INK, .stroke_width = 1, .edges = edges});
    stage_paint(&test);
    double length = 0;
    for (size_t i = 0; i < test.list.shapes.count; i++)
        if (test.list.shapes.items[i].kind == PAINT_STROKE)
            length += path_length(paint_shape_path(&test.list, &test.list.shapes.items[i]));
    stage_free(&test);
    return length;
}

/// A ball of radius 1, which is 50 pixels. Some faces are wound backward, and some vertices raised.
static poly_mesh spoilt_ball(double backward, double raised)
{
    random_stream random = {7};
    poly_mesh ball = {0}, spoilt = {0};
    cr_assert_eq(primitive_sphere(&ball, 128), TEMPERA_OK);
    for (size_t i = 0; i < ball.vertices.count; i++) {
        double radius = random_between(&random, 0, 1) < raised ? 1.02 : 1;
        mesh_add_vertex(&spoilt, vec3_scale(ball.vertices.items[i], radius));
    }
    for (size_t i = 0; i < ball.faces.count; i++) {
        mesh_face face = ball.faces.items[i];
        bool is_backward = random_between(&random, 0, 1) < backward;
        uint32_t corners[4], count = face.corner_count;
        for (uint32_t j = 0; j < count; j++)
            corners[is_backward ? count - 1 - j : j] = ball.corners.items[face.first_corner + j];
        mesh_add_face(&spoilt, corners, count, 0);
    }
    mesh_free(&ball);
    cr_assert_eq(mesh_finish(&spoilt), TEMPERA_OK);
    return spoilt;
}

Test(outlines, go_all_round_a_mesh_whose_faces_are_wound_both_ways)
{
    poly_mesh ball = spoilt_ball(0.5, 0);
    cr_assert_float_eq(outline_length(&ball, OUTLINE_CREASES), 100 * MATHS_PI, 15);
    mesh_free(&ball);
}

Test(outlines, leave_out_the_specks_of_a_noisy_mesh)
{
    poly_mesh ball = spoilt_ball(0, 0.01);
    cr_assert_float_eq(outline_length(&ball, OUTLINE_SILHOUETTE), 100 * MATHS_PI, 25);
    mesh_free(&ball);
}
