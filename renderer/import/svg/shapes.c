// The outlines of the basic shapes and of paths, and the markers on their vertices.
#include "renderer/import/svg/reader.h"
#include "renderer/path/path_data.h"

tempera_status svg_read_path(const svg_state *state, path_view *out)
{
    svg_reader *reader = state->reader;
    svg_element *element = state->element;
    if (!element->cached) {
        const char *data = svg_attribute(element, "d");
        path_data_error error;
        tempera_status status =
            data ? path_data_parse(data, strlen(data), &reader->outline, &error) : TEMPERA_OK;
        if (status == TEMPERA_BAD_INPUT)
            return svg_error(state, "at character %zu of this path's data, %s", error.offset + 1,
                             error.cause);
        TRY(status);
        TRY(svg_keep_outline(reader, out));
        element->cached = arena_copy(&reader->document.pool, out, sizeof *out);
        TRY(status_of_memory(element->cached));
    }
    *out = *(const path_view *)element->cached;
    return TEMPERA_OK;
}

/// Either radius stands for both.
static vec2 radii_of(const svg_state *state)
{
    double across = svg_measure(state, "rx", SVG_ACROSS, -1),
           down = svg_measure(state, "ry", SVG_DOWN, across);
    return (vec2){across < 0 ? down : across, down};
}

static void add_rect(const svg_state *state, path_builder *out)
{
    vec2 low = svg_point(state, "x", "y"), size = svg_point(state, "width", "height"),
         radii = radii_of(state);
    vec2 high = vec2_add(low, size);
    if (!(size.x > 0 && size.y > 0 && isfinite(high.x + high.y)))
        return;
    if (!(radii.x > 0 && radii.y > 0)) {
        path_rect(out, (box2){low, high}, 0);
        return;
    }
    radii = (vec2){maths_min(radii.x, size.x / 2), maths_min(radii.y, size.y / 2)};
    const vec2 ends[] = {{high.x - radii.x, low.y},  {high.x, low.y + radii.y},
                         {high.x, high.y - radii.y}, {high.x - radii.x, high.y},
                         {low.x + radii.x, high.y},  {low.x, high.y - radii.y},
                         {low.x, low.y + radii.y},   {low.x + radii.x, low.y}};
    path_move(out, ends[COUNT_OF(ends) - 1]);
    for (size_t i = 0; i < COUNT_OF(ends); i += 2) {
        path_line(out, ends[i]);
        path_elliptical_arc(out, radii, 0, false, true, ends[i + 1]);
    }
    path_close(out);
}

static void add_basic_shape(const svg_state *state, path_builder *out)
{
    const svg_element *element = state->element;
    if (svg_is(element, "rect")) {
        add_rect(state, out);
    } else if (svg_is(element, "line")) {
        path_move(out, svg_point(state, "x1", "y1"));
        path_line(out, svg_point(state, "x2", "y2"));
    } else if (svg_is_among(element, " circle ellipse ")) {
        double radius = svg_measure(state, "r", SVG_DIAGONAL, 0);
        vec2 radii = svg_is(element, "circle") ? (vec2){radius, radius} : radii_of(state);
        if (radii.x > 0 && radii.y > 0 && isfinite(radii.x + radii.y))
            path_ellipse(out, svg_point(state, "cx", "cy"), radii);
    } else {
        const char *text = svg_attribute(element, "points");
        for (vec2 point; svg_take_number(&text, &point.x) && svg_take_number(&text, &point.y);)
            path_line(out, point);
        if (svg_is(element, "polygon") && out->verbs.count)
            path_close(out);
    }
}

static double marker_degrees(const char *orient, bool is_start, vec2 in, vec2 out)
{
    if (!orient || strncmp(orient, "auto", 4) != 0)
        return fmod(svg_length(orient, (length_basis){0}, 0), 360);
    vec2 along = vec2_add(vec2_unit(in), vec2_unit(out));
    bool is_reversed = is_start && svg_says(orient, "auto-start-reverse");
    return maths_degrees(maths_atan2(along.y, along.x)) + (is_reversed ? 180 : 0);
}

/// `in` and `out` are the path's directions at the vertex; either may be zero.
static tempera_status draw_marker(const svg_state *shape, css_property which, vec2 at, vec2 in,
                                  vec2 out)
{
    svg_element *marker = svg_find(&shape->reader->document, shape->values[which]);
    if (!svg_is(marker, "marker"))
        return TEMPERA_OK;
    svg_state state = svg_enter_referred(shape, marker);
    state.marked = shape;
    TRY(svg_spend(&state, 1));
    box2 port = {{0, 0},
                 {svg_measure(&state, "markerWidth", SVG_ACROSS, 3),
                  svg_measure(&state, "markerHeight", SVG_DOWN, 3)}};
    box2 view = port;
    svg_view_box(svg_attribute(marker, "viewBox"), &view);
    transform2 fitted = svg_fit(view, port, svg_attribute(marker, "preserveAspectRatio"));
    double scale =
        svg_says(svg_attribute(marker, "markerUnits"), "userSpaceOnUse")
            ? 1
            : svg_length(shape->values[CSS_STROKE_WIDTH], svg_basis(shape, SVG_DIAGONAL), 1);
    double degrees =
        marker_degrees(svg_attribute(marker, "orient"), which == CSS_MARKER_START, in, out);
    vec2 anchor = transform2_point(&fitted, svg_point(&state, "refX", "refY"));
    state.place = svg_within(
        shape->place,
        svg_within(transform2_place((vec2){scale, scale}, isfinite(degrees) ? degrees : 0, at),
                   transform2_translation(vec2_scale(anchor, -1))));
    bool clips = svg_clips_overflow(&state);
    if (clips)
        TRY(svg_begin_box_clip(&state, port));
    state.place = svg_within(state.place, fitted);
    TRY(svg_draw_children(&state));
    return clips ? svg_end_group(&state) : TEMPERA_OK;
}

/// From `from` to the first of `count` points, `step` apart, that lies elsewhere; or zero.
static vec2 direction_from(vec2 from, const vec2 *points, uint32_t count, ptrdiff_t step)
{
    for (; count; count--, points += count ? step : 0)
        if (!vec2_equal(*points, from))
            return vec2_sub(*points, from);
    return (vec2){0, 0};
}

static tempera_status draw_markers(const svg_state *state, path_view outline)
{
    const vec2 *next = outline.points;
    vec2 at = {0, 0}, start = at, leaving_start = at;
    for (size_t i = 0; i < outline.verb_count; i++) {
        uint32_t count = path_verb_points(outline.verbs[i]);
        vec2 before = at, in = {0, 0}, out = {0, 0};
        at = count ? next[count - 1] : start;
        if (outline.verbs[i] != PATH_MOVE)
            in = vec2_scale(
                direction_from(at, count ? next + count - 1 : &before, count + 1, count ? -1 : 0),
                -1);
        next += count;
        uint8_t following = i + 1 < outline.verb_count ? outline.verbs[i + 1] : PATH_MOVE;
        if (following != PATH_MOVE)
            out = following == PATH_CLOSE
                      ? vec2_sub(start, at)
                      : direction_from(at, next, path_verb_points(following), 1);
        else if (!count)
            out = leaving_start;
        if (outline.verbs[i] == PATH_MOVE) {
            start = at;
            leaving_start = out;
        }
        TRY(draw_marker(state,
                        i == 0                        ? CSS_MARKER_START
                        : i + 1 == outline.verb_count ? CSS_MARKER_END
                                                      : CSS_MARKER_MID,
                        at, in, out));
    }
    return TEMPERA_OK;
}

tempera_status svg_draw_shape(const svg_state *state)
{
    path_view outline = {0};
    if (svg_is(state->element, "path")) {
        TRY(svg_read_path(state, &outline));
    } else {
        add_basic_shape(state, &state->reader->outline);
        TRY(svg_keep_outline(state->reader, &outline));
    }
    svg_extend(state, outline, &state->place);
    TRY(svg_paint_outline(state, outline, NULL));
    const char *const *values = state->values;
    bool has_markers =
        (values[CSS_MARKER_START] || values[CSS_MARKER_MID] || values[CSS_MARKER_END]) &&
        svg_is_among(state->element, " path line polyline polygon ") && !state->is_clip &&
        svg_is_visible(state);
    return has_markers ? draw_markers(state, outline) : TEMPERA_OK;
}
