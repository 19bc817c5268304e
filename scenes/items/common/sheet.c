#include "scenes/items/common/sheet.h"

enum {
    BISECTIONS = 24,
    MAX_CELL_CORNERS = 6,
};

/// How far past its samples a sheet is followed toward a gap, as a fraction of its size.
static const double OVERREACH = 0.5;

/// In cells: how far from a lone gap its limit is looked for.
static const double NUDGE = 1e-5;

/// Limits agree if they are within this fraction of the sheet's size.
static const double AGREEMENT = 1e-3;

typedef struct {
    const sheet_formula *formula;
    box3 window;
    sheet *out;
} sheet_job;

static vec3 point_at(const sheet_job *job, vec2 place)
{
    return job->formula->point_at(job->formula->context, job->formula->data, place);
}

static tempera_status add_point(sheet *out, vec3 point, vec2 place)
{
    return status_of_memory(ARRAY_PUSH(&out->points, point) && ARRAY_PUSH(&out->places, place));
}

/// The value that the formula nears from all sides of a gap, as sin(r) / r does at 0; or a gap.
static vec3 limit_at(const sheet_job *job, vec2 place)
{
    box3 near = BOX3_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        vec2 beside = {place.x + (corner & 1 ? NUDGE : -NUDGE),
                       place.y + (corner & 2 ? 2 * NUDGE : -2 * NUDGE)};
        if (beside.x < 0 || beside.x > job->formula->columns || beside.y < 0 ||
            beside.y > job->formula->rows)
            continue;
        vec3 point = point_at(job, beside);
        if (!box3_holds(job->window, point))
            return GAP_POINT;
        near = box3_include(near, point);
    }
    bool agree = vec3_length(box3_size(near)) <= AGREEMENT * vec3_length(box3_size(job->window));
    return agree ? box3_center(near) : GAP_POINT;
}

static bool is_kept(const sheet_job *job, uint32_t index)
{
    return box3_holds(job->window, job->out->points.items[index]);
}

/// Adds the last point that is kept on the way from one grid point to another. Both cells of an
/// edge find the same one, which mesh_finish then welds.
static tempera_status add_border_point(const sheet_job *job, uint32_t kept, uint32_t lost)
{
    vec3 point = job->out->points.items[kept];
    vec2 inside = job->out->places.items[kept], outside = job->out->places.items[lost];
    for (int i = 0; i < BISECTIONS; i++) {
        vec2 middle = vec2_mix(inside, outside, 0.5);
        vec3 found = point_at(job, middle);
        if (box3_holds(job->window, found)) {
            inside = middle;
            point = found;
        } else {
            outside = middle;
        }
    }
    return add_point(job->out, point, inside);
}

/// Marching squares: a cell keeps its corners that have values, and gains one on each edge that
/// leads to a corner that has none.
static tempera_status add_cell(const sheet_job *job, uint32_t first)
{
    sheet *out = job->out;
    uint32_t stride = (uint32_t)job->formula->columns + 1;
    uint32_t around[] = {first, first + stride, first + stride + 1, first + 1, first};
    uint32_t corners[MAX_CELL_CORNERS];
    uint8_t count = 0;
    bool next_keeps = is_kept(job, first);
    for (int i = 0; i < 4; i++) {
        bool keeps = next_keeps;
        next_keeps = is_kept(job, around[i + 1]);
        if (keeps)
            corners[count++] = around[i];
        if (keeps == next_keeps)
            continue;
        uint32_t kept = around[keeps ? i : i + 1];
        TRY(add_border_point(job, kept, around[keeps ? i + 1 : i]));
        vec2 moved = vec2_sub(out->places.items[out->places.count - 1], out->places.items[kept]);
        if (vec2_length(moved) > 0)
            corners[count++] = (uint32_t)out->points.count - 1;
    }
    if (count < 3)
        return TEMPERA_OK;
    for (uint8_t i = 0; i < count; i++)
        TRY(status_of_memory(ARRAY_PUSH(&out->corners, corners[i])));
    return status_of_memory(ARRAY_PUSH(&out->corner_counts, count));
}

tempera_status sheet_sample(const sheet_formula *formula, sheet *out)
{
    sheet_job job = {formula, .out = out};
    for (int32_t row = 0; row <= formula->rows; row++) {
        for (int32_t column = 0; column <= formula->columns; column++)
            TRY(add_point(out, point_at(&job, (vec2){column, row}), (vec2){column, row}));
        TRY(item_status(formula->context));
    }
    size_t grid_count = out->points.count;
    job.window = formula->window
                     ? *formula->window
                     : box3_grown(points_bounds(out->points.items, grid_count), OVERREACH);
    for (size_t i = 0; i < grid_count; i++)
        if (point_is_gap(out->points.items[i]))
            out->points.items[i] = limit_at(&job, out->places.items[i]);
    for (int32_t row = 0; row < formula->rows; row++)
        for (int32_t column = 0; column < formula->columns; column++)
            TRY(add_cell(&job, (uint32_t)(row * (formula->columns + 1) + column)));
    for (size_t i = 0; i < grid_count; i++)
        if (!is_kept(&job, (uint32_t)i))
            out->points.items[i] = GAP_POINT;
    return item_status(formula->context);
}

void sheet_release(sheet *sampled)
{
    ARRAY_FREE(&sampled->points);
    ARRAY_FREE(&sampled->places);
    ARRAY_FREE(&sampled->corners);
    ARRAY_FREE(&sampled->corner_counts);
}

tempera_status sheet_to_mesh(const sheet *sampled, const mesh_uv *uvs, const tempera_color *colors,
                             poly_mesh *out)
{
    // No cell uses a gap, so any finite point can stand for it until mesh_finish removes it.
    for (size_t i = 0; sampled->corners.count && i < sampled->points.count; i++) {
        size_t index = point_is_gap(sampled->points.items[i]) ? sampled->corners.items[0] : i;
        TRY(mesh_add_vertex(out, sampled->points.items[index]));
    }
    const uint32_t *corners = sampled->corners.items;
    for (size_t cell = 0; cell < sampled->corner_counts.count; cell++) {
        mesh_uv own[MAX_CELL_CORNERS];
        mesh_face_def face = {corners, sampled->corner_counts.items[cell],
                              colors ? mesh_own_color(colors[cell]) : 0, .uvs = uvs ? own : NULL};
        for (uint32_t i = 0; uvs && i < face.count; i++)
            own[i] = uvs[corners[i]];
        TRY(mesh_add_face_def(out, &face));
        corners += face.count;
    }
    return TEMPERA_OK;
}
