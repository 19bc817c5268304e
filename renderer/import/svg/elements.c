// Walking the tree: groups, viewports, `use`, and the clips and opacity that any element may have.
#include "renderer/import/svg/reader.h"

/// Elements that draw nothing where they stand.
#define UNSEEN                                                                                     \
    " defs symbol clipPath marker pattern linearGradient radialGradient mask filter style script " \
    "title desc metadata font font-face color-profile view cursor stop solidColor "

static tempera_status draw_element(const svg_state *outer, svg_element *element);

tempera_status svg_draw_children(const svg_state *state)
{
    for (svg_element *child = state->element->first_child; child; child = child->next_sibling)
        TRY(draw_element(state, child));
    return TEMPERA_OK;
}

/// Draws the children of an `svg` or `symbol` in a box of the state's user space.
static tempera_status draw_viewport(svg_state state, box2 port)
{
    if (!(port.high.x > port.low.x && port.high.y > port.low.y))
        return TEMPERA_OK;
    bool clips = state.element->parent && svg_clips_overflow(&state);
    if (clips)
        TRY(svg_begin_box_clip(&state, port));
    box2 view = {{0, 0}, box2_size(port)};
    svg_view_box(svg_attribute(state.element, "viewBox"), &view);
    state.viewport = box2_size(view);
    state.place = svg_within(
        state.place, svg_fit(view, port, svg_attribute(state.element, "preserveAspectRatio")));
    TRY(svg_draw_children(&state));
    return clips ? svg_end_group(&state) : TEMPERA_OK;
}

static vec2 size_of(const svg_state *state, vec2 fallback)
{
    return (vec2){svg_measure(state, "width", SVG_ACROSS, fallback.x),
                  svg_measure(state, "height", SVG_DOWN, fallback.y)};
}

/// `outer` is its parent, or the `use` that may give it a size.
static tempera_status draw_nested(const svg_state *outer, const svg_state *state)
{
    if (!state->element->parent)
        return draw_viewport(*state, (box2){{0, 0}, state->reader->picture->size});
    vec2 at = svg_point(state, "x", "y"), size = size_of(state, state->viewport);
    size = svg_is(outer->element, "use") ? size_of(outer, size) : size;
    return draw_viewport(*state, (box2){at, vec2_add(at, size)});
}

static tempera_status draw_use(const svg_state *state)
{
    const char *reference = svg_attribute(state->element, "href");
    svg_element *used = svg_find(&state->reader->document, reference);
    if (reference && *reference && *reference != '#')
        return svg_refuse(state, "a link to another file");
    return used ? draw_element(state, used) : TEMPERA_OK;
}

/// Editors put their own form of a picture first, under a condition that no other program meets.
static bool meets_conditions(const svg_element *element)
{
    const char *languages = svg_attribute(element, "systemLanguage");
    return !svg_attribute(element, "requiredExtensions") && (!languages || strstr(languages, "en"));
}

static tempera_status draw_switch(const svg_state *state)
{
    for (svg_element *child = state->element->first_child; child; child = child->next_sibling)
        if (meets_conditions(child) && !svg_is(child, "foreignObject") &&
            !svg_is_among(child, UNSEEN))
            return draw_element(state, child);
    return TEMPERA_OK;
}

/// Inkscape leaves empty boxes of flowed text behind.
static bool is_empty_flow(const svg_element *element)
{
    for (const svg_element *child = element->first_child; child; child = child->next_sibling)
        if (svg_is(child, "flowPara") && child->first_child)
            return false;
    return svg_is(element, "flowRoot");
}

static tempera_status draw_contents(const svg_state *outer, const svg_state *state)
{
    const svg_element *element = state->element;
    if (svg_is_among(element, " path rect circle ellipse line polyline polygon "))
        return svg_draw_shape(state);
    if (svg_is(element, "use"))
        return draw_use(state);
    if (svg_is_among(element, " g a "))
        return svg_draw_children(state);
    if (svg_is_among(element, " svg symbol "))
        return draw_nested(outer, state);
    if (svg_is(element, "text"))
        return svg_draw_text(state);
    if (svg_is(element, "image"))
        return svg_draw_image(state);
    if (svg_is(element, "switch"))
        return draw_switch(state);
    return is_empty_flow(element) ? TEMPERA_OK : svg_refuse(state, "");
}

/// Takes the fills from step `first` on out of the picture, and makes their union the clip of the
/// step `group`. One path has one rule, and the even-odd rule gives no union where shapes overlap.
static tempera_status join_into_clip(const svg_state *clip, size_t first, size_t group)
{
    svg_reader *reader = clip->reader;
    svg_picture *picture = reader->picture;
    bool even_odd = false, needs_nonzero = false;
    box2 covered = BOX2_EMPTY;
    for (size_t i = first; i < picture->steps.count; i++) {
        const svg_step *step = &picture->steps.items[i];
        if (step->kind != SVG_FILL || !step->outline.verb_count)
            continue;
        box2 bounds = transform2_box(&step->place, path_bounds(step->outline));
        vec2 overlap = box2_size(box2_intersect(bounds, covered));
        even_odd |= step->even_odd;
        needs_nonzero |= !step->even_odd || (overlap.x > 0 && overlap.y > 0);
        covered = box2_union(covered, bounds);
        path_append_clockwise(&reader->outline, step->outline, &step->place);
    }
    if (even_odd && needs_nonzero)
        return svg_refuse(clip, "an evenodd clip-rule with these several shapes");
    picture->steps.count = first;
    svg_step *begin = &picture->steps.items[group];
    begin->clips = true;
    begin->even_odd = even_odd;
    begin->place = TRANSFORM2_IDENTITY;
    return svg_keep_outline(reader, &begin->outline);
}

static tempera_status apply_transform(svg_state *state)
{
    transform2 own;
    if (!svg_transform(state->values[CSS_TRANSFORM], state->viewport, &own))
        return svg_error(state, "this transform cannot be read: %.60s",
                         state->values[CSS_TRANSFORM]);
    const char *box = state->values[CSS_TRANSFORM_BOX];
    bool only_moves = vec2_equal(own.x, (vec2){1, 0}) && vec2_equal(own.y, (vec2){0, 1});
    if (box && !svg_says(box, "view-box") && !only_moves)
        return svg_refuse(state, "the transform-box");
    const char *text = state->values[CSS_TRANSFORM_ORIGIN];
    vec2 origin = text ? vec2_scale(state->viewport, 0.5) : (vec2){0, 0};
    if (svg_take_length(&text, svg_basis(state, SVG_ACROSS), &origin.x))
        svg_take_length(&text, svg_basis(state, SVG_DOWN), &origin.y);
    if (text) {
        origin.x = strstr(text, "left") ? 0 : strstr(text, "right") ? state->viewport.x : origin.x;
        origin.y = strstr(text, "top") ? 0 : strstr(text, "bottom") ? state->viewport.y : origin.y;
        own = svg_within(transform2_translation(origin),
                         svg_within(own, transform2_translation(vec2_scale(origin, -1))));
    }
    state->place = svg_within(state->place, own);
    return TEMPERA_OK;
}

/// Gives the step `group` its clip, once what it holds has been drawn. `units` takes the clip's
/// coordinates to the user space.
static tempera_status fill_in_clip(const svg_state *clipped, svg_element *clip, transform2 units,
                                   size_t group)
{
    svg_state state = svg_enter_referred(clipped, clip);
    state.is_clip = true;
    TRY(apply_transform(&state));
    state.place = svg_within(state.place, units);
    size_t first = state.reader->picture->steps.count;
    TRY(svg_draw_children(&state));
    return join_into_clip(&state, first, group);
}

/// The `clipPath` that the state's element names, or NULL.
static svg_element *clip_of(const svg_state *state)
{
    svg_element *clip = svg_find(&state->reader->document, state->values[CSS_CLIP_PATH]);
    return svg_is(clip, "clipPath") ? clip : NULL;
}

/// A `clipPath` may be clipped in turn.
static tempera_status draw_clipped(const svg_state *outer, const svg_state *state,
                                   svg_element *clip)
{
    if (!clip)
        return draw_contents(outer, state);
    size_t group = state->reader->picture->steps.count;
    TRY(svg_begin_group(state, NULL, false, 1));
    svg_state of_clip = svg_enter(state, clip);
    svg_state measured = *state;
    svg_extent extent = {state->extent, .bounds = BOX2_EMPTY};
    bool is_relative = svg_says(svg_attribute(clip, "clipPathUnits"), "objectBoundingBox") &&
                       transform2_invert(&state->place, &extent.from_picture);
    measured.extent = is_relative ? &extent : state->extent;
    TRY(draw_clipped(outer, &measured, clip_of(&of_clip)));
    TRY(fill_in_clip(state, clip, is_relative ? svg_onto_box(extent.bounds) : TRANSFORM2_IDENTITY,
                     group));
    return svg_end_group(state);
}

static tempera_status check_effects(const svg_state *state)
{
    const char *const *values = state->values;
    if (values[CSS_MASK] && !svg_says(values[CSS_MASK], "none"))
        return svg_refuse(state, "the <mask>");
    if (values[CSS_FILTER] && !svg_says(values[CSS_FILTER], "none"))
        return svg_refuse(state, "the <filter>");
    if (values[CSS_MIX_BLEND_MODE] && !svg_says(values[CSS_MIX_BLEND_MODE], "normal"))
        return svg_refuse(state, "the mix-blend-mode");
    const char *clip = values[CSS_CLIP_PATH];
    if (clip && !svg_says(clip, "none") &&
        (strncmp(clip, "url(", 4) != 0 || (state->is_clip && clip_of(state))))
        return svg_refuse(state, "the clip-path");
    return TEMPERA_OK;
}

static tempera_status draw_shown(const svg_state *outer, svg_state *state)
{
    double opacity = state->is_clip ? 1 : svg_fraction(state->values[CSS_OPACITY], 1);
    if (svg_says(state->values[CSS_DISPLAY], "none") || opacity == 0)
        return TEMPERA_OK;
    TRY(check_effects(state));
    TRY(apply_transform(state));
    if (svg_is(state->element, "use"))
        state->place = svg_within(state->place, transform2_translation(svg_point(state, "x", "y")));
    if (opacity < 1)
        TRY(svg_begin_group(state, NULL, false, opacity));
    TRY(draw_clipped(outer, state, clip_of(state)));
    return opacity < 1 ? svg_end_group(state) : TEMPERA_OK;
}

static tempera_status draw_element(const svg_state *outer, svg_element *element)
{
    svg_state state = svg_enter(outer, element);
    TRY(svg_spend(&state, 1));
    bool is_used_symbol = svg_is(element, "symbol") && svg_is(outer->element, "use");
    if (element->text || (svg_is_among(element, UNSEEN SVG_ANIMATIONS) && !is_used_symbol) ||
        !meets_conditions(element))
        return TEMPERA_OK;
    if (++state.reader->depth > SVG_DEEPEST)
        return svg_error(&state, "this <%.40s> draws itself, or nests past the limit of %d",
                         element->name, SVG_DEEPEST);
    TRY(draw_shown(outer, &state));
    state.reader->depth--;
    return TEMPERA_OK;
}

/// A side that is missing, or is a percentage, comes from the view box; failing that, it is as a
/// browser would make it.
static vec2 picture_size(const svg_state *root)
{
    box2 view = {{0, 0}, {300, 150}};
    bool has_view = svg_view_box(svg_attribute(root->element, "viewBox"), &view);
    vec2 given = size_of(root, (vec2){0, 0}), usual = box2_size(view);
    if (given.x > 0 && given.y > 0)
        return given;
    if (has_view && (given.x > 0 || given.y > 0))
        return vec2_scale(usual, given.x > 0 ? given.x / usual.x : given.y / usual.y);
    return (vec2){given.x > 0 ? given.x : usual.x, given.y > 0 ? given.y : usual.y};
}

/// Whether the steps from `first` on paint only within the picture, so that it needs no clip.
static bool stays_inside(const svg_picture *picture, size_t first)
{
    const double slack = 1e-6;
    for (size_t i = first; i < picture->steps.count; i++) {
        const svg_step *step = &picture->steps.items[i];
        box2 reach =
            box2_widen(path_bounds(step->outline), step->pen ? stroke_pen_reach(step->pen) : 0);
        reach = transform2_box(&step->place, reach);
        if (step->kind < SVG_BEGIN_GROUP &&
            !(reach.low.x > -slack && reach.low.y > -slack &&
              reach.high.x < picture->size.x + slack && reach.high.y < picture->size.y + slack))
            return false;
    }
    return true;
}

/// Lists the file's fonts, and warns of its first animation.
static tempera_status scan_document(svg_reader *reader)
{
    bool has_warned = false;
    for (const svg_element *element = reader->document.root; element; element = element->next) {
        if (svg_is(element, "font-face") && svg_is(element->parent, "font"))
            TRY(status_of_memory(ARRAY_PUSH(&reader->fonts, element)));
        if (has_warned || !svg_is_among(element, SVG_ANIMATIONS))
            continue;
        report_warning(reader->file->report, element->place,
                       "<%s> is not played: the picture stands still", element->name);
        has_warned = true;
    }
    return TEMPERA_OK;
}

static tempera_status read_picture(svg_reader *reader)
{
    TRY(svg_document_parse(&reader->file->source, &reader->document, reader->file->report));
    TRY(scan_document(reader));
    svg_picture *picture = reader->picture;
    svg_element *root = reader->document.root;
    svg_state page = svg_enter_referred(&(svg_state){reader, .place = TRANSFORM2_IDENTITY}, NULL);
    svg_state measured = svg_enter(&page, root);
    page.viewport = picture->size = picture_size(&measured);
    if (!isfinite(picture->size.x * picture->size.y))
        return svg_error(&measured, "the picture's size is not finite");
    TRY(svg_begin_box_clip(&measured, (box2){{0, 0}, picture->size}));
    TRY(draw_element(&page, root));
    if (!stays_inside(picture, 1))
        return svg_end_group(&measured);
    memmove(picture->steps.items, picture->steps.items + 1,
            --picture->steps.count * sizeof(svg_step));
    return TEMPERA_OK;
}

tempera_status svg_file_read(const svg_file *file, svg_picture *out)
{
    svg_reader reader = {.file = file, .picture = out};
    tempera_status status = read_picture(&reader);
    svg_document_free(&reader.document);
    path_free(&reader.outline);
    ARRAY_FREE(&reader.fonts);
    return status;
}
