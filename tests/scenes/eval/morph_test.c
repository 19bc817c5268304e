#include "tests/scenes/eval/painted_area.h"

static double morph_area(const char *forms, double step)
{
    const char *items = format_text("morph: {at: [100, 50], step: %.9g, items: [%s]}", step, forms);
    return area_of(items, 0);
}

Test(morph, shapes_morph_without_twisting)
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

Test(morph, a_morph_has_no_jump_at_its_ends)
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

Test(morph, shared_glyphs_travel_whole_and_the_rest_fade)
{
    double letter = area_of("text: {text: H, at: [20, 60], size: 30}", 0);
    const char *forms =
        "text: {text: HH, at: [-80, 0], size: 30}, text: {text: H, at: [40, 0], size: 30}";
    cr_expect_float_eq(morph_area(forms, 0.6), letter, letter / 50);
    cr_expect(is_painted(0, 96, 45) && !is_painted(0, 24, 45));
}

Test(morph, a_term_that_changes_places_hops_over_the_others)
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

Test(morph, a_term_bound_for_a_denominator_passes_under)
{
    morph_area("math: {tex: 'c - b', size: 30}, math: {tex: '-\\frac{b}{c}', size: 30}", 0.5);
    cr_expect_eq(most_alpha(0, 0, 120, 36), 0);
    cr_expect_gt(most_alpha(0, 56, 200, 100), 200);
}

Test(morph, a_part_of_another_length_fades_into_it_on_the_way)
{
    const char *forms = "text: {text: '\\part{p}{H}', at: [-80, 0], size: 30}, "
                        "text: {text: '\\part{p}{OO}', at: [40, 0], size: 30}";
    double mean = (morph_area(forms, 0) + morph_area(forms, 1)) / 2;
    cr_expect_float_eq(morph_area(forms, 0.5), mean, mean / 8);
    cr_expect_eq(most_alpha(0, 0, 70, 100) + most_alpha(125, 0, 200, 100), 0);
}

Test(morph, a_tall_bracket_fades_rather_than_cross_a_term)
{
    morph_area("math: {tex: '\\Bigg] abc', size: 24}, math: {tex: 'abc \\Bigg]', size: 24}", 0.5);
    cr_expect_lt(most_alpha(0, 0, 200, 24), 40);
}

Test(morph, an_opaque_shape_splits_with_no_ghost)
{
    morph_area("rect: {size: 40}, group: {items: [rect: {size: 40, at: [-80, 0]}, "
               "rect: {size: 40, at: [80, 0]}]}",
               0.1);
    cr_expect(scene_pixel(0, 74, 50) >> 24 == 255 && scene_pixel(0, 126, 50) >> 24 == 255);
}

Test(morph, a_morph_plays_by_itself_and_its_bounds_glide)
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
