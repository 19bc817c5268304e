// Transitions, staggers, writing on and morphing, by the area that is painted.
#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "tests/support/scenes.h"
#include "tests/support/support.h"

static const tempera_scene *load_items(const char *items)
{
    const char *text =
        format_text("{size: [200, 100], fps: 10, background: transparent, overlay: [%s]}", items);
    return LOAD_SCENE(text);
}

static double area_of(const char *items, int32_t frame)
{
    load_items(items);
    return scene_coverage(frame);
}

static bool is_painted(int32_t frame, int32_t x, int32_t y)
{
    return scene_pixel(frame, x, y) >> 24 > 16;
}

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

static double morph_area(const char *forms, double step)
{
    const char *items = format_text("morph: {at: [100, 50], step: %.9g, items: [%s]}", step, forms);
    return area_of(items, 0);
}

Test(motion, shapes_morph_without_twisting)
{
    // Half way between two copies of one shape, however each is written, is that shape.
    static const char *const copies[] = {
        "rect: {size: 60}, rect: {size: 60, angle: 180}",
        "rect: {size: 60}, polygon: {points: [[30, 30], [30, -30], [-30, -30], [-30, 30]]}",
    };
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        cr_expect_float_eq(morph_area(copies[i], 0.5), 3600, 10, "%s", copies[i]);
    cr_expect_float_eq(morph_area("circle: {radius: 10}, circle: {radius: 40}", 0.5), M_PI * 625,
                       10);
    cr_expect_float_eq(morph_area("segment: {from: [-50, -20], to: [50, -20], cap: butt}, "
                                  "segment: {from: [50, 20], to: [-50, 20], cap: butt}",
                                  0.5),
                       200, 1);
    // The hole shrinks to half its width.
    cr_expect_float_eq(
        morph_area("path: {d: M-30-30h60v60h-60z M-20-20v40h40v-40z}, rect: {size: 60}", 0.5), 3200,
        10);
}

Test(motion, a_morph_has_no_jump_at_its_ends)
{
    static const char *const pairs[] = {
        "rect: {size: 60, stroke: red, stroke_width: 4}, circle: {radius: 30}",
        "text: {text: Bo, size: 60}, rect: {size: 50, fill: {gradient: [red, blue]}}",
        "text: {text: a + b = c, size: 20}, text: {text: a = c - b + 0, size: 20}",
        "text: {text: Hello, size: 30}, text: {text: World, size: 30}",
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        for (int end = 0; end < 2; end++) {
            double whole = morph_area(pairs[i], end);
            cr_expect_float_eq(morph_area(pairs[i], end ? 0.9999 : 0.0001), whole, whole / 100,
                               "%s", pairs[i]);
        }
    }
}

Test(motion, shared_glyphs_travel_whole_and_the_rest_fade)
{
    double letter = area_of("text: {text: H, at: [20, 60], size: 30}", 0);
    const char *forms =
        "text: {text: HH, at: [-80, 0], size: 30}, text: {text: H, at: [40, 0], size: 30}";
    cr_expect_float_eq(morph_area(forms, 0.6), letter, letter / 50);
    cr_expect(is_painted(0, 96, 45) && !is_painted(0, 24, 45));
}

Test(motion, a_term_that_changes_places_hops_over_the_others)
{
    morph_area(
        "text: {text: HII, size: 30, align: center}, text: {text: IIH, size: 30, align: center}",
        0.5);
    int above = 0;
    for (int32_t x = 0; x < 200; x++)
        above += is_painted(0, x, 15);
    cr_expect_float_eq(above, 7, 2, "the two stems of the H");
}

/// The greatest alpha in a box of pixels.
static uint32_t most_alpha(int32_t left, int32_t top, int32_t right, int32_t bottom)
{
    uint32_t most = 0;
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = left; x < right; x++)
            most = scene_pixel(0, x, y) >> 24 > most ? scene_pixel(0, x, y) >> 24 : most;
    return most;
}

Test(motion, a_term_bound_for_a_denominator_passes_under)
{
    morph_area("math: {tex: 'c - b', size: 30}, math: {tex: '-\\frac{b}{c}', size: 30}", 0.5);
    cr_expect_eq(most_alpha(0, 0, 120, 36), 0);
    cr_expect_gt(most_alpha(0, 56, 200, 100), 200);
}

Test(motion, a_part_of_another_length_fades_into_it_on_the_way)
{
    const char *forms = "text: {text: '\\part{p}{H}', at: [-80, 0], size: 30}, "
                        "text: {text: '\\part{p}{OO}', at: [40, 0], size: 30}";
    double mean = (morph_area(forms, 0) + morph_area(forms, 1)) / 2;
    cr_expect_float_eq(morph_area(forms, 0.5), mean, mean / 8);
    cr_expect_eq(most_alpha(0, 0, 70, 100) + most_alpha(125, 0, 200, 100), 0);
}

Test(motion, a_tall_bracket_fades_rather_than_cross_a_term)
{
    morph_area("math: {tex: '\\Bigg] abc', size: 24}, math: {tex: 'abc \\Bigg]', size: 24}", 0.5);
    cr_expect_lt(most_alpha(0, 0, 200, 24), 40);
}

Test(motion, an_opaque_shape_splits_with_no_ghost)
{
    morph_area("rect: {size: 40}, group: {items: [rect: {size: 40, at: [-80, 0]}, "
               "rect: {size: 40, at: [80, 0]}]}",
               0.1);
    cr_expect(scene_pixel(0, 74, 50) >> 24 == 255 && scene_pixel(0, 126, 50) >> 24 == 255);
}

Test(motion, a_morph_plays_by_itself_and_its_bounds_glide)
{
    const tempera_scene *scene = load_items(
        "morph: {id: m, items: [repeat: {count: 3, items: [rect: {size: 10 + 10 * i}]}]}, "
        "text: {id: said, text: '{m.width}'}");
    cr_expect_eq(tempera_scene_frame_count(scene), 41);
    cr_expect_str_eq(scene_text("said", 10), "10");
    cr_expect_str_eq(scene_text("said", 15), "15");
    cr_expect_str_eq(scene_text("said", 40), "30");
    ASSERT_HOLDS(ERRORS_OF("overlay: [morph: {items: [view: {}]}]"), "cannot hold a view");
}
