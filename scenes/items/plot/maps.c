// Series that show a field by colour: heat maps in the plane, and surfaces in the world.
#include "scenes/eval/bounds.h"
#include "scenes/items/plot/field.h"
#include "scenes/items/solids/color_maps.h"
#include "scenes/items/solids/keeping.h"
#include "scenes/items/world/looks.h"
#include "scenes/model/item_keys.h"

enum {
    SURFACE_STEPS = 96,
    RANGING_STEPS = 96,      ///< At which a heat map's formula is sampled to find its range.
    MAX_VECTOR_CELLS = 2500, ///< A grid of more is painted as an image.
    MAX_IMAGE_SIDE = 2048,
};

/// The value on an axis of the border before a grid's cell, which lies halfway between nodes.
static double cell_border(const plot_field *field, int axis, int32_t index)
{
    const double *places = field->places[axis];
    int32_t last = field->counts[axis] - 1;
    if (last == 0)
        return places[0] + index - 0.5;
    int32_t before = index < 1 ? 0 : index > last ? last - 1 : index - 1;
    return maths_mix(places[before], places[before + 1], index - before - 0.5);
}

static void read_heatmap(plot *owner, plot_series *series)
{
    field_read(owner, series);
    const plot_field *field = series->own;
    for (int axis = 0; axis < 2 && item_status(owner->context) == TEMPERA_OK && !field->is_formula;
         axis++) {
        plot_include(owner, (axis_index)axis, cell_border(field, axis, 0), true);
        plot_include(owner, (axis_index)axis, cell_border(field, axis, field->counts[axis]), true);
    }
}

static void sample_heatmap(plot *owner, plot_series *series)
{
    field_sample(owner, series, RANGING_STEPS);
}

static vec2 cell_corner(const plot *owner, const plot_field *field, int32_t column, int32_t row)
{
    vec3 place = plot_fractions(
        owner, (vec3){cell_border(field, AXIS_X, column), cell_border(field, AXIS_Y, row), 0});
    return plot_pixel(owner, (vec3){maths_clamp(place.x, 0, 1), maths_clamp(place.y, 0, 1), 0});
}

static tempera_status paint_cells(const plot *owner, const plot_series *series)
{
    const plot_field *field = series->own;
    for (int32_t row = 0; row < field->counts[1]; row++) {
        for (int32_t column = 0; column < field->counts[0]; column++) {
            vec2 corners[4];
            box2 cell = {cell_corner(owner, field, column, row),
                         cell_corner(owner, field, column + 1, row + 1)};
            tempera_color color = plot_color(owner, field_height(field, column, row));
            TRY(paint_add_fill(owner->pen.list, path_of_box(cell, corners), &owner->pen.placement,
                               false, color_fade(color, series->opacity)));
        }
    }
    return TEMPERA_OK;
}

/// The place in a field, for field_point, of a value on an axis; or NaN. A grid gives its cell.
static double place_in_field(const plot_field *field, int axis, double number)
{
    int32_t count = field->counts[axis];
    if (field->is_formula) {
        double fraction = scale_fraction(&field->domain[axis], number);
        return fraction >= 0 && fraction <= 1 ? fraction * (count - 1) : (double)NAN;
    }
    double way = cell_border(field, axis, count) - cell_border(field, axis, 0);
    int32_t low = -1, high = count + 1;
    while (high - low > 1) {
        int32_t middle = (low + high) / 2;
        *((number - cell_border(field, axis, middle)) * way >= 0 ? &low : &high) = middle;
    }
    return low >= 0 && low < count ? low : (double)NAN;
}

/// The place of each of so many pixels along an axis.
static const double *pixel_places(const plot *owner, const plot_field *field, int axis,
                                  int32_t count)
{
    double *places = item_take(owner->context, (size_t)count, sizeof *places);
    for (int32_t i = 0; places && i < count; i++)
        places[i] =
            place_in_field(field, axis, scale_value(&owner->axes[axis].scale, (i + 0.5) / count));
    return places;
}

/// An image that fills the frame, with a pixel for each of the picture's.
static tempera_status paint_pixels(const plot *owner, plot_series *series)
{
    const plot_field *field = series->own;
    vec2 size = box2_size(owner->frame);
    double zoom = transform2_magnification(&owner->pen.placement);
    int32_t width = (int32_t)maths_clamp(round(size.x * zoom), 1, MAX_IMAGE_SIDE);
    int32_t height = (int32_t)maths_clamp(round(size.y * zoom), 1, MAX_IMAGE_SIDE);
    const double *columns = pixel_places(owner, field, AXIS_X, width);
    const double *rows = pixel_places(owner, field, AXIS_Y, height);
    bitmap *image = item_take(owner->context, 1, sizeof *image);
    uint8_t *pixel = item_take(owner->context, (size_t)width * (size_t)height, 4);
    TRY(item_status(owner->context));
    *image = (bitmap){pixel, width, height};
    for (int32_t y = height - 1; y >= 0; y--) {
        for (int32_t x = 0; x < width; x++, pixel += 4) {
            if (isnan(columns[x] + rows[y]))
                continue;
            tempera_color color = plot_color(
                owner, field_point(&series->context, field, (vec2){columns[x], rows[y]}).z);
            pixel[0] = color_red(color);
            pixel[1] = color_green(color);
            pixel[2] = color_blue(color);
            pixel[3] = color_alpha(color);
        }
    }
    transform2 own = transform2_place((vec2){size.x / width, size.y / height}, 0, owner->frame.low);
    transform2 placement = transform2_compose(&owner->pen.placement, &own);
    return paint_add_image(owner->pen.list, image, &placement, series->opacity);
}

static tempera_status paint_heatmap(const plot *owner, plot_series *series)
{
    const plot_field *field = series->own;
    if (item_is_measured(owner->context))
        return TEMPERA_OK; // It lies within the frame.
    bool is_small = !field->is_formula && field->counts[0] * field->counts[1] <= MAX_VECTOR_CELLS;
    return is_small ? paint_cells(owner, series) : paint_pixels(owner, series);
}

static void sample_surface(plot *owner, plot_series *series)
{
    // A stroke rules its faces, and leaves their colours to the map.
    series->has_own_color = key_given(&series->context, &item_fill_key);
    const plot_field *field = field_sample(owner, series, SURFACE_STEPS);
    if (field && (field->counts[0] < 2 || field->counts[1] < 2))
        key_error(&series->context, &field_z_key, "a surface needs at least two rows and columns");
}

typedef struct {
    const plot *owner;
    const plot_field *field;
} placed_field;

static vec3 surface_point(item_context *context, const void *data, vec2 place)
{
    const placed_field *placed = data;
    return plot_fractions(placed->owner, field_point(context, placed->field, place));
}

static tempera_status build_surface(const plot *owner, plot_series *series, sheet *sampled,
                                    poly_mesh *mesh)
{
    item_context *context = &series->context;
    const plot_field *field = series->own;
    TRY(sheet_sample(&(sheet_formula){context, surface_point, &(placed_field){owner, field},
                                      field->counts[0] - 1, field->counts[1] - 1, &PLOT_WINDOW},
                     sampled));
    double *fractions = item_take(context, sampled->points.count, sizeof *fractions);
    TRY(item_status(context));
    for (size_t i = 0; i < sampled->points.count; i++)
        fractions[i] =
            scale_fraction(&owner->axes[AXIS_COLOR].scale,
                           scale_value(&owner->axes[AXIS_Z].scale, sampled->points.items[i].z));
    mesh->smooth = true;
    mesh->crease_degrees = SHEET_CREASE_DEGREES;
    TRY(color_map_add_sheet(context, owner->colors, sampled, fractions, mesh));
    return mesh_explain(context, &field_z_key, mesh_finish(mesh));
}

static tempera_status draw_surface(const plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    poly_mesh *mesh = mesh_for_frame(context);
    TRY(item_status(context));
    sheet sampled = {0};
    tempera_status status = build_surface(owner, series, &sampled, mesh);
    sheet_release(&sampled);
    TRY(status);
    material look = material_read(context, OUTLINE_ALL);
    look.shading = SHADING_SMOOTH;
    look.own_colors = !series->has_own_color;
    look.stroke = key_given(context, &item_stroke_key) ? look.stroke : 0;
    return draw_list_add_mesh(item_draw_list(context), mesh, &owner->cube, &look);
}

const series_kind heatmap_series = {
    {.name = "heatmap",
     .help = "Colours each place by a formula of x and y, or each cell by a grid of numbers.",
     .example = "{z: sin(x) * cos(y), x: [-3, 3], y: [-3, 3]}",
     .keys = KEYS(&field_z_key, &field_domain_keys[AXIS_X], &field_domain_keys[AXIS_Y])},
    SWATCH_BOX,
    read_heatmap,
    sample_heatmap,
    paint_heatmap};

const series_kind surface_series = {
    {.name = "surface",
     .help = "Heights from a formula of x and y or a grid of numbers, coloured by the map.",
     .example = "{z: sin(x) * cos(y), x: [-3, 3], y: [-3, 3]}",
     .keys = KEYS(FIELD_KEYS, &series_label_key, MATERIAL_KEYS)},
    SWATCH_BOX,
    field_read,
    sample_surface,
    draw_surface};
