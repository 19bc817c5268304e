// Filling and stroking with colours, gradients and patterns.
#include "renderer/import/svg/css.h"
#include "renderer/import/svg/reader.h"
#include "renderer/path/path_measure.h"

enum {
    LONGEST_HREF_CHAIN = 32
};

#define GRADIENTS " linearGradient radialGradient "

/// A gradient or pattern takes what it does not say itself from the one that its `href` names.
static svg_element *template_of(const svg_state *state, const svg_element *server)
{
    svg_element *named = svg_find(&state->reader->document, svg_attribute(server, "href"));
    return svg_is_among(named, svg_is(server, "pattern") ? " pattern " : GRADIENTS) ? named : NULL;
}

static const char *server_attribute(const svg_state *state, const svg_element *server,
                                    const char *name)
{
    for (int hops = 0; server && hops < LONGEST_HREF_CHAIN;
         hops++, server = template_of(state, server))
        if (svg_attribute(server, name))
            return svg_attribute(server, name);
    return NULL;
}

static bool has_contents(const svg_element *server)
{
    const svg_element *child = server->first_child;
    while (svg_is_among(child, " title desc metadata " SVG_ANIMATIONS))
        child = child->next_sibling;
    return child;
}

/// The first of the chain that has stops or tiles.
static svg_element *server_contents(const svg_state *state, svg_element *server)
{
    for (int hops = 0;
         !has_contents(server) && template_of(state, server) && hops < LONGEST_HREF_CHAIN; hops++)
        server = template_of(state, server);
    return server;
}

/// In fractions of the shape's box, if `is_relative`.
static double server_length(const svg_state *state, const svg_element *server, const char *name,
                            svg_direction direction, bool is_relative, const char *fallback)
{
    length_basis basis =
        is_relative ? (length_basis){1, state->font_size} : svg_basis(state, direction);
    return svg_length(server_attribute(state, server, name), basis, svg_length(fallback, basis, 0));
}

static tempera_status server_transform(const svg_state *state, const svg_element *server,
                                       const char *name, transform2 *out)
{
    const char *text = server_attribute(state, server, name);
    return svg_transform(text, state->viewport, out)
               ? TEMPERA_OK
               : svg_error(state, "this %s cannot be read: %.60s", name, text);
}

/// *is_open is set if the file leaves the colour to whoever shows it.
static tempera_status read_color(const svg_state *state, css_property property, const char *text,
                                 tempera_color *out, bool *is_open)
{
    text = svg_says(text, "currentColor") ? state->values[CSS_COLOR] : text;
    *is_open = !text;
    *out = 0xFF000000;
    if (!text || svg_color(text, out))
        return TEMPERA_OK;
    return svg_error(state, "the %s '%.*s' is no colour that Tempera knows",
                     css_property_name(property), quoted_size(text, strlen(text)), text);
}

/// Gives *out its stops, which are read once.
static tempera_status read_stops(const svg_state *shape, svg_element *gradient, paint_source *out)
{
    if (gradient->cached) {
        *out = *(const paint_source *)gradient->cached;
        return TEMPERA_OK;
    }
    size_t room = 0;
    for (const svg_element *child = gradient->first_child; child; child = child->next_sibling)
        room++;
    gradient_stop *stops = ARENA_NEW(&shape->reader->picture->pool, gradient_stop, room);
    TRY(status_of_memory(stops));
    *out = (paint_source){.stops = stops};
    svg_state outer = svg_enter_referred(shape, gradient);
    double least = 0;
    for (svg_element *child = gradient->first_child; child; child = child->next_sibling) {
        if (!svg_is(child, "stop"))
            continue;
        svg_state stop = svg_enter(&outer, child);
        tempera_color color;
        bool is_open;
        TRY(read_color(&stop, CSS_STOP_COLOR, stop.values[CSS_STOP_COLOR], &color, &is_open));
        least = maths_max(least, svg_fraction(svg_attribute(child, "offset"), 0));
        stops[out->stop_count++] = (gradient_stop){
            least, color_fade(color, svg_fraction(stop.values[CSS_STOP_OPACITY], 1))};
    }
    gradient->cached = arena_copy(&shape->reader->document.pool, out, sizeof *out);
    return status_of_memory(gradient->cached);
}

static tempera_status read_gradient(const svg_state *state, svg_element *server, path_view outline,
                                    paint_source *out)
{
    paint_source given;
    TRY(read_stops(state, server_contents(state, server), &given));
    bool is_relative =
        !svg_says(server_attribute(state, server, "gradientUnits"), "userSpaceOnUse");
#define LENGTH(name, direction, fallback) \
    server_length(state, server, name, direction, is_relative, fallback)
    if (svg_is(server, "linearGradient")) {
        *out = paint_linear_gradient(
            given.stops, given.stop_count,
            (vec2){LENGTH("x1", SVG_ACROSS, "0"), LENGTH("y1", SVG_DOWN, "0")},
            (vec2){LENGTH("x2", SVG_ACROSS, "100%"), LENGTH("y2", SVG_DOWN, "0")});
    } else {
        vec2 center = {LENGTH("cx", SVG_ACROSS, "50%"), LENGTH("cy", SVG_DOWN, "50%")};
        double radius = LENGTH("r", SVG_DIAGONAL, "50%");
        vec2 focus = {
            server_attribute(state, server, "fx") ? LENGTH("fx", SVG_ACROSS, "0") : center.x,
            server_attribute(state, server, "fy") ? LENGTH("fy", SVG_DOWN, "0") : center.y};
        if (LENGTH("fr", SVG_DIAGONAL, "0") > 0)
            return svg_refuse(state, "a <radialGradient> with 'fr'");
        *out = paint_radial_gradient(given.stops, given.stop_count, center, (vec2){radius, radius});
        out->focus = vec2_scale(vec2_sub(focus, center), radius > 0 ? 1 / radius : 0);
    }
#undef LENGTH
    const char *spread = server_attribute(state, server, "spreadMethod");
    out->spread = svg_says(spread, "repeat")    ? SPREAD_REPEAT
                  : svg_says(spread, "reflect") ? SPREAD_REFLECT
                                                : SPREAD_PAD;
    transform2 own;
    TRY(server_transform(state, server, "gradientTransform", &own));
    own = is_relative ? svg_within(svg_onto_box(path_tight_bounds(outline)), own) : own;
    out->placement = svg_within(own, out->placement);
    return TEMPERA_OK;
}

/// `tile` is in the pattern's space, which the state's place starts from.
static tempera_status draw_tile(svg_state state, box2 tile, const transform2 *contents)
{
    TRY(svg_spend(&state, 1));
    TRY(svg_begin_box_clip(&state, tile));
    state.place = svg_within(state.place, svg_within(transform2_translation(tile.low), *contents));
    TRY(svg_draw_children(&state));
    return svg_end_group(&state);
}

/// Draws the tiles that meet `covered`, within the group that is open.
static tempera_status draw_tiles(const svg_state *shape, svg_element *server, box2 covered)
{
    bool is_relative = !svg_says(server_attribute(shape, server, "patternUnits"), "userSpaceOnUse");
    transform2 of_box = svg_onto_box(covered), own, inverse, contents = TRANSFORM2_IDENTITY;
    vec2 first = {server_length(shape, server, "x", SVG_ACROSS, is_relative, "0"),
                  server_length(shape, server, "y", SVG_DOWN, is_relative, "0")};
    vec2 size = {server_length(shape, server, "width", SVG_ACROSS, is_relative, "0"),
                 server_length(shape, server, "height", SVG_DOWN, is_relative, "0")};
    first = is_relative ? transform2_point(&of_box, first) : first;
    size = is_relative ? transform2_direction(&of_box, size) : size;
    TRY(server_transform(shape, server, "patternTransform", &own));
    if (!(size.x > 0 && size.y > 0) || !transform2_invert(&own, &inverse))
        return TEMPERA_OK;
    box2 view;
    if (svg_view_box(server_attribute(shape, server, "viewBox"), &view))
        contents = svg_fit(view, (box2){{0, 0}, size},
                           server_attribute(shape, server, "preserveAspectRatio"));
    else if (svg_says(server_attribute(shape, server, "patternContentUnits"), "objectBoundingBox"))
        contents = (transform2){of_box.x, of_box.y, {0, 0}};
    svg_state state = svg_enter_referred(shape, server_contents(shape, server));
    state.place = svg_within(shape->place, own);
    box2 needed = transform2_box(&inverse, covered);
    first = (vec2){first.x + floor((needed.low.x - first.x) / size.x) * size.x,
                   first.y + floor((needed.low.y - first.y) / size.y) * size.y};
    // Rounding must not add a row of tiles that only touch. The limit on steps ends these loops.
    needed = box2_widen(needed, -1e-9 * maths_min(size.x, size.y));
    for (int32_t row = 0; first.y + row * size.y < needed.high.y && first.x < needed.high.x;
         row++) {
        for (int32_t column = 0; first.x + column * size.x < needed.high.x; column++) {
            vec2 low = {first.x + column * size.x, first.y + row * size.y};
            TRY(draw_tile(state, (box2){low, vec2_add(low, size)}, &contents));
        }
    }
    return TEMPERA_OK;
}

static tempera_status fill_with_pattern(const svg_state *state, svg_element *server,
                                        const svg_step *step, double opacity)
{
    if (step->kind == SVG_STROKE)
        return svg_refuse(state, "a <pattern> as the stroke");
    TRY(svg_begin_group(state, &step->outline, step->even_odd, opacity));
    TRY(draw_tiles(state, server, path_tight_bounds(step->outline)));
    return svg_end_group(state);
}

/// Gives the step the paint of the state's `fill` or `stroke`, and adds it unless that is none.
static tempera_status add_painted(const svg_state *state, css_property property, svg_step step)
{
    double opacity = svg_fraction(
        state->values[property == CSS_FILL ? CSS_FILL_OPACITY : CSS_STROKE_OPACITY], 1);
    const char *text = state->values[property];
    const svg_state *owner = state;
    for (; svg_says(text, "context-fill") || svg_says(text, "context-stroke");
         owner = owner->marked) {
        if (!owner->marked)
            return TEMPERA_OK;
        css_property lent = svg_says(text, "context-fill") ? CSS_FILL : CSS_STROKE;
        text =
            owner->marked->values[lent] || lent == CSS_FILL ? owner->marked->values[lent] : "none";
    }
    svg_element *server = svg_find(&state->reader->document, text && *text == 'u' ? text : NULL);
    if (svg_is(server, "pattern"))
        return fill_with_pattern(state, server, &step, opacity);
    if (svg_is_among(server, GRADIENTS)) {
        TRY(read_gradient(state, server, step.outline, &step.paint));
    } else if (server) {
        svg_state foreign = svg_enter(state, server);
        return svg_refuse(&foreign, "");
    } else {
        // After a link that leads nowhere there may be a colour to fall back on.
        if (text && strncmp(text, "url(", 4) == 0)
            text = strchr(text, ')') && strchr(text, ')')[1] ? strchr(text, ')') + 1 : "none";
        TRY(read_color(owner, property, text, &step.paint.color, &step.takes_ink));
    }
    step.paint.color = color_fade(step.paint.color, opacity);
    return color_alpha(step.paint.color) ? svg_add_step(state, step) : TEMPERA_OK;
}

/// An odd number of lengths is repeated to make an even one.
static tempera_status read_dashes(const svg_state *state, path_view outline, stroke_pen *pen)
{
    const char *text = state->values[CSS_STROKE_DASHARRAY];
    if (!text)
        return TEMPERA_OK;
    length_basis basis = svg_basis(state, SVG_DIAGONAL);
    double stated = svg_measure(state, "pathLength", SVG_DIAGONAL, 0);
    double scale = stated > 0 ? path_length(outline) / stated : 1, total = 0, length;
    uint32_t count = 0;
    for (; svg_take_length(&text, basis, &length); total += length * scale) {
        if (count == STROKE_MAX_DASHES)
            return svg_refuse(state, "more than 8 lengths in the stroke-dasharray");
        total = length < 0 ? -HUGE_VAL : total;
        pen->dashes[count++] = length * scale;
    }
    double offset = scale * svg_length(state->values[CSS_STROKE_DASHOFFSET], basis, 0);
    pen->dash_count = total > 0 && isfinite(total + offset) ? count : 0;
    pen->dash_offset = pen->dash_count ? offset : 0;
    return TEMPERA_OK;
}

static tempera_status stroke_outline(const svg_state *state, path_view outline)
{
    const char *const *values = state->values;
    if (!values[CSS_STROKE] || svg_says(values[CSS_STROKE], "none"))
        return TEMPERA_OK;
    const char *join = values[CSS_STROKE_LINEJOIN], *cap = values[CSS_STROKE_LINECAP];
    stroke_pen pen = {
        .width = svg_length(values[CSS_STROKE_WIDTH], svg_basis(state, SVG_DIAGONAL), 1),
        .join = svg_says(join, "round")   ? STROKE_JOIN_ROUND
                : svg_says(join, "bevel") ? STROKE_JOIN_BEVEL
                                          : STROKE_JOIN_MITER,
        .cap = svg_says(cap, "round")    ? STROKE_CAP_ROUND
               : svg_says(cap, "square") ? STROKE_CAP_SQUARE
                                         : STROKE_CAP_BUTT,
        .miter_limit =
            maths_clamp(svg_length(values[CSS_STROKE_MITERLIMIT], (length_basis){0}, 0), 0, 1000)};
    if (!(pen.width > 0 && isfinite(pen.width)))
        return TEMPERA_OK;
    TRY(read_dashes(state, outline, &pen));
    svg_reader *reader = state->reader;
    svg_step step = {SVG_STROKE, .outline = outline, .place = state->place,
                     .pen = arena_copy(&reader->picture->pool, &pen, sizeof pen)};
    TRY(status_of_memory(step.pen));
    if (svg_says(values[CSS_VECTOR_EFFECT], "non-scaling-stroke")) {
        path_append(&reader->outline, outline, &state->place);
        TRY(svg_keep_outline(reader, &step.outline));
        step.place = TRANSFORM2_IDENTITY;
    }
    return add_painted(state, CSS_STROKE, step);
}

tempera_status svg_paint_outline(const svg_state *state, path_view outline,
                                 const text_block *glyphs)
{
    if ((!outline.verb_count && !glyphs) || !svg_is_visible(state))
        return TEMPERA_OK;
    svg_step fill = {
        SVG_FILL,
        svg_says(state->values[state->is_clip ? CSS_CLIP_RULE : CSS_FILL_RULE], "evenodd"),
        .outline = outline, .place = state->place, .glyphs = glyphs};
    if (state->is_clip)
        return svg_add_step(state, fill);
    const char *order = state->values[CSS_PAINT_ORDER];
    const char *stroke_at = order ? strstr(order, "stroke") : NULL,
               *fill_at = order ? strstr(order, "fill") : NULL;
    bool strokes_first = stroke_at && (!fill_at || stroke_at < fill_at);
    if (strokes_first)
        TRY(stroke_outline(state, outline));
    TRY(add_painted(state, CSS_FILL, fill));
    return strokes_first ? TEMPERA_OK : stroke_outline(state, outline);
}
