// The kinds of series, and the keys and steps that several of them share.
#pragma once
#include "scenes/items/plot/plot.h"

// In the plane.
extern const series_kind graph_series, scatter_series, area_series, bars_series, histogram_series,
    heatmap_series, contour_series, vectors_series;

// In the world.
extern const series_kind graph_3d_series, scatter_3d_series, bars_3d_series, surface_series,
    vectors_3d_series;

extern const key_spec series_label_key, series_column_keys[3], series_points_key,
    series_color_by_key, series_marker_key, series_radius_key, series_error_keys[2];

#define COLUMN_KEYS &series_column_keys[AXIS_X], &series_column_keys[AXIS_Y], &series_points_key
#define ALL_COLUMN_KEYS \
    KEYS(&series_column_keys[AXIS_X], &series_column_keys[AXIS_Y], &series_column_keys[AXIS_Z])
#define MARKER_KEYS &series_marker_key, &series_radius_key
#define ERROR_KEYS &series_error_keys[AXIS_Y], &series_error_keys[AXIS_X]

/// Whether it takes its colours from the colour map, unless it is given one.
bool series_uses_color_map(const item_context *context);

/// Sets `points` and `count`, from `points` or else from a list for each axis. x may be left out,
/// and then counts from 0. The points are not yet included in the ranges.
void series_read_points(plot *owner, plot_series *series, const key_spec *const *column_keys);

/// Gives the extent of `points` to the axes.
void series_include_points(plot *owner, const plot_series *series);

/// A value on an axis for each of its points, from a list or from one that stands for all. NULL if
/// the key is absent, and on failure.
double *series_column(plot *owner, plot_series *series, axis_index axis, const key_spec *key);

/// The same for plain numbers that lie on no axis.
double *series_numbers(plot_series *series, const key_spec *key);

/// Reads `color_by` into `shades`, and includes them in the colour scale.
void series_read_shades(plot *owner, plot_series *series);

/// Reads MARKER_KEYS.
void series_read_marker(const plot *owner, plot_series *series, marker_shape fallback);

/// Reads ERROR_KEYS into `errors`, and includes them in the ranges.
void series_read_errors(plot *owner, plot_series *series);

/// The first and last values that a key gives for a formula's variable, which are included in the
/// range; or NaN if it is absent.
vec2 series_read_domain(plot *owner, plot_series *series, axis_index axis, const key_spec *key);

/// Settles the axis, and gives the domain or else the whole range, as a scale of the axis' kind.
plot_scale series_settle_domain(plot *owner, axis_index axis, vec2 domain, vec2 fallback);

/// Puts the finite ones first, in rising order, and counts them.
size_t numbers_sort(double *numbers, size_t count);

/// Includes a formula's values in a range. If it has poles, only the bulk of them.
void series_include_samples(plot *owner, axis_index axis, const double *numbers, size_t count,
                            bool has_poles);

/// Whether the trim leaves the point with that index.
bool series_shows_point(const plot_series *series, uint32_t index);

/// The colour of the point with that index.
tempera_color series_color_at(const plot *owner, const plot_series *series, uint32_t index);

tempera_status series_draw_markers(const plot *owner, const plot_series *series);

/// Paints `errors` as error bars about the points.
tempera_status series_paint_errors(const plot *owner, const plot_series *series,
                                   tempera_color color);

/// One marker of the series, in the pen's pixels.
tempera_status series_paint_marker(const label_pen *pen, const plot_series *series, vec2 at,
                                   double radius, tempera_color color);

/// In the plane: clips what follows to the frame and a margin, until paint_end_group.
tempera_status series_begin_clip(const plot *owner, double margin);

/// The colour for a series that neither the palette nor the colour map suits.
tempera_color series_ink(const plot *owner, const plot_series *series);
