// What faces hide of arrowheads, against the ray caster.
#include <criterion/criterion.h>

#include "tests/renderer/visibility/stage.h"

/// By the nonzero rule, for fills of straight edges.
static bool is_filled_at(const display_list *list, vec2 place)
{
    for (size_t index = 0; index < list->shapes.count; index++) {
        if (list->shapes.items[index].kind != PAINT_FILL)
            continue;
        path_view path = paint_shape_path(list, &list->shapes.items[index]);
        vec2 start = {0}, last = {0};
        int winding = 0;
        for (size_t verb = 0, point = 0; verb < path.verb_count; verb++) {
            vec2 next = path.verbs[verb] == PATH_CLOSE ? start : path.points[point++];
            if (path.verbs[verb] == PATH_MOVE)
                start = next;
            else if ((last.y > place.y) != (next.y > place.y))
                winding += vec2_cross(vec2_sub(next, last), vec2_sub(place, last)) > 0 ? 1 : -1;
            last = next;
        }
        if (winding)
            return true;
    }
    return false;
}

static const line_style ARROW = {.color = 0xFF000000, .pen.width = 1, .end_head = 30};

/// A point of a head 30 pixels long: so far back from the tip, and so far to one side.
static vec2 place_in_head(vec3 tail, vec3 tip, double back, double aside)
{
    vec2 along = vec2_unit((vec2){tip.x - tail.x, tip.y - tail.y});
    return vec2_step(vec2_step((vec2){tip.x, tip.y}, along, -back), vec2_perpendicular(along),
                     aside);
}

/// A square from -1 to 1 at z = 1, of so many tiles a side.
static void add_wall(stage *test, int tiles)
{
    double side = 2.0 / tiles;
    for (int row = 0; row < tiles; row++) {
        for (int column = 0; column < tiles; column++) {
            double x = column * side - 1, y = row * side - 1;
            vec3 tile[] = {{x, y, 1}, {x + side, y, 1}, {x + side, y + side, 1}, {x, y + side, 1}};
            stage_add_face(test, tile, 4, &TRANSFORM3_IDENTITY, &(material){.fill = 0xFFFFFFFF});
        }
    }
}

Test(arrowheads, emerge_from_behind_a_face_in_any_direction)
{
    stage test = {0};
    int seen[2] = {0};
    random_stream random = {3};
    for (int turn = 0; turn < 200; turn++) {
        camera eye = {.at = {0, 0, 8}, .orthographic = turn % 2, .fov = 30, .height = 4};
        stage_begin(&test, stage_view(eye));
        sin_cos way = maths_sin_cos_degrees(15 * turn);
        vec3 tip = {random_between(&random, 0.6, 1.6), random_between(&random, -1.4, 1.4), 0};
        vec3 ends[] = {{tip.x - 2 * way.cos, tip.y - 2 * way.sin, -0.5}, tip};
        add_wall(&test, turn % 5 ? 1 : 24);
        draw_list_add_line(&test.world, ends, 2, &TRANSFORM3_IDENTITY, &ARROW);
        stage_paint(&test);
        for (int i = 0; i < 20; i++) {
            double back = random_between(&random, 1, 24);
            vec2 place = place_in_head(stage_project(&test, ends[0]), stage_project(&test, tip),
                                       back, back * random_between(&random, -0.39, 0.39));
            bool shows = !stage_cast_at(&test, place, HUGE_VAL).count;
            if (!box2_meets((box2){place, place}, display_list_box(&test.list)))
                continue;
            cr_assert_eq(is_filled_at(&test.list, place), shows, "turn %d", turn);
            seen[shows]++;
        }
    }
    cr_assert(seen[0] > 1000 && seen[1] > 1000);
    stage_free(&test);
}

Test(arrowheads, keep_both_barbs_on_a_slope_and_lose_a_tip_that_sinks_into_it)
{
    static const vec3 ground[] = {{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}};
    // A unit is 37.5 pixels. The second tip is 0.4 below the ground, which is 13 pixels on screen.
    static const vec3 ends[2][2] = {{{-1, 0, 0}, {1, 0, 0}}, {{0, 1.5, 0}, {0, -0.4, 0}}};
    stage test = {0};
    for (int sinks = 0; sinks < 2; sinks++) {
        stage_begin(&test,
                    stage_view((camera){.at = {0, 4, 7}, .orthographic = true, .height = 4}));
        stage_add_face(&test, ground, 4, &TRANSFORM3_IDENTITY, &(material){.fill = 0xFFFFFFFF});
        draw_list_add_line(&test.world, ends[sinks], 2, &TRANSFORM3_IDENTITY, &ARROW);
        stage_paint(&test);
        vec3 tail = stage_project(&test, ends[sinks][0]),
             tip = stage_project(&test, ends[sinks][1]);
        cr_assert(is_filled_at(&test.list, place_in_head(tail, tip, 24, 9)));
        cr_assert(is_filled_at(&test.list, place_in_head(tail, tip, 24, -9)));
        cr_assert(is_filled_at(&test.list, place_in_head(tail, tip, 14, 0)));
        cr_assert_eq(is_filled_at(&test.list, place_in_head(tail, tip, 11, 0)), !sinks);
    }
    stage_free(&test);
}
