#include "renderer/visibility/lines/occlusion.h"

#include <stddef.h>
#include <string.h>

#include "base/compare.h"
#include "base/simd/types.h"
#include "renderer/visibility/faces/relation.h"
#include "renderer/visibility/lines/occlusion_rules.h"

/// Pixels. A face that covers less of a probe only touches it, unless the probe is itself a point.
static const double TOUCHING = 1e-3, SHORTEST_PROBE = 0.1;

/// A mesh that hides its own outline by fewer pixels of depth has no distinct edge there.
static const double SHALLOW = 6;

/// Each probe adds to the allowance of work.
static const int64_t MAX_WORK = 1000000000, WORK_A_PROBE = 500;

/// Pixels. A shorter span cannot be seen.
static const double SHORTEST_SPAN = 0.02;

/// Pixels by which the search of the grid is widened, since its walls are rounded.
static const double CELL_SLACK = 0.01;

typedef uint32_t u32x4 __attribute__((vector_size(16)));

enum {
    PROBES_BETWEEN_POLLS = 64,
    SIFTED_AT_ONCE = 32 ///< Faces whose boxes are tested before any is clipped against.
};

bool occlusion_begin(occlusion_query *query, face_set *set, bool by_centers, const uint8_t *shown)
{
    query->set = set;
    query->by_centers = by_centers;
    query->shown = shown;
    query->stamp = 0;
    query->work_left = MAX_WORK;
    if (!face_set_index(set) || !ARRAY_RESIZE(&query->stamps, set->sorted.entries.count + 1))
        return false;
    memset(query->stamps.items, 0, query->stamps.count * sizeof *query->stamps.items);
    return true;
}

void occlusion_free(occlusion_query *query)
{
    ARRAY_FREE(&query->spans);
    ARRAY_FREE(&query->covers);
    ARRAY_FREE(&query->active);
    ARRAY_FREE(&query->stamps);
    ARRAY_FREE(&query->pool.points);
    ARRAY_FREE(&query->pieces);
    ARRAY_FREE(&query->spare);
    ARRAY_FREE(&query->cutters);
}

/// Finds the part of the probe within the face on screen, widened by `slack` (Cyrus and Beck).
static bool clip_to_face(const face_set *set, const occlusion_probe *probe, double slack,
                         occlusion_cover *cover)
{
    const screen_face *face = &set->faces.items[cover->face];
    *cover = (occlusion_cover){.end = 1, .face = cover->face};
    vec2 corner = screen_xy(face_vertex(set, face, face->corner_count - 1u));
    for (uint32_t i = 0; i < face->corner_count && cover->start < cover->end; i++) {
        vec2 next = screen_xy(face_vertex(set, face, i)), edge = vec2_sub(next, corner);
        double margin = slack * (fabs(edge.x) + fabs(edge.y));
        double from = vec2_cross(edge, vec2_sub(screen_xy(probe->from), corner)) + margin;
        double to = vec2_cross(edge, vec2_sub(screen_xy(probe->to), corner)) + margin;
        corner = next;
        if (from < 0 && to < 0)
            return false;
        if (from < 0 && from / (from - to) > cover->start) {
            cover->start = from / (from - to);
            cover->entry = edge;
        } else if (to < 0 && from / (from - to) < cover->end) {
            cover->end = from / (from - to);
            cover->exit = edge;
        }
    }
    return cover->start < cover->end;
}

static bool is_owned(const occlusion_probe *probe)
{
    return probe->owners[0] != NO_FACE || probe->owners[1] != NO_FACE;
}

static bool sorts_after(const face_set *set, uint32_t a, uint32_t b)
{
    float first = set->extents.items[a].far, second = set->extents.items[b].far;
    return first < second || (first == second && a > b);
}

/// Whether `face` is painted over `owner` where the probe runs. A sort by centres answers that by
/// its order. Exact order asks only of a face that the probe lies on: in one plane the later face
/// wins, and otherwise the owner must slope away behind it, and the probe have no depth bias.
static bool covers_owner(const occlusion_query *query, const occlusion_probe *probe, uint32_t face,
                         uint32_t owner)
{
    face_set *set = query->set;
    if (query->by_centers)
        return sorts_after(set, face, owner);
    if (faces_share_plane(set, face, owner))
        return set->faces.items[face].source > set->faces.items[owner].source;
    return probe->depth_bias == 0 && face_falls_behind(set, owner, face);
}

/// Whether a face is painted over all the faces that own the probe.
static bool covers_owners(const occlusion_query *query, const occlusion_probe *probe, uint32_t face)
{
    for (int i = 0; i < 2; i++)
        if (probe->owners[i] != NO_FACE && !covers_owner(query, probe, face, probe->owners[i]))
            return false;
    return is_owned(probe);
}

static bool is_own_mesh(const face_set *set, const occlusion_probe *probe, uint32_t face)
{
    uint32_t owner = probe->owners[probe->owners[0] == NO_FACE];
    return owner != NO_FACE && set->faces.items[owner].item == set->faces.items[face].item;
}

/// Keeps the part of a cover that lies behind the face, given the heights at its two ends.
static void keep_behind(occlusion_cover *cover, double from, double to, double shallow)
{
    double start = cover->start, end = cover->end;
    if (from > 0 || to > 0)
        *(from > 0 ? &cover->start : &cover->end) = maths_mix(start, end, from / (from - to));
    if (from > -shallow)
        cover->entry = (vec2){0};
    if (to > -shallow)
        cover->exit = (vec2){0};
}

static double rough_length(const occlusion_probe *probe)
{
    return fabs(probe->to.x - probe->from.x) + fabs(probe->to.y - probe->from.y);
}

/// Whether the face meets the probe at just a point, as all those around the ends of a mesh's edge
/// do.
static bool only_touches(const occlusion_probe *probe, const occlusion_cover *cover)
{
    double length = rough_length(probe);
    return length > SHORTEST_PROBE && (cover->end - cover->start) * length < TOUCHING;
}

/// The plane of a face that is seen almost edge on passes close to all that lies behind it, so
/// only depth shows that a line there does not lie on the face.
static bool is_far_behind(const occlusion_query *query, const occlusion_probe *probe,
                          const occlusion_cover *cover, double slack)
{
    const projection *proj = &query->set->proj;
    if (is_owned(probe) || query->by_centers)
        return false;
    double depth = projection_between(proj, probe->from, probe->to, cover->start).z;
    return depth - proj->target_depth >
           query->set->extents.items[cover->face].far + GRAZING * slack;
}

static bool find_cover(const occlusion_query *query, const occlusion_probe *probe,
                       occlusion_cover *cover)
{
    face_set *set = query->set;
    const projection *proj = &set->proj;
    uint32_t face = cover->face;
    if (!clip_to_face(set, probe, EDGE_SLACK, cover) || only_touches(probe, cover))
        return false;
    const face_plane *surface = face_plane_of(set, face);
    double first = vertex_height(proj, &surface->equation, probe->from);
    double last = vertex_height(proj, &surface->equation, probe->to);
    double from = maths_mix(first, last, cover->start), to = maths_mix(first, last, cover->end);
    double pixel = probe_pixel(proj, probe), slack = probe_slack(probe, surface, pixel);
    if (from >= -slack && to >= -slack && is_far_behind(query, probe, cover, slack * pixel))
        return true;
    if (fabs(from) <= slack && fabs(to) <= slack)
        return covers_owners(query, probe, face) && clip_to_face(set, probe, -EDGE_SLACK, cover);
    if (query->by_centers && is_owned(probe))
        return covers_owners(query, probe, face);
    if (query->by_centers && (probe->from.x != probe->to.x || probe->from.y != probe->to.y))
        return set->extents.items[face].far + proj->target_depth <
               (probe->from.z + probe->to.z) / 2;
    if (from >= -slack && to >= -slack)
        return false;
    keep_behind(cover, from, to, is_own_mesh(set, probe, face) ? SHALLOW : 0);
    return true;
}

static bool try_face(occlusion_query *query, const occlusion_probe *probe, uint32_t face)
{
    tempera_color color = shown_color(query, face);
    occlusion_cover cover = {.face = face};
    if (!color_alpha(color) || !find_cover(query, probe, &cover))
        return true;
    cover.color = color;
    return ARRAY_PUSH(&query->covers, cover);
}

static bool is_wholly_hidden(const occlusion_query *query)
{
    const occlusion_cover *last =
        query->covers.count ? &query->covers.items[query->covers.count - 1] : NULL;
    return last && last->start == 0 && last->end == 1 && color_alpha(last->color) == 255;
}

/// The first test, by boxes: a bit for each face that may cover `box`, with the last face's lowest.
/// It has no branch, since the answer cannot be predicted.
static uint32_t faces_meeting_box(const extent *extents, const uint32_t *faces, uint32_t count,
                                  const extent *box)
{
    const f32x4 most = {box->right, box->top, box->far, HUGE_VALF};
    const f32x4 least = {-HUGE_VALF, box->left, box->bottom, -HUGE_VALF};
    u32x4 missed = {0}; // Each lane gathers the bits for its own sides of the boxes.
    for (uint32_t i = 0; i < count; i++) {
        f32x4 lows, highs;
        memcpy(&lows, &extents[faces[i]], sizeof lows);
        memcpy(&highs, (const char *)&extents[faces[i]] + offsetof(extent, near), sizeof highs);
        missed += missed - (u32x4)((lows > most) | (highs < least));
    }
    return ~(missed[0] | missed[1] | missed[2]) & (uint32_t)((UINT64_C(1) << count) - 1);
}

/// The second, likewise: whether the probe lies beyond one of the face's edges, or so nearly that
/// it `only_touches`. That rules out most of the faces round the ends of a mesh's edge.
static bool is_parted_from(const face_set *set, const occlusion_probe *probe, double length,
                           const screen_face *face)
{
    bool is_parted = false;
    vec2 corner = screen_xy(face_vertex(set, face, face->corner_count - 1u));
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec2 next = screen_xy(face_vertex(set, face, i)), edge = vec2_sub(next, corner);
        double from = vec2_cross(edge, vec2_sub(screen_xy(probe->from), corner));
        double to = vec2_cross(edge, vec2_sub(screen_xy(probe->to), corner));
        double clearance = (fabs(edge.x) + fabs(edge.y)) * length * (EDGE_SLACK / TOUCHING);
        is_parted |= (maths_max(from, to) <= 0) & (from + to < -clearance);
        corner = next;
    }
    return is_parted;
}

/// Likewise, for those of up to SIFTED_AT_ONCE faces that pass both tests and are new to the probe.
static uint32_t sift_faces(occlusion_query *query, const occlusion_probe *probe, const extent *box,
                           const uint32_t *faces, uint32_t count)
{
    const face_set *set = query->set;
    uint32_t near = faces_meeting_box(set->extents.items, faces, count, box), kept = 0;
    double length = rough_length(probe);
    for (; near; near &= near - 1) {
        int bit = __builtin_ctz(near);
        uint32_t face = faces[count - 1 - (uint32_t)bit];
        if (query->stamps.items[face] == query->stamp)
            continue;
        query->stamps.items[face] = query->stamp;
        query->work_left -= FACE_WORK;
        kept |= (uint32_t)(length <= SHORTEST_PROBE ||
                           !is_parted_from(set, probe, length, &set->faces.items[face]))
                << bit;
    }
    return kept;
}

static bool search_cell(occlusion_query *query, const occlusion_probe *probe, const extent *box,
                        size_t cell)
{
    const screen_grid *grid = &query->set->grid;
    uint32_t first = grid->starts.items[cell], end = grid->starts.items[cell + 1];
    query->work_left -= end - first;
    for (uint32_t count; end > first && !is_wholly_hidden(query); end -= count) {
        count = end - first < SIFTED_AT_ONCE ? end - first : SIFTED_AT_ONCE;
        const uint32_t *faces = grid->members.items + end - count;
        for (uint32_t left = sift_faces(query, probe, box, faces, count);
             left && !is_wholly_hidden(query); left &= left - 1)
            if (!try_face(query, probe, faces[count - 1 - (uint32_t)__builtin_ctz(left)]))
                return false;
    }
    return true;
}

/// The cells of one row that the probe passes through.
static cell_span span_in_row(const screen_grid *grid, const occlusion_probe *probe, uint32_t row)
{
    vec2 from = screen_xy(probe->from), to = screen_xy(probe->to);
    double rise = to.y - from.y, low = 0, high = 1;
    if (fabs(rise) > 1) {
        low = maths_clamp((grid->rows.walls.items[row] - CELL_SLACK - from.y) / rise, 0, 1);
        high = maths_clamp((grid->rows.walls.items[row + 1] + CELL_SLACK - from.y) / rise, 0, 1);
    }
    extent box = extent_around(vec2_mix(from, to, low), vec2_mix(from, to, high), CELL_SLACK);
    return screen_grid_span(grid, &box);
}

/// Whether it runs between two faces, of which exact order found one to lie behind nothing.
static bool is_in_the_open(const occlusion_query *query, const occlusion_probe *probe)
{
    const screen_face *faces = query->set->faces.items;
    return !query->by_centers && probe->owners[0] != NO_FACE && probe->owners[1] != NO_FACE &&
           !((faces[probe->owners[0]].doubts & faces[probe->owners[1]].doubts) & FACE_COVERED);
}

static bool gather_covers(occlusion_query *query, const occlusion_probe *probe)
{
    const screen_grid *grid = &query->set->grid;
    extent box = extent_around(screen_xy(probe->from), screen_xy(probe->to), EDGE_SLACK);
    double far = maths_max(probe->from.z, probe->to.z) - query->set->proj.target_depth;
    box.far = query->by_centers ? HUGE_VALF : (float)far;
    cell_span all = screen_grid_span(grid, &box);
    query->covers.count = 0;
    query->stamp++;
    // An owner may be NO_FACE, or the piece beside a cut. Neither is in the grid.
    for (int i = 0; i < 2; i++)
        if (probe->owners[i] < query->stamps.count)
            query->stamps.items[probe->owners[i]] = query->stamp;
    query->work_left += WORK_A_PROBE;
    for (uint32_t row = all.first_row; row <= all.last_row; row++) {
        cell_span cells = all.first_row == all.last_row ? all : span_in_row(grid, probe, row);
        for (uint32_t column = cells.first_column; column <= cells.last_column; column++)
            if (!search_cell(query, probe, &box, screen_grid_cell(grid, column, row)))
                return false;
    }
    return true;
}

static int compare_faces(const occlusion_cover *a, const occlusion_cover *b)
{
    return COMPARE(a->face, b->face);
}

static int compare_starts(const void *first, const void *second)
{
    const occlusion_cover *a = first, *b = second;
    return a->start != b->start ? (a->start > b->start ? 1 : -1) : compare_faces(a, b);
}

static int compare_depths(const void *first, const void *second)
{
    const occlusion_cover *a = first, *b = second;
    return a->depth != b->depth ? (a->depth < b->depth ? 1 : -1) : compare_faces(a, b);
}

/// Where the ray through `place` meets the face, in proportion to its depth: the plane's heights at
/// any two depths give that. Rounded, so that faces in one plane tie.
static double depth_at(const occlusion_query *query, uint32_t face, vec2 place)
{
    const projection *proj = &query->set->proj;
    if (query->by_centers)
        return query->set->extents.items[face].far;
    const plane *sheet = &face_plane_of(query->set, face)->equation;
    double near = plane_height(sheet, projection_to_eye(proj, (vec3){place.x, place.y, 0}));
    double far = plane_height(sheet, projection_to_eye(proj, (vec3){place.x, place.y, 1024}));
    return floor(maths_clamp(near / (near - far), -1e30, 1e30) * 0x1p20 + 0.37);
}

/// Blends the active covers, none of which is opaque.
static tempera_color blend_glass(occlusion_query *query, vec2 place)
{
    occlusion_cover *layers = query->active.items;
    size_t count = query->active.count;
    if (count < 2)
        return count ? layers[0].color : 0;
    for (size_t i = 0; i < count; i++)
        layers[i].depth = depth_at(query, layers[i].face, place);
    qsort(layers, count, sizeof *layers, compare_depths);
    vec3 sum = {0};
    double alpha = 0;
    for (size_t i = 0; i < count; i++) {
        tempera_color color = layers[i].color;
        double fraction = color_alpha(color) / 255.0;
        sum = vec3_mix(sum, (vec3){color_red(color), color_green(color), color_blue(color)},
                       fraction);
        alpha = maths_mix(alpha, 1, fraction);
    }
    return color_from_levels(sum.x / alpha, sum.y / alpha, sum.z / alpha,
                             maths_min(alpha * 255, 254));
}

/// The span from `at` to the next change among the active covers, or to `limit`.
static occlusion_span next_span(occlusion_query *query, const occlusion_probe *probe, double at,
                                double limit)
{
    const occlusion_cover *opaque = NULL;
    for (size_t i = 0; i < query->active.count; i++) {
        const occlusion_cover *cover = &query->active.items[i];
        limit = maths_min(limit, cover->end);
        if (color_alpha(cover->color) == 255 && (!opaque || cover->end > opaque->end))
            opaque = cover;
    }
    if (opaque)
        return (occlusion_span){opaque->end, 0xFF000000, opaque->entry, opaque->exit};
    vec2 middle = vec2_mix(screen_xy(probe->from), screen_xy(probe->to), (at + limit) / 2);
    return (occlusion_span){.end = limit, .tint = blend_glass(query, middle)};
}

/// One too short to see, as between neighbouring faces, joins the one before it.
static bool add_span(occlusion_query *query, occlusion_span span, bool tiny)
{
    occlusion_span *last = query->spans.count ? &query->spans.items[query->spans.count - 1] : NULL;
    if (last && (tiny || last->tint == span.tint)) {
        last->end = span.end;
        last->exit = last->tint == span.tint ? span.exit : last->exit;
        return true;
    }
    return (tiny && span.end < 1) || ARRAY_PUSH(&query->spans, span);
}

static void drop_ended(occlusion_query *query, double at)
{
    size_t kept = 0;
    for (size_t i = 0; i < query->active.count; i++)
        if (query->active.items[i].end > at)
            query->active.items[kept++] = query->active.items[i];
    query->active.count = kept;
}

bool occlusion_trace(occlusion_query *query, const occlusion_probe *probe)
{
    query->spans.count = query->active.count = 0;
    if (is_in_the_open(query, probe))
        return ARRAY_PUSH(&query->spans, (occlusion_span){.end = 1});
    if (!gather_covers(query, probe) || !ARRAY_RESERVE(&query->active, query->covers.count))
        return false;
    const occlusion_cover *covers = query->covers.items;
    size_t count = query->covers.count, next = 0;
    if (count > 1)
        qsort(query->covers.items, count, sizeof *covers, compare_starts);
    double length = vec2_distance(screen_xy(probe->to), screen_xy(probe->from));
    for (double at = 0; at < 1;) {
        while (next < count && covers[next].start <= at)
            query->active.items[query->active.count++] = covers[next++];
        drop_ended(query, at);
        occlusion_span span = next_span(query, probe, at, next < count ? covers[next].start : 1);
        if (!add_span(query, span, (span.end - at) * length < SHORTEST_SPAN))
            return false;
        at = span.end;
        query->work_left -=
            (color_alpha(span.tint) == 255 ? 1 : FACE_WORK) * (int64_t)query->active.count;
    }
    return query->work_left >= 0 &&
           (query->stamp % PROBES_BETWEEN_POLLS || cancel_check(query->cancel) == TEMPERA_OK);
}
