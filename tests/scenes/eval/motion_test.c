// Transitions, staggers and writing on, by the area that is painted.
#include "tests/scenes/eval/painted_area.h"

#define SQUARE "at: [50, 50], size: 40"
#define HALF_WAY(effect) "rect: {" SQUARE ", enter: {time: 1s, ease: linear, effect: " effect "}}"

Test(motion, items_fade_grow_and_slide_in)
{
    cr_expect_float_eq(area_of(HALF_WAY("fade"), 5), 800, 8);
    cr_expect_float_eq(area_of(HALF_WAY("grow"), 5), 400, 1);
    cr_expect(is_painted(5, 50, 50) && !is_painted(5, 50, 65) && scene_coverage(0) == 0);
    cr_expect_float_eq(area_of(HALF_WAY("grow, side: bottom"), 5), 400, 1);
    cr_expect(is_painted(5, 50, 65) && !is_painted(5, 50, 45));
    cr_expect_float_eq(area_of(HALF_WAY("slide, side: right"), 5), 800, 8);
    cr_expect(is_painted(5, 88, 50) && !is_painted(5, 48, 50));
    cr_expect_float_eq(scene_coverage(10), 1600, 1);
    cr_expect_float_eq(area_of("rect: {" SQUARE ", end: 2s, exit: {effect: grow, time: 1s}}", 15),
                       400, 1);
}

Test(motion, world_items_grow_and_are_written)
{
    LOAD_SCENE("{size: [100, 100], fps: 10, background: transparent, "
               "camera: {at: [0, 0, 9], projection: orthographic, height: 10}, world: ["
               "box: {size: 4, enter: {effect: grow, time: 1s}}, "
               "line: {points: [[-4, 4, 0], [4, 4, 0]], enter: {effect: write, time: 1s}}]}");
    cr_expect(is_painted(5, 58, 50) && !is_painted(5, 62, 50) && is_painted(10, 68, 50));
    cr_expect(is_painted(5, 45, 10) && !is_painted(5, 55, 10));
}

Test(motion, text_in_the_world_is_written_letter_by_letter)
{
#define LYING(more)                                                                             \
    "{size: [200, 100], fps: 10, background: transparent, camera: {at: [0, 0, 9], projection: " \
    "orthographic, height: 1}, world: [text: {text: IIIIIIIIIIII, size: 50, align: center, "    \
    "valign: middle, " more "}]}"
    // The first letter's stem is 81 pixels left of the middle, and the last one's as far right.
    LOAD_SCENE(LYING("trim: 0.5"));
    cr_expect(scene_pixel(0, 18, 50) >> 24 == 255 && !is_painted(0, 181, 50));
    LOAD_SCENE(LYING("enter: {effect: write, time: 1s}"));
    cr_expect(scene_pixel(5, 18, 50) >> 24 == 255 && !is_painted(5, 181, 50) &&
              is_painted(10, 181, 50));
}

Test(motion, an_emoji_is_written_in_its_turn_and_travels_whole)
{
#define EMOJI "font: [sans, Noto Color Emoji], size: 20"
    load_items("text: {text: '😀IIIIIIIIIIII😀', at: [0, 50], trim: 0.5, " EMOJI "}");
    cr_expect(scene_pixel(0, 12, 43) >> 24 == 255 && !is_painted(0, 108, 43));
    load_items("morph: {step: 0.5, items: [text: {text: 😀, at: [0, 50], " EMOJI
               "}, text: {text: 😀, at: [100, 50], " EMOJI "}]}");
    cr_expect(scene_pixel(0, 62, 43) >> 24 > 240 && !is_painted(0, 12, 43));
    // fontconfig keeps offsets for pointers, so the leak checker would take its live memory as
    // lost.
    load_items("");
}

Test(motion, the_head_of_an_axis_waits_for_its_line)
{
    load_items("axes: {at: [80, 50], size: [120, 60], trim: 0.4}");
    for (int32_t y = 0; y < 100; y++)
        for (int32_t x = 148; x < 200; x++)
            cr_assert(!is_painted(0, x, y) || y > 84, "at %d, %d", x, y);
    load_items("axes: {at: [80, 50], size: [120, 60]}");
    cr_expect(is_painted(0, 150, 80));
}

Test(motion, a_fill_follows_its_outline_in_a_drawing_that_has_text_too)
{
    enter_scratch_folder();
    write_text("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100'>"
                           "<rect x='10' y='10' width='80' height='80' stroke='red'/>"
                           "<text x='120' y='50'>Logo</text></svg>");
    load_items("image: {file: logo.svg, at: [100, 50], trim: 0.4}");
    cr_expect(is_painted(0, 50, 10) && !is_painted(0, 50, 50));
}

Test(motion, starts_follow_other_items)
{
    const tempera_scene *scene = load_items(
        "point: {id: a, start: 1s, enter: {time: 0.5s}}, point: {id: b, duration: 3s}, "
        "text: {id: c, start: a.end + 0.2s, end: b.end, text: '{frame}'}, "
        "text: {id: d, start: after - 1s, text: '{frame}'}, "
        "group: {start: 2s, items: [text: {id: e, start: b.end, text: '{frame} {p.radius}'}]}, "
        "point: {id: p, radius: {keys: {a.start: 0, b.end + 1s: 30}}}");
    cr_expect_str_eq(scene_text("c", 16), "absent");
    cr_expect_str_eq(scene_text("c", 29), "12");
    cr_expect_str_eq(scene_text("c", 30), "absent");
    cr_expect_str_eq(scene_text("d", 20), "0");
    cr_expect_str_eq(scene_text("e", 31), "1 21");
    cr_expect_eq(tempera_scene_frame_count(scene), 41);
    ASSERT_HOLDS(ERRORS_OF("overlay: [point: {start: a.end}, point: {id: a}]"),
                 "no item before this one");
    ASSERT_HOLDS(ERRORS_OF("overlay: [point: {start: 2s, end: 1s}]"), "after the item's start");
}

Test(motion, a_stagger_delays_each_item_and_hands_on_its_entrance)
{
    const tempera_scene *scene =
        load_items("group: {stagger: 1s, enter: {effect: fade, time: 1s, ease: linear}, items: ["
                   "rect: {at: [10, 10], size: 10}, "
                   "repeat: {count: 2, items: [rect: {at: [30 + 20 * i, 10], size: 10}, rect: {at: "
                   "[30 + 20 * i, 30], size: 10}]}, "
                   "rect: {at: [90, 10], size: 10}]}");
    const double areas[] = {50, 200, 400, 550};
    for (int32_t second = 0; second < 4; second++)
        cr_expect_float_eq(scene_coverage(10 * second + 5), areas[second], 3);
    cr_expect_eq(tempera_scene_frame_count(scene), 41);
}

Test(motion, text_is_written_from_its_first_letter)
{
#define WORD "text: {text: HHHHHHHH, at: [5, 60], size: 30"
    double whole = area_of(WORD "}", 0), last = 0;
    load_items(WORD ", trim: {keys: {0s: 0, 1s: 1}}}");
    cr_expect(scene_coverage(0) == 0 && scene_coverage(10) == whole);
    for (int32_t frame = 1; frame < 9; frame++) {
        cr_expect_gt(scene_coverage(frame), last);
        last = scene_coverage(frame);
    }
    cr_expect(scene_pixel(5, 9, 45) >> 24 == 255 && scene_pixel(5, 167, 45) == 0);
}

Test(motion, a_group_writes_its_items_in_turn_and_strokes_grow)
{
    load_items("group: {trim: 0.5, items: [segment: {from: [0, 10], to: [100, 10]}, "
               "segment: {from: [0, 30], to: [100, 30]}]}");
    cr_expect(is_painted(0, 58, 10) && !is_painted(0, 63, 10));
    cr_expect(is_painted(0, 38, 30) && !is_painted(0, 43, 30));
}
