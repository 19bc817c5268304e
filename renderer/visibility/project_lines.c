// Turns lines, with their trims and arrowheads, and meshes' outlines into segments on screen.
#include "base/color.h"
#include "renderer/path/arrow.h"
#include "renderer/visibility/visibility.h"

static bool add_vertex(visibility *seen, vec3 vertex, uint32_t *index)
{
    *index = (uint32_t)seen->faces.vertices.count;
    return ARRAY_PUSH(&seen->faces.vertices, vertex);
}

tempera_status visibility_add_segment(visibility *seen, line_segment segment, uint8_t from_outcode,
                                      uint8_t to_outcode)
{
    if (from_outcode & to_outcode || (from_outcode | to_outcode) & OUTCODE_LOST)
        return TEMPERA_OK;
    if (seen->lines.segments.count >= DRAW_MAX_FACES)
        return visibility_refuse(seen,
                                 "the world has more than 8,000,000 segments of lines; draw fewer");
    if (from_outcode | to_outcode) {
        vec3 from = projection_unproject(&seen->faces.proj,
                                         seen->faces.vertices.items[segment.from], from_outcode);
        vec3 to = projection_unproject(&seen->faces.proj, seen->faces.vertices.items[segment.to],
                                       to_outcode);
        if (!projection_clip_segment(&seen->faces.proj, &from, &to))
            return TEMPERA_OK;
        if ((from_outcode && !add_vertex(seen, from, &segment.from)) ||
            (to_outcode && !add_vertex(seen, to, &segment.to)))
            return TEMPERA_NO_MEMORY;
    }
    segment.ink = (uint32_t)seen->lines.inks.count - 1;
    return status_of_memory(ARRAY_PUSH(&seen->lines.segments, segment));
}

/// Zero for a gap, where a point is not finite.
static double step_length(const vec3 *points, size_t to)
{
    double length = vec3_distance(points[to], points[to - 1]);
    return isfinite(length) ? length : 0;
}

static void reverse_points(visibility *seen)
{
    vec3 *points = seen->points.items;
    for (size_t i = 0, count = seen->points.count; i < count / 2; i++) {
        vec3 kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

static void shorten(visibility *seen, double by)
{
    vec3 *points = seen->points.items;
    for (; by > 0 && seen->points.count > 1; seen->points.count--) {
        size_t last = seen->points.count - 1;
        double length = step_length(points, last);
        if (length > by) {
            points[last] = vec3_mix(points[last], points[last - 1], by / length);
            return;
        }
        by -= length;
    }
}

static void trim(visibility *seen, const line_style *style)
{
    if (!(style->trim_start > 0 || style->trim_end > 0))
        return;
    double length = 0;
    for (size_t i = 1; i < seen->points.count; i++)
        length += step_length(seen->points.items, i);
    shorten(seen, length * style->trim_end);
    reverse_points(seen);
    shorten(seen, length * style->trim_start);
    reverse_points(seen);
    if (style->trim_start + style->trim_end >= 1)
        seen->points.count = 0;
}

/// False if either end of the step is behind the camera.
static bool project_step(const visibility *seen, size_t to, vec3 *ends, double *length)
{
    const projection *proj = &seen->faces.proj;
    unsigned outcodes = projection_project(proj, seen->points.items[to - 1], &ends[0]);
    outcodes |= projection_project(proj, seen->points.items[to], &ends[1]);
    *length = vec2_distance(screen_xy(ends[1]), screen_xy(ends[0]));
    return !(outcodes & (OUTCODE_BEHIND | OUTCODE_LOST));
}

static double length_on_screen(const visibility *seen)
{
    double total = 0, length;
    vec3 ends[2];
    for (size_t i = 1; i < seen->points.count; i++)
        total += project_step(seen, i, ends, &length) ? length : 0;
    return total;
}

/// Ends the line inside a head that keeps its size on screen.
static tempera_status add_head(visibility *seen, double head)
{
    vec3 ends[2], tip = {0};
    double left = head * ARROW_SHAFT_END, length;
    for (size_t last = seen->points.count - 1;
         head > 0 && last && project_step(seen, last, ends, &length); last--) {
        tip = last == seen->points.count - 1 ? ends[1] : tip;
        if (length > left) {
            vec3 neck = projection_between(&seen->faces.proj, ends[1], ends[0], left / length);
            seen->points.items[last] = projection_to_eye(&seen->faces.proj, neck);
            seen->points.count = last + 1;
            line_head added = {neck, tip, head, .ink = (uint32_t)seen->lines.inks.count - 1};
            return status_of_memory(ARRAY_PUSH(&seen->lines.heads, added));
        }
        left -= length;
    }
    return TEMPERA_OK;
}

static tempera_status add_heads(visibility *seen, const line_style *style)
{
    double wanted = style->start_head + style->end_head;
    if (!(wanted > 0))
        return TEMPERA_OK;
    double fraction = maths_min(ARROW_MAX_HEAD * length_on_screen(seen) / wanted, 1);
    TRY(add_head(seen, style->end_head * fraction));
    reverse_points(seen);
    TRY(add_head(seen, style->start_head * fraction));
    reverse_points(seen);
    return TEMPERA_OK;
}

static tempera_status add_segments(visibility *seen)
{
    line_segment segment = {.owners = {NO_FACE, NO_FACE}, .yields = true};
    uint8_t last_outcode = 0;
    for (size_t i = 0; i < seen->points.count; i++) {
        vec3 vertex;
        uint8_t outcode = projection_project(&seen->faces.proj, seen->points.items[i], &vertex);
        TRY(status_of_memory(add_vertex(seen, vertex, &segment.to)));
        if (i)
            TRY(visibility_add_segment(seen, segment, last_outcode, outcode));
        segment.from = segment.to;
        last_outcode = outcode;
    }
    return TEMPERA_OK;
}

tempera_status visibility_add_line(visibility *seen, const world_line *line, const vec3 *points)
{
    const line_style *style = &line->style;
    size_t count = line->point_count;
    if (count < 2 || !color_alpha(style->color) || !(style->pen.width > 0))
        return TEMPERA_OK;
    if (!ARRAY_RESIZE(&seen->points, count + style->closed) ||
        !ARRAY_PUSH(&seen->lines.inks, (line_ink){style->color, style->pen, style->hidden, false}))
        return TEMPERA_NO_MEMORY;
    transform3 to_eye = transform3_compose(&seen->faces.proj.from_world, &line->place);
    for (size_t i = 0; i < seen->points.count; i++)
        seen->points.items[i] = transform3_point(&to_eye, points[i < count ? i : 0]);
    trim(seen, style);
    if (seen->points.count < 2)
        return TEMPERA_OK;
    TRY(add_heads(seen, style));
    return add_segments(seen);
}

static uint32_t face_of_facet(const visibility *seen, uint32_t facet)
{
    return facet == MESH_NO_FACET ? NO_FACE : seen->facet_faces.items[facet];
}

/// The mesh's face on one side of an edge, or on its other side if there is none.
static uint32_t face_beside(const poly_mesh *mesh, const outline_edge *edge, int side)
{
    return mesh->facets.items[edge->facets[edge->facets[side] == MESH_NO_FACET ? 0 : side]].face;
}

static bool borders_on(const poly_mesh *mesh, const outline_edge *edge, const uint32_t faces[2])
{
    uint32_t first = face_beside(mesh, edge, 0), second = face_beside(mesh, edge, 1);
    return first == faces[0] || first == faces[1] || second == faces[0] || second == faces[1];
}

/// The edge that carries a chain on past a vertex, or the same one if it ends there. It goes
/// straight over a crossing of a smooth grid, since one long stroke is quicker than many short.
static uint32_t next_edge(const visibility *seen, uint32_t index, uint32_t vertex)
{
    const mesh_outline *outline = &seen->outline;
    const outline_joint *joint = &outline->joints.items[vertex];
    const outline_edge *edges = outline->edges.items;
    if (joint->count == 2)
        return joint->edges[joint->edges[0] == index];
    if (joint->count != 4 || !edges[index].smooth)
        return index;
    const poly_mesh *mesh = seen->projected.mesh;
    uint32_t faces[] = {face_beside(mesh, &edges[index], 0), face_beside(mesh, &edges[index], 1)};
    for (uint32_t i = 0; i < 4; i++)
        if (joint->edges[i] != index && !borders_on(mesh, &edges[joint->edges[i]], faces))
            return joint->edges[i];
    return index;
}

/// From a vertex along an edge, and on for as long as the way is clear, so that joins and dashes
/// run on.
static tempera_status follow_edges(visibility *seen, uint32_t index, uint32_t vertex)
{
    const projected_mesh *projected = &seen->projected;
    for (outline_edge *edge; !(edge = &seen->outline.edges.items[index])->taken;) {
        uint32_t next = edge->ends[edge->ends[0] == vertex];
        edge->taken = true;
        line_segment segment = {
            .from = projected->first_vertex + vertex,
            .to = projected->first_vertex + next,
            .owners = {face_of_facet(seen, edge->facets[0]), face_of_facet(seen, edge->facets[1])},
            .yields = edge->smooth && projected->material->edges != OUTLINE_ALL};
        TRY(visibility_add_segment(seen, segment, projected->outcodes.items[vertex],
                                   projected->outcodes.items[next]));
        index = next_edge(seen, index, next);
        vertex = next;
    }
    return TEMPERA_OK;
}

tempera_status visibility_add_outline(visibility *seen)
{
    const material *style = seen->projected.material;
    // Round caps close the corners at which three edges meet; a hairline needs none.
    stroke_pen pen = {.width = style->stroke_width,
                      .join = STROKE_JOIN_ROUND,
                      .cap = style->stroke_width < 1 ? STROKE_CAP_BUTT : STROKE_CAP_ROUND};
    mesh_outline *outline = &seen->outline;
    if (!mesh_outline_find(outline, &seen->projected, &seen->faces) ||
        !ARRAY_PUSH(&seen->lines.inks, (line_ink){style->stroke, pen, style->hidden, true}))
        return TEMPERA_NO_MEMORY;
    // Chains that have ends come first, and then the loops that are left.
    const outline_edge *edges = outline->edges.items;
    for (uint32_t i = 0; i < outline->edges.count; i++)
        for (int end = 0; end < 2; end++)
            if (!edges[i].taken && next_edge(seen, i, edges[i].ends[end]) == i)
                TRY(follow_edges(seen, i, edges[i].ends[end]));
    for (uint32_t i = 0; i < outline->edges.count; i++)
        TRY(follow_edges(seen, i, edges[i].ends[0]));
    return TEMPERA_OK;
}
