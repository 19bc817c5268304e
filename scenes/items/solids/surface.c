// A sheet of quads from expressions: a height over x and z, or a point of u and v.
#include "scenes/items/common/sheet.h"
#include "scenes/items/solids/color_maps.h"
#include "scenes/items/solids/keeping.h"
#include "scenes/items/solids/kinds.h"
#include "scenes/items/world/looks.h"
#include "scenes/load/loading.h"

static const key_spec y_key = {"y", KEY_NUMBER, KEY_GAPS, .locals = WORDS("x", "z"),
                               .help = "Its height, as an expression of x and z."};
static const key_spec x_key = {"x", KEY_VEC2, .fallback = "[-1, 1]",
                               .help = "For `y`: the first and last values of x."};
static const key_spec z_key = {"z", KEY_VEC2, .fallback = "[-1, 1]",
                               .help = "For `y`: the first and last values of z."};
static const key_spec point_key = {"point", KEY_VEC3, KEY_GAPS, .locals = WORDS("u", "v"),
                                   .help = "Instead of `y`: [x, y, z] as expressions of u and v."};
static const key_spec u_key = {"u", KEY_VEC2, .fallback = "[0, 1]",
                               .help = "For `point`: the first and last values of u."};
static const key_spec v_key = {"v", KEY_VEC2, .fallback = "[0, 1]",
                               .help = "For `point`: the first and last values of v."};
static const key_spec steps_key = {"steps",
                                   KEY_VEC2,
                                   KEY_SPREADS,
                                   "48",
                                   .min = 1,
                                   .max = SHEET_MAX_STEPS,
                                   .help = "How many faces it has along each of its two ranges."};
static const key_spec color_by_key = {
    "color_by", KEY_NUMBER, .locals = WORDS("x", "y", "z"),
    .help = "The number that picks a colour, as an expression of x, y and z; by default, y."};
static const key_spec color_range_key = {
    "color_range", KEY_VEC2,
    .help = "The numbers at the ends of the colour map; by default, the frame's least and most."};

/// All that shapes or colours the sheet.
#define SHEET_KEYS                                                                                 \
    &y_key, &x_key, &z_key, &point_key, &u_key, &v_key, &steps_key, &color_map_key, &color_by_key, \
        &color_range_key, &look_shading_key, &look_crease_key

/// Faces along each range. Vertices run along a row first.
typedef struct {
    int32_t columns, rows;
} sheet_size;

static tempera_status read_size(item_context *context, sheet_size *out)
{
    vec2 steps = key_vec2(context, &steps_key);
    *out = (sheet_size){(int32_t)steps.x, (int32_t)steps.y};
    if (out->columns != steps.x || out->rows != steps.y)
        return key_error(context, &steps_key, "'steps' must be whole numbers");
    return item_status(context);
}

typedef struct {
    sheet_size size;
    vec2 first, second; ///< The ranges.
    bool is_height;
} surface_domain;

static vec3 surface_point(item_context *context, const void *data, vec2 place)
{
    const surface_domain *domain = data;
    double u = curve_parameter(domain->first, place.x, domain->size.columns);
    double v = curve_parameter(domain->second, place.y, domain->size.rows);
    item_set_local(context, 0, u);
    item_set_local(context, 1, v);
    return domain->is_height ? (vec3){u, key_number(context, &y_key), v}
                             : key_vec3(context, &point_key);
}

static tempera_status sample_surface(item_context *context, surface_domain *domain, sheet *out)
{
    TRY(read_size(context, &domain->size));
    domain->is_height = key_given(context, &y_key);
    domain->first = key_vec2(context, domain->is_height ? &x_key : &u_key);
    domain->second = key_vec2(context, domain->is_height ? &z_key : &v_key);
    return sheet_sample(&(sheet_formula){context, surface_point, domain, domain->size.columns,
                                         .rows = domain->size.rows},
                        out);
}

static size_t cell_count(sheet_size size)
{
    return (size_t)size.columns * (size_t)size.rows;
}

static double color_number(item_context *context, vec3 point)
{
    if (point_is_gap(point))
        return NAN;
    if (!key_given(context, &color_by_key))
        return point.y;
    item_set_local(context, 0, point.x);
    item_set_local(context, 1, point.y);
    item_set_local(context, 2, point.z);
    return key_number(context, &color_by_key);
}

/// Turns what `color_by` gave into fractions of the colour map.
static void fit_to_range(item_context *context, double *numbers, size_t count)
{
    vec2 range = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < count; i++)
        range = (vec2){maths_min(numbers[i], range.x), maths_max(numbers[i], range.y)};
    if (key_given(context, &color_range_key))
        range = key_vec2(context, &color_range_key);
    // A sheet that is level but for rounding takes the middle colour.
    bool is_level = fabs(range.y - range.x) <= 1e-12 * fabs(range.x);
    for (size_t i = 0; i < count; i++)
        numbers[i] = is_level ? 0.5 : (numbers[i] - range.x) / (range.y - range.x);
}

/// Each cell has the colour of its centre.
static tempera_status add_flat_cells(item_context *context, const sheet *sampled, poly_mesh *mesh)
{
    size_t count = sampled->corner_counts.count;
    double *numbers = item_take(context, count, sizeof *numbers);
    tempera_color *colors = item_take(context, count, sizeof *colors);
    color_list stops = color_map_read(context);
    TRY(item_status(context));
    const uint32_t *corner = sampled->corners.items;
    for (size_t cell = 0; cell < count; cell++) {
        vec3 center = {0, 0, 0};
        uint8_t corner_count = sampled->corner_counts.items[cell];
        for (uint8_t i = 0; i < corner_count; i++)
            center = vec3_step(center, sampled->points.items[*corner++], 1.0 / corner_count);
        numbers[cell] = color_number(context, center);
    }
    fit_to_range(context, numbers, count);
    for (size_t cell = 0; cell < count; cell++)
        colors[cell] = color_map_at(stops, numbers[cell]);
    return sheet_to_mesh(sampled, NULL, colors, mesh);
}

static tempera_status add_textured_cells(item_context *context, const surface_domain *domain,
                                         const sheet *sampled, poly_mesh *mesh)
{
    mesh_uv *uvs = item_take(context, sampled->places.count, sizeof *uvs);
    TRY(item_status(context));
    for (size_t i = 0; i < sampled->places.count; i++) {
        vec2 place = sampled->places.items[i];
        float v = (float)place.y / (float)domain->size.rows;
        // From above, a height's last z is at the bottom.
        uvs[i] =
            (mesh_uv){(float)place.x / (float)domain->size.columns, domain->is_height ? 1 - v : v};
    }
    return sheet_to_mesh(sampled, uvs, NULL, mesh);
}

static tempera_status add_smooth_cells(item_context *context, const sheet *sampled, poly_mesh *mesh)
{
    double *numbers = item_take(context, sampled->points.count, sizeof *numbers);
    color_list stops = color_map_read(context);
    TRY(item_status(context));
    for (size_t i = 0; i < sampled->points.count; i++)
        numbers[i] = color_number(context, sampled->points.items[i]);
    fit_to_range(context, numbers, sampled->points.count);
    return color_map_add_sheet(context, stops, sampled, numbers, mesh);
}

/// A height with no gaps, whose points all differ in x or z.
static bool is_whole_graph(const surface_domain *domain, const sheet *sampled)
{
    sheet_size size = domain->size;
    return domain->is_height && domain->first.x != domain->first.y &&
           domain->second.x != domain->second.y &&
           sampled->corner_counts.count == cell_count(size) &&
           sampled->points.count == cell_count((sheet_size){size.columns + 1, size.rows + 1});
}

static tempera_status build_sheet(item_context *context, poly_mesh *out)
{
    TRY(item_status(context));
    bool is_flat = shading_read(context, SHADING_SMOOTH) == SHADING_FLAT;
    out->crease_degrees =
        crease_read(context, is_flat ? MESH_CREASE_DEGREES : SHEET_CREASE_DEGREES);
    out->smooth = !is_flat;
    surface_domain domain;
    sheet sampled = {0};
    tempera_status status = sample_surface(context, &domain, &sampled);
    if (status == TEMPERA_OK && sampled.corners.count)
        status = key_given(context, &look_texture_key)
                     ? add_textured_cells(context, &domain, &sampled, out)
                     : (is_flat ? add_flat_cells : add_smooth_cells)(context, &sampled, out);
    out->is_welded = status == TEMPERA_OK && is_whole_graph(&domain, &sampled);
    sheet_release(&sampled);
    TRY(status);
    TRY(item_status(context));
    return mesh_explain(context, &steps_key, mesh_finish(out));
}

static tempera_status load_surface(item_context *context, const void **data)
{
    if (key_given(context, &y_key) == key_given(context, &point_key))
        return key_error(context, &point_key, "a surface needs either 'y' or 'point'");
    sheet_size size = {0};
    if (!key_varies(context, &steps_key))
        TRY(read_size(context, &size));
    size_t face_count = cell_count(size);
    TRY(mesh_claim_faces(context, &steps_key, face_count));
    load_note_faces(context, 2 * face_count); // Most are warped, and so are split.
    for (const key_spec *const *key = KEYS(SHEET_KEYS); *key; key++)
        if (key_varies(context, *key))
            return solid_data_keep(context, NULL, data);
    poly_mesh *mesh = mesh_for_scene(context);
    TRY(build_sheet(context, mesh));
    return solid_data_keep(context, mesh, data);
}

static tempera_status draw_surface(item_context *context)
{
    const poly_mesh *mesh = solid_data_of(context)->mesh;
    if (!mesh) {
        poly_mesh *made = mesh_for_frame(context);
        TRY(build_sheet(context, made));
        mesh = made;
    }
    material style = material_read(context, OUTLINE_ALL);
    style.shading = shading_read(context, SHADING_SMOOTH);
    texture_read(context, solid_data_of(context)->texture, &style);
    return item_add_mesh(context, mesh, &TRANSFORM3_IDENTITY, &style);
}

/// Framing needs only the vertices, which are a small part of the work.
static tempera_status bound_surface(item_context *context)
{
    if (solid_data_of(context)->mesh)
        return draw_surface(context);
    transform3 place = item_world_placement(context);
    surface_domain domain;
    sheet sampled = {0};
    tempera_status status = sample_surface(context, &domain, &sampled);
    polyline all = {sampled.points.items, sampled.points.count}, run;
    for (size_t start = 0; status == TEMPERA_OK && (run = polyline_next_run(all, &start)).count;)
        status = draw_list_add_bounds(item_draw_list(context), run.points, run.count, &place);
    sheet_release(&sampled);
    return status;
}

const item_kind surface_kind = {
    .name = "surface",
    .help = "The graph of a height over x and z, or any sheet of u and v, coloured by a map.",
    .example = "{y: sin(x) * cos(z), x: [-3, 3], z: [-3, 3]}",
    .keys = KEYS(SHEET_KEYS, MATERIAL_KEYS, TEXTURE_KEYS),
    .load = load_surface,
    .draw = draw_surface,
    .bounds = bound_surface};
