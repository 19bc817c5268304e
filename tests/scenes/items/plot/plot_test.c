// Figures and plot boxes: what they write, and where they put their data.
#include <criterion/criterion.h>
#include <string.h>

#include "scenes/eval/compose.h"
#include "tests/support/scenes.h"

enum {
    WIDTH = 320,
    HEIGHT = 240,
};

static const char *plot_keys, *other_keys = "";
static bool is_in_world;

static const char *scene_with(const char *overlay)
{
    return format_text(
        "size: [%d, %d]\nbackground: white\nlight: none\n%s\n%s: [plot: {id: p, %s}%s%s]", WIDTH,
        HEIGHT, other_keys, is_in_world ? "world" : "overlay", plot_keys,
        is_in_world ? "]\noverlay: ["
        : *overlay  ? ", "
                    : "",
        overlay);
}

static void load_plot(const char *keys)
{
    plot_keys = keys;
    LOAD_SCENE(scene_with(""));
}

static void load_box(const char *camera, const char *keys)
{
    is_in_world = true;
    other_keys = format_text("camera: {%s}", camera);
    load_plot(keys);
}

/// Where a point of the data is in the picture.
static vec2 place_of(const char *point)
{
    const char *call = format_text("%s(plotted(p, [%s]))", is_in_world ? "screen" : "", point);
    const char *text =
        format_text("text: {id: a, size: 0, text: \"{%s.x:.3f} {%s.y:.3f}\"}", call, call);
    LOAD_SCENE(scene_with(text));
    char *rest;
    double x = strtod(scene_text("a", 0), &rest);
    return (vec2){x, strtod(rest, NULL)};
}

static tempera_color color_at(const char *point)
{
    vec2 place = place_of(point);
    return scene_pixel(0, (int32_t)place.x, (int32_t)place.y);
}

#define ASSERT_AT(point, expected) \
    cr_assert_eq(color_at(point), expected, "%s is %08X", point, color_at(point))

static void assert_near(const char *point, tempera_color expected, int levels)
{
    tempera_color found = color_at(point);
    cr_assert_leq(color_distance(found, expected), levels, "%s is %08X", point, found);
}

/// All its texts in painting order, each between bars.
static const char *words(void)
{

    display_list list = {0};
    tempera_workspace *workspace;
    cr_assert_eq(tempera_workspace_create(loaded_scene(), &workspace), TEMPERA_OK);
    cr_assert_eq(scene_compose(workspace, 0, NULL, &list, NULL), TEMPERA_OK);
    const char *all = "|";
    for (size_t i = 0; i < list.shapes.count; i++)
        if (list.shapes.items[i].kind == PAINT_GLYPHS)
            all = format_text("%s%s|", all, paint_shape_glyphs(&list, &list.shapes.items[i]).text);
    display_list_free(&list);
    tempera_workspace_destroy(workspace);
    return all;
}

#define ASSERT_WORDS(part) ASSERT_HOLDS(words(), part)

static void assert_refused(const char *keys, const char *part)
{
    plot_keys = keys;
    const char *errors = ERRORS_OF(scene_with(""));
    ASSERT_HOLDS(errors, part);
}

Test(plot, ranges_follow_the_data_with_a_margin)
{
    load_plot("series: {scatter: {x: [100, 200], y: [-3, 7], fill: red}}");
    ASSERT_AT("100, -3", RED);
    ASSERT_AT("200, 7", RED);
    // The frame lies 5% of the span beyond them.
    assert_near("95, 1", 0xFF1F2430, 60);
    assert_near("150, 7.5", 0xFF1F2430, 60);
    ASSERT_WORDS("|100|");
}

Test(plot, a_formula_with_poles_gets_the_range_of_its_bulk)
{
    load_plot("series: {graph: {y: tan(x)}}");
    double unit = place_of("0, 0").y - place_of("0, 1").y;
    cr_assert(unit > HEIGHT / 40.0 && unit < HEIGHT / 8.0, "a unit spans %g", unit);
    load_plot("series: {graph: {y: exp(-(300 * (x - 3.02)) ^ 2 / 200)}}");
    cr_assert_gt(place_of("0, 1").y, 10);
}

Test(plot, a_log_scale_spaces_decades_evenly)
{
    load_plot(
        "y_scale: log, series: {graph: {y: 10 ^ x, x: [0, 4], stroke: red, stroke_width: 4}}");
    cr_assert_float_eq(place_of("0, 1").y - place_of("0, 10").y,
                       place_of("0, 100").y - place_of("0, 1000").y, 0.01);
    ASSERT_AT("2, 100", RED);
    ASSERT_WORDS("|100|101|102|103|104|");
}

Test(plot, dates_get_the_calendars_ticks)
{
    load_plot("series: {graph: {x: [2023-10-20, 2024-02-10], y: [1, 2]}}");
    ASSERT_WORDS("|Nov|Dec|2024|Feb|");
    double december = place_of("'2024-01-01', 1").x - place_of("'2023-12-01', 1").x;
    cr_assert_float_eq(december / (place_of("'2023-12-01', 1").x - place_of("'2023-11-01', 1").x),
                       31.0 / 30, 1e-3);
    load_plot("x: ['2024-02-29T09:00', '2024-02-29T13:00']");
    ASSERT_WORDS("|10:00|11:00|");
    ASSERT_WORDS("|29 Feb 2024|");
}

Test(plot, bars_stand_side_by_side_or_stacked)
{
    load_plot("series: [bars: {x: [a, b], y: [2, 4], fill: red}, bars: {x: [b, a], y: [1, 3], "
              "fill: blue}]");
    ASSERT_AT("-0.2, 1.9", RED);
    ASSERT_AT("-0.2, 2.1", WHITE);
    ASSERT_AT("0.2, 2.9", BLUE);
    ASSERT_AT("0.5, 0.5", WHITE);
    ASSERT_WORDS("|a|b|");
    load_plot(
        "series: [bars: {y: [2, 4], fill: red}, bars: {y: [1, 3], base: [2, 4], fill: blue}]");
    ASSERT_AT("0.7, 3.9", RED);
    ASSERT_AT("1.3, 6.9", BLUE);
    load_plot("series: {bars: {y: [a, b], x: [2, 4], horizontal: true, fill: red}}");
    ASSERT_AT("3.9, 'b'", RED);
    ASSERT_AT("2.1, 'a'", WHITE);
}

Test(plot, a_histogram_counts_as_numpy_does)
{
    // numpy.histogram([0, 1, 1, 2, 3, 3, 4], 4) gives 1, 2, 1 and 3.
    load_plot("series: {histogram: {values: [0, 1, 1, 2, 3, 3, 4], bins: 4, fill: red}}");
    const char *within[] = {"0.5, 0.95", "1.5, 1.95", "2.5, 0.95", "3.5, 2.95"};
    const char *above[] = {"0.5, 1.05", "1.5, 2.05", "2.5, 1.05", "3.5, 3.05"};
    for (int i = 0; i < 4; i++) {
        ASSERT_AT(within[i], RED);
        ASSERT_AT(above[i], WHITE);
    }
    load_plot(
        "series: {histogram: {values: [0, 2, 2, 9], bins: [0, 1, 5], density: true, fill: red}}");
    ASSERT_AT("3, 0.16", RED);
    ASSERT_AT("3, 0.175", WHITE);
}

Test(plot, error_bars_and_areas_reach_their_values)
{
    load_plot(
        "x: [0, 2], y: [0, 10], series: {scatter: {points: [[1, 5]], error: [[1, 3]], fill: red}}");
    cr_assert(color_at("1, 7.8") != WHITE && color_at("1, 4.2") != WHITE);
    cr_assert(color_at("1, 8.3") == WHITE && color_at("1, 3.7") == WHITE);
    load_plot("series: {area: {y: x + 1, base: x - 1, fill: red}}");
    cr_assert(color_at("5, 5.8") == RED && color_at("5, 4.2") == RED);
    cr_assert(color_at("5, 6.2") == WHITE && color_at("5, 3.8") == WHITE);
}

Test(plot, a_heat_map_colours_cells_and_formulas_by_the_scale)
{
    load_plot("colors: [red, blue], color_label: heat, series: {heatmap: {z: '[[0, 10], [5, "
              "sqrt(-1)]]'}}");
    ASSERT_AT("0.4, 0.4", RED);
    ASSERT_AT("0.6, 0", BLUE);
    assert_near("0, 1", 0xFF800080, 1);
    ASSERT_AT("1, 1", WHITE);
    ASSERT_WORDS("|10|heat|");
    load_plot("colors: [red, blue], series: {heatmap: {z: y, y: [0, 4]}}");
    assert_near("0, 1", 0xFFBF0040, 2);
}

Test(plot, contours_follow_their_levels)
{
    load_plot(
        "series: {contour: {z: 'hypot(x, y)', levels: [0.5, 0.8], stroke: red, stroke_width: 3}}");
    cr_assert(color_at("0.3, 0.4") == RED && color_at("-0.8, 0") == RED &&
              color_at("0, 0.65") == WHITE);
    load_plot(
        "series: {contour: {z: x^2 + y^2 - 0.36, levels: [0], stroke: red, stroke_width: 3}}");
    ASSERT_AT("0.6, 0", RED);
    assert_refused("series: {contour: {z: x, levels: 0}}", "write [0]");
    assert_refused("series: {contour: {z: x, levels: [0], filled: true}}", "at least two");
    load_plot("colors: [red, blue], series: {contour: {z: 'hypot(x, y)', levels: [0, 1, 2], "
              "filled: true}}");
    assert_near("0.55, 0.75", 0xFFBF0040, 1);
    assert_near("0.65, 0.85", 0xFF4000BF, 1);
}

Test(plot, filled_contours_reach_the_edge_of_a_gap)
{
    load_plot(
        "colors: [red], series: {contour: {z: sqrt(0.8 - x^2 - y^2), steps: 8, filled: true}}");
    cr_assert(color_at("0.86, 0") == RED && color_at("0.92, 0") == WHITE);
}

Test(plot, arrows_of_a_given_length_end_at_their_vectors)
{
    load_plot("x: [0, 4], y: [0, 4], series: {vectors: {points: [[1, 1]], vector: [[1, 0.5]], "
              "length: 2, stroke: red, stroke_width: 3}}");
    cr_assert(color_at("2, 1.5") == RED && color_at("3.2, 2.1") == WHITE &&
              color_at("0.8, 0.9") == WHITE);
    load_plot("series: {vectors: {vector: [0, 1], steps: 2, stroke: red, stroke_width: 3}}");
    cr_assert(color_at("0.5, 0.45") == RED && color_at("0.6, 0.5") == WHITE);
}

Test(plot, a_lone_arrow_is_long_enough_to_see)
{
    load_plot("x: [0, 4], y: [0, 4], series: {vectors: {points: [[2, 2]], vector: [[1, 0]], "
              "stroke: red, stroke_width: 3}}");
    cr_assert(color_at("1.7, 2") == RED && color_at("1, 2") == WHITE);
}

Test(plot, the_legend_keeps_off_the_data)
{
    load_plot(
        "x: [0, 1], y: [0, 1], series: [graph: {y: x, label: rise, stroke: red, stroke_width: 4}]");
    ASSERT_WORDS("|rise|");
    ASSERT_AT("0.9, 0.9", RED);
    load_plot("x: [0, 1], y: [0, 1], legend: top_right, series: [graph: {y: x, label: rise, "
              "stroke: red, stroke_width: 4}]");
    cr_assert_neq(color_at("0.88, 0.88"), RED);
    load_plot("x: [0, 9], series: {bars: {horizontal: true, y: [1, 2, 3], x: [2, 5, 9], "
              "label: long, fill: red}}");
    ASSERT_AT("8.5, 3.3", RED);
    load_plot("x: [0, 1], y: [-1, 0], series: {area: {y: -0.5, label: below, fill: red}}");
    ASSERT_AT("0.9, -0.1", RED);
    load_plot("series: {scatter: {y: [1, 2, 3], color_by: [cat, dog, cat]}}");
    ASSERT_WORDS("|cat|dog|");
}

Test(plot, trim_draws_series_on)
{
    load_plot("series: [bars: {y: [4], fill: red, trim: 0.5}, scatter: {x: [-1, 1], y: [3, 3], "
              "fill: blue, trim: 0.5}]");
    cr_assert(color_at("0, 1.9") == RED && color_at("0, 2.1") == WHITE);
    cr_assert(color_at("-1, 3") == BLUE && color_at("1, 3") == WHITE);
}

Test(plot, bad_input_is_named)
{
    assert_refused("series: {graph: {x: [1, 2], y: [1, 2, 3]}}", "has 3 values for 2 points");
    assert_refused("series: {graph: {y: [1, oops]}}", "item 2 is 'oops'");
    assert_refused("series: {bars: {x: [s, t], y: [1, 2]}}", "quote it twice");
    assert_refused("x: [0, 1], x_scale: log", "above 0 on a log scale");
    assert_refused("series: {heatmap: {z: [[1, 2], [3]]}}", "row 2");
    assert_refused("series: {heatmap: {z: [[1, 2, 3]], x: [1, 3, 2]}}", "rise or all fall");
    assert_refused("series: {histogram: {values: [1], bins: 0}}", "from 1 to 10000");
    assert_refused("series: {vectors: {vector: [1, 2], steps: 1000}}", "limit of 100000");
    assert_refused("series: {graph: {y: [-1e308, 1e308]}}", "too wide");
    assert_refused("series: {graph: {y: 'plotted(p, [1, 1]).x'}}", "work out themselves");
}

Test(plot, data_of_one_value_or_none_still_get_a_range)
{
    load_plot("series: [scatter: {points: [[5, 5]], fill: red}, graph: {y: []}, histogram: "
              "{values: []}]");
    ASSERT_AT("5, 5", RED);
}

Test(plot_box, scales_its_contents_to_fill_it)
{
    load_box("projection: orthographic, azimuth: 0, elevation: 0",
             "z: [300, 350], series: {surface: {z: 300 + 50 * x, x: [0, 1], y: [0, 1], steps: 2}}");
    vec2 low = place_of("0, 0, 300"), high = place_of("1, 0, 350");
    cr_assert_float_eq((low.y - high.y) / (high.x - low.x), 1.5 / 2, 1e-3);
    cr_assert_gt(high.x - low.x, WIDTH / 3.0);
}

Test(plot_box, its_panes_never_hide_the_data)
{
    const char *cameras[] = {"azimuth: 35", "azimuth: 125", "azimuth: 215, up: [0, 0, 1]",
                             "azimuth: 305, elevation: -30"};
    for (int i = 0; i < 4; i++) {
        load_box(cameras[i], "x: [0, 1], y: [0, 1], z: [0, 1], series: {scatter: {points: [[0.5, "
                             "0.5, 0.5]], fill: red}}");
        ASSERT_AT("0.5, 0.5, 0.5", RED);
        cr_assert_lt(place_of("0.5, 0.5, 1").y, place_of("0.5, 0.5, 0").y);
    }
}

Test(plot_box, nearer_things_hide_farther_ones)
{
    const char *series =
        "x: [0, 1], y: [0, 1], z: [0, 1], series: [surface: {z: 0.5, fill: blue, steps: 2}, "
        "scatter: {points: [[0.5, 0.5, 0.6]], fill: red}, graph: {points: [[0.4, 0.4, 0.4], [0.4, "
        "0.6, 0.4]], stroke: red, stroke_width: 4}]";
    load_box("elevation: 70", series);
    cr_assert(color_at("0.5, 0.5, 0.6") == RED && color_at("0.4, 0.45, 0.4") == BLUE);
    load_box("elevation: -70", series);
    cr_assert(color_at("0.5, 0.5, 0.6") == BLUE && color_at("0.4, 0.45, 0.4") == RED);
}

Test(plot_box, a_grid_of_heights_has_its_rows_along_y_and_is_cut_at_the_range)
{
    load_box("elevation: 89, azimuth: 0, projection: orthographic",
             "z: [0, 5], colors: [red, blue], series: {surface: {z: [[0, 0], [10, 10]]}}");
    assert_near("0.5, 0.25, 2.5", 0xFFBF0040, 4);
    cr_assert_gt(color_at("0.5, 0.7, 5") >> 8 & 255, 200);
}

Test(plot_box, no_grid_line_shows_through_a_fold_of_a_surface)
{
    enum {
        SIZE = 4 * WIDTH * HEIGHT
    };
    static uint8_t bare[SIZE];
#define RIPPLE                                                                                   \
    "series: {surface: {z: 'sin(hypot(x, y)) / hypot(x, y)', x: [-10, 10], y: [-10, 10], fill: " \
    "blue}}"
    load_box("zoom: 3", "grid: false, " RIPPLE);
    memcpy(bare, scene_pixels(0), SIZE);
    load_box("zoom: 3", RIPPLE);
    const uint8_t *ruled = scene_pixels(0);
    // Wherever the surface covers all the pixels around, none of them has any red.
    for (int at = 8 * WIDTH + 8; at < SIZE - 8 * WIDTH - 8; at += 4) {
        int red = 0;
        for (int i = 0; i < 25; i++)
            red |= bare[at + 4 * WIDTH * (i / 5 - 2) + 4 * (i % 5 - 2)];
        if (!red && ruled[at])
            cr_assert_fail("a line shows at %d, %d", at / 4 % WIDTH, at / 4 / WIDTH);
    }
}

Test(plot_box, holds_bars_arrows_and_guides)
{
    load_box("", "title: Sales, series: [bars: {points: [[0, 0, 2]], fill: red, label: north}, "
                 "vectors: {vector: [1, 0, 0], steps: 1}]");
    ASSERT_AT("0, 0, 1.9", RED);
    ASSERT_WORDS("|north|");
    ASSERT_WORDS("|Sales|");
}
