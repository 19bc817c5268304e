#include "scenes/model/layout_keys.h"

#include "scenes/expression/easing.h"

const char *const anchor_names[] = {"center",       "left",     "right",     "top",
                                    "bottom",       "top_left", "top_right", "bottom_left",
                                    "bottom_right", NULL};

vec2 anchor_direction(int anchor)
{
    static const vec2 directions[ANCHOR_COUNT] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                                  {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    return directions[anchor == KEY_NO_CHOICE ? ANCHOR_CENTER : anchor];
}

const key_spec place_above_key = {
    "above", KEY_VALUE, KEY_TARGET,
    .help =
        "Puts it above a target: an item's id, a part such as `eq.lhs`, `picture`, a point, or a "
        "list of these. `at` is then an offset."};
const key_spec place_below_key = {"below", KEY_VALUE, KEY_TARGET,
                                  .help = "Puts it below a target."};
const key_spec place_left_of_key = {"left_of", KEY_VALUE, KEY_TARGET,
                                    .help = "Puts it to the left of a target."};
const key_spec place_right_of_key = {"right_of", KEY_VALUE, KEY_TARGET,
                                     .help = "Puts it to the right of a target."};
const key_spec place_inside_key = {
    "inside", KEY_VALUE, KEY_TARGET,
    .help = "Centres it on a target, or puts it within the `edge` of one."};
const key_spec place_around_key = {
    "around", KEY_VALUE, KEY_TARGET,
    .help = "Centres it on a target, and scales it so that its bounds just hold the target's."};
const key_spec place_gap_key = {"gap", KEY_NUMBER,
                                .help = "The pixels between it and its target; by default 16."};
const key_spec place_edge_key = {
    "edge", KEY_CHOICE, .choices = anchor_names,
    .help = "The edge or corner that it lines up with its target's; by default the centre."};
const key_spec overlay_matrix_key = {
    "matrix", KEY_VALUE,
    .help = "Maps it about `at`, after `scale` and `angle`: two rows of 2 numbers, or of 3 with a "
            "shift."};
const key_spec overlay_trim_key = {
    "trim", KEY_NUMBER,
    .help = "How much of it has been written on, from 0 to 1: letters and a group's items come one "
            "after another."};

const key_spec *const overlay_common_keys[] = {&place_above_key,
                                               &place_below_key,
                                               &place_left_of_key,
                                               &place_right_of_key,
                                               &place_inside_key,
                                               &place_around_key,
                                               &place_gap_key,
                                               &place_edge_key,
                                               &overlay_matrix_key,
                                               &overlay_trim_key,
                                               NULL};

const key_spec world_matrix_key = {
    "matrix", KEY_VALUE,
    .help = "Then maps it: three rows of 3 numbers, or of 4 with a shift; or two rows of 2, for x "
            "and y."};

const key_spec layout_direction_key = {
    "direction", KEY_CHOICE, KEY_CONSTANT, .choices = WORDS([LAYOUT_ROW] = "row", "column", "grid"),
    .help =
        "How the items follow one another; by default a grid if `columns` is given, else a row."};
const key_spec layout_gap_key = {"gap", KEY_VEC2, KEY_SPREADS, "16",
                                 .help = "The pixels between two items, across and down."};
const key_spec layout_align_key = {
    "align", KEY_CHOICE,
    .choices = WORDS("center", "left", "right", "top", "bottom", "top_left", "top_right",
                     "bottom_left", "bottom_right", [ALIGN_BASELINE] = "baseline"),
    .help =
        "Where each item lies in its cell; by default the centre. `baseline` lines up the items' "
        "origins, as of text."};
const key_spec layout_columns_key = {
    "columns", KEY_INTEGER, KEY_CONSTANT | KEY_POSITIVE,
    .help = "The items in a row of a grid; by default as many as make it square."};
const key_spec layout_key = {
    "layout", KEY_MAP, KEY_SHORTHAND,
    .keys = KEYS(&layout_direction_key, &layout_gap_key, &layout_align_key, &layout_columns_key),
    .help = "Lays the items out about the group's origin: `row`, `column`, `grid`, or a map. Those "
            "that follow a target are left out."};

const key_spec pan_focus_key = {
    "focus", KEY_VALUE, KEY_TARGET,
    .help = "Pans, so that this point or item lies in the middle of the picture, or on a group's "
            "`at` if it has one."};
const key_spec pan_zoom_key = {"zoom", KEY_NUMBER, KEY_POSITIVE,
                               .help = "Magnifies all that it holds, about that middle."};

const key_spec transition_effect_key = {
    "effect", KEY_CHOICE, .fallback = "fade", .choices = WORDS("fade", "write", "grow", "slide"),
    .help = "It fades, is written on, grows from a point, or slides as it fades."};
const key_spec transition_time_key = {
    "time", KEY_TIME, KEY_POSITIVE,
    .help = "How long that takes: by default 0.6s, or 1.2s to write."};
const key_spec transition_ease_key = {
    "ease", KEY_CHOICE, .choices = easing_names,
    .help = "How it gathers and loses speed; by default smooth, or linear for writing text."};
const key_spec transition_side_key = {
    "side", KEY_CHOICE, .choices = anchor_names,
    .help = "The side that it slides from or to, by default the bottom; or the place that it grows "
            "from, by default its centre."};
const key_spec transition_distance_key = {"distance", KEY_NUMBER, .fallback = "40",
                                          .help = "The pixels that it slides."};

static const key_spec *const transition_keys[] = {&transition_effect_key,   &transition_time_key,
                                                  &transition_ease_key,     &transition_side_key,
                                                  &transition_distance_key, NULL};

const key_spec item_enter_key = {
    "enter", KEY_MAP, KEY_SHORTHAND | KEY_CONSTANT, .keys = transition_keys,
    .help = "How it comes at its start: `fade`, `write`, `grow`, `slide`, or a map."};
const key_spec item_exit_key = {"exit", KEY_MAP, KEY_SHORTHAND | KEY_CONSTANT,
                                .keys = transition_keys,
                                .help = "How it goes before its end, likewise."};
const key_spec item_end_key = {
    "end", KEY_TIME, .help = "When it goes, instead of `duration`; counted as `start` is."};
const key_spec stagger_key = {
    "stagger", KEY_TIME, KEY_NOT_NEGATIVE,
    .help = "Each item, or each copy, starts so much later than the one before, and takes its "
            "`enter` from here."};
