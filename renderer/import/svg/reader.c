#include "renderer/import/svg/reader.h"

#include "renderer/path/path_measure.h"

tempera_status svg_error(const svg_state *state, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_verror(state->reader->file->report, state->element->place, format, arguments);
    va_end(arguments);
    return TEMPERA_BAD_INPUT;
}

tempera_status svg_refuse(const svg_state *state, const char *what)
{
    svg_error(state, "Tempera cannot draw %s%s<%.40s>", what, *what ? " on this " : "",
              state->element->name);
    return report_hint(state->reader->file->report,
                       "remove it or turn it into plain paths, or export the picture as PNG");
}

static double font_size_of(const char *given, double outer)
{
    static const char *const words[] = {"xx-small", "x-small", "small",   "medium",
                                        "large",    "x-large", "xx-large"};
    static const double sizes[] = {9, 10, 13, 16, 18, 24, 32}; // As browsers have them.
    for (size_t i = 0; given && i < COUNT_OF(words); i++)
        if (svg_says(given, words[i]))
            return sizes[i];
    double fallback = svg_says(given, "larger")    ? outer * 1.2
                      : svg_says(given, "smaller") ? outer / 1.2
                                                   : outer;
    return maths_clamp(svg_length(given, (length_basis){outer, outer}, fallback), 0, 1e9);
}

svg_state svg_enter(const svg_state *outer, svg_element *element)
{
    svg_state inner = *outer;
    inner.element = element;
    for (css_property each = CSS_INHERITED_COUNT; each < CSS_PROPERTY_COUNT; each++)
        inner.values[each] = NULL;
    for (const css_declaration *given = element->declarations; given; given = given->next) {
        css_property property = given->property;
        bool inherits = svg_says(given->value, "inherit") ||
                        (property == CSS_COLOR && svg_says(given->value, "currentColor"));
        if (inherits && property != CSS_FONT_SIZE)
            inner.values[property] = outer->values[property];
        else if (!svg_says(given->value, "unset"))
            inner.values[property] = svg_says(given->value, "initial") ? NULL : given->value;
    }
    inner.font_size = font_size_of(inner.values[CSS_FONT_SIZE], outer->font_size);
    return inner;
}

svg_state svg_enter_referred(const svg_state *referrer, svg_element *element)
{
    svg_element *ancestors[SVG_DEEPEST];
    size_t count = 0;
    for (; element; element = element->parent)
        ancestors[count++] = element;
    svg_state state = {referrer->reader, .font_size = font_size_of("medium", 0),
                       .viewport = referrer->viewport, .place = referrer->place};
    while (count)
        state = svg_enter(&state, ancestors[--count]);
    return state;
}

length_basis svg_basis(const svg_state *state, svg_direction direction)
{
    vec2 size = state->viewport;
    return (length_basis){direction == SVG_ACROSS ? size.x
                          : direction == SVG_DOWN ? size.y
                                                  : sqrt(vec2_dot(size, size) / 2),
                          state->font_size};
}

double svg_measure(const svg_state *state, const char *name, svg_direction direction,
                   double fallback)
{
    return svg_length(svg_attribute(state->element, name), svg_basis(state, direction), fallback);
}

vec2 svg_point(const svg_state *state, const char *x, const char *y)
{
    return (vec2){svg_measure(state, x, SVG_ACROSS, 0), svg_measure(state, y, SVG_DOWN, 0)};
}

tempera_status svg_spend(const svg_state *state, size_t work)
{
    svg_reader *reader = state->reader;
    reader->work += work;
    if (reader->work <= 2 * (size_t)SVG_MAX_STEPS && reader->picture->steps.count < SVG_MAX_STEPS &&
        reader->point_count <= SVG_MAX_POINTS)
        return TEMPERA_OK;
    return svg_error(
        state,
        "with its repeats written out, the picture passes the limit of %d shapes or %d points",
        SVG_MAX_STEPS, SVG_MAX_POINTS);
}

tempera_status svg_keep_outline(svg_reader *reader, path_view *out)
{
    TRY(path_keep(&reader->outline, &reader->picture->pool, out));
    reader->point_count += out->point_count;
    path_clear(&reader->outline);
    return TEMPERA_OK;
}

tempera_status svg_add_step(const svg_state *state, svg_step step)
{
    state->reader->point_count += step.outline.point_count;
    TRY(svg_spend(state, 0));
    return status_of_memory(ARRAY_PUSH(&state->reader->picture->steps, step));
}

tempera_status svg_begin_group(const svg_state *state, const path_view *clip, bool even_odd,
                               double opacity)
{
    if (++state->reader->group_depth > SVG_DEEPEST_GROUP)
        return svg_error(state, "clips and faded groups nest deeper than the limit of %d",
                         SVG_DEEPEST_GROUP);
    return svg_add_step(state,
                        (svg_step){SVG_BEGIN_GROUP, even_odd, clip,
                                   .outline = clip ? *clip : (path_view){0}, .place = state->place,
                                   .paint = paint_solid(color_fade(0xFF000000, opacity))});
}

tempera_status svg_begin_box_clip(const svg_state *state, box2 box)
{
    path_view outline;
    path_rect(&state->reader->outline, box, 0);
    TRY(svg_keep_outline(state->reader, &outline));
    return svg_begin_group(state, &outline, false, 1);
}

tempera_status svg_end_group(const svg_state *state)
{
    state->reader->group_depth--;
    return svg_add_step(state, (svg_step){.kind = SVG_END_GROUP});
}

void svg_extend(const svg_state *state, path_view outline, const transform2 *place)
{
    for (svg_extent *extent = state->extent; extent; extent = extent->outer) {
        transform2 map = transform2_compose(&extent->from_picture, place);
        extent->bounds =
            box2_union(extent->bounds, transform2_box(&map, path_tight_bounds(outline)));
    }
}
