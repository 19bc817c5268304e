// What plots in the plane and in the world share. Each frame takes a plot through three steps:
//
//     read its series -> settle its scales -> lay it out and draw
//
// A series holds values in the data's own units. Scales turn those into fractions of the axes, and
// the plot's kind turns fractions into pixels or places in the world.
#pragma once
#include "scenes/items/common/pen_keys.h"
#include "scenes/items/common/sampling.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/plot/scale.h"
#include "scenes/items/solids/color_maps.h"

typedef enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
    AXIS_COLOR,
    AXIS_COUNT,
} axis_index;

/// The size of text for which the default sizes of lines and markers are given.
#define PLOT_TEXT_SIZE 14.0

/// An extent is the least and the greatest of some values. This one has none yet.
#define NO_EXTENT ((vec2){HUGE_VAL, -HUGE_VAL})

/// NaN leaves it as it is.
static inline vec2 extent_include(vec2 extent, double number)
{
    return (vec2){maths_min(number, extent.x), maths_max(number, extent.y)};
}

typedef struct {
    plot_scale scale;
    vec2 given; ///< The ends of the range that were written; NaN for one that was not.
    /// The least and greatest values so far: those that want a margin, and those that want none,
    /// such as the base of a bar.
    vec2 loose, tight;
    bool has_numbers, is_settled;
    const char *name;
} plot_axis;

/// In the order of the words of `marker`.
typedef enum {
    MARKER_NONE,
    MARKER_CIRCLE,
    MARKER_SQUARE,
    MARKER_TRIANGLE,
    MARKER_DIAMOND,
    MARKER_CROSS,
    MARKER_PLUS,
} marker_shape;

/// How a legend shows a series.
typedef enum {
    SWATCH_LINE,
    SWATCH_MARKER,
    SWATCH_BOX,
} swatch_kind;

typedef struct plot plot;
typedef struct plot_series plot_series;

/// A kind of item that only a plot's `series` takes. Hooks fail through the series' context.
typedef struct {
    item_kind kind;
    swatch_kind swatch;
    /// Reads its data, and gives their extent to the axes. A formula can give only its domain.
    void (*read)(plot *owner, plot_series *series);
    /// May be NULL. Runs when the axes on which a formula depends have been settled.
    void (*sample)(plot *owner, plot_series *series);
    tempera_status (*draw)(const plot *owner, plot_series *series);
} series_kind;

struct plot_series {
    item_context context;
    const series_kind *kind;
    const char *label;
    tempera_color color; ///< Its own or the palette's. Colours have the opacity applied.
    tempera_color edge;  ///< The stroke of a series that has a fill too, or zero.
    bool has_own_color;
    double opacity;
    line_look line; ///< Its trim is that of the whole series.
    marker_shape marker;
    double radius;

    // Each array is NULL or has `count` entries.
    uint32_t count;
    vec3 *points;
    double *shades; ///< Values on the colour scale.
    double *radii;
    box3 *errors; ///< How far each point's error bars reach.
    box3 *bars;   ///< Each from its base to its end.

    axis_index along; ///< The axis along which the bars grow.
    void *own;        ///< Whatever else its kind needs.
};

struct plot {
    item_context *context;
    int dimensions;
    plot_axis axes[AXIS_COUNT];
    plot_series *series;
    uint32_t series_count;
    uint32_t colors_taken; ///< Of the palette.
    color_list colors;
    const double *bands; ///< If not NULL, the colour bar is constant between these levels.
    uint32_t band_count;

    // Set by the plot's kind.
    label_pen pen;
    double unit; ///< Multiplies default sizes.
    double opacity;
    box2 frame;      ///< In the plane: where the ranges lie, in the pen's pixels.
    transform3 cube; ///< In the world: from fractions of the axes.
};

extern const key_spec plot_range_keys[AXIS_COUNT], plot_scale_keys[AXIS_COUNT];
extern const key_spec plot_labels_key, plot_title_key, plot_text_size_key, plot_color_label_key,
    plot_color_bar_key, plot_legend_key;

/// Those of every plot.
#define PLOT_KEYS                                                                          \
    &plot_range_keys[AXIS_X], &plot_range_keys[AXIS_Y], &plot_scale_keys[AXIS_X],          \
        &plot_scale_keys[AXIS_Y], &plot_labels_key, &plot_legend_key, &color_map_key,      \
        &plot_range_keys[AXIS_COLOR], &plot_scale_keys[AXIS_COLOR], &plot_color_label_key, \
        &plot_color_bar_key, &text_font_key

/// Reads plot_text_size_key, for a plot that fills so many pixels.
double plot_text_size(item_context *context, vec2 size);

/// Reads the keys of the axes, and makes a pen for text of that size.
plot plot_begin(item_context *context, int dimensions, double text_size);

/// Makes room for so many series.
void plot_reserve(plot *owner, uint32_t count);

/// Adds a series whose colours and label are yet to be set; NULL on failure.
plot_series *plot_add(plot *owner, const series_kind *kind, item_context context);

/// Adds those of the items that exist in this frame.
void plot_add_items(plot *owner, item_list items);

/// Reads all its series, and settles the ranges. `ticks_key` gives the steps between ticks.
tempera_status plot_settle(plot *owner, const key_spec *ticks_key);

tempera_status plot_draw_series(const plot *owner);

// For series.

/// A number, a date or a name as a value on an axis, or a list of them as a list of values. NaN
/// stands for a gap. NULL on failure, which is reported at `key`.
double *plot_values(plot *owner, axis_index index, item_context *context, const key_spec *key,
                    value given, uint32_t *count);

/// Widens an automatic range. A `tight` value gets no margin.
void plot_include(plot *owner, axis_index index, double number, bool tight);
void plot_include_point(plot *owner, vec3 point, bool tight);

/// Fixes the range of an axis that a formula depends on. `fallback` serves if nothing gives one.
const plot_scale *plot_settle_axis(plot *owner, axis_index index, vec2 fallback);

/// The fractions of the axes at which a point lies.
vec3 plot_fractions(const plot *owner, vec3 point);

/// From those fractions to the pen's pixels, in the plane.
static inline vec2 plot_pixel(const plot *owner, vec3 fractions)
{
    box2 frame = owner->frame;
    return (vec2){maths_mix(frame.low.x, frame.high.x, fractions.x),
                  maths_mix(frame.high.y, frame.low.y, fractions.y)};
}

/// Fractions that lie within the ranges, but for rounding.
#define PLOT_WINDOW ((box3){{-1e-9, -1e-9, -1e-9}, {1 + 1e-9, 1 + 1e-9, 1 + 1e-9}})

/// The colour of a value on the colour scale; clear for a gap.
tempera_color plot_color(const plot *owner, double shade);

/// The colour of the band between two levels.
tempera_color plot_band_color(const plot *owner, const double levels[2]);

static inline double *vec3_part(vec3 *v, int axis)
{
    return axis == AXIS_X ? &v->x : axis == AXIS_Y ? &v->y : &v->z;
}

static inline double vec3_get(vec3 v, int axis)
{
    return *vec3_part(&v, axis);
}
