#include "scenes/items/collide/marker.h"

#include "collision/shapes/round.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/pen_keys.h"
#include "scenes/items/common/text_keys.h"

#define TEXT_UNITS 14
#define CASING_UNITS 1.1
#define CASING_OPACITY 0.85
#define FLATNESS 0.02 ///< Pixels of the picture.

static const key_spec line_key = {
    "line", KEY_COLOR, .help = "Arrows, measures and labels. Dark or light, to suit the ground."};
static const key_spec contact_key = {"contact", KEY_COLOR, 0, "'#2f6fde'",
                                     .help = "The dots at points of contact."};
static const key_spec hit_key = {"hit", KEY_COLOR, 0, "'#f08a24'",
                                 .help = "Boxes that meet, and corners inside another shape."};
static const key_spec clear_key = {"clear", KEY_COLOR,
                                   .help = "Boxes that meet no other, and guides. A grey."};
static const key_spec overlap_key = {"overlap", KEY_COLOR, 0, "'#f5c542'",
                                     .help = "The region that two shapes have in common."};

const key_spec marker_colors_key = {
    "colors", KEY_MAP, .help = "The colours of the marks.",
    .keys = KEYS(&line_key, &contact_key, &hit_key, &clear_key, &overlap_key)};
const key_spec marker_labels_key = {
    "labels", KEY_BOOL, 0, "true", .help = "Whether lengths and times are written by their marks."};
const key_spec marker_text_size_key = {
    "text_size", KEY_NUMBER, KEY_NOT_NEGATIVE,
    .help =
        "The size of labels in pixels; by default 7 times stroke_width, which sizes all marks."};

tempera_status marker_begin(item_context *context, marker *out)
{
    item_style style = item_style_of(context);
    *out = (marker){.context = context, .unit = drawing_line_width(&style) / 2};
    out->opacity = style.opacity;
    out->placement = figure_space(context);
    out->has_labels = key_bool(context, &marker_labels_key);
    out->text_size = key_number_or(context, &marker_text_size_key, TEXT_UNITS * out->unit);
    out->ground = item_background(context);

    item_context colors = key_map(context, &marker_colors_key);
    tempera_color ink = drawing_ink_on(out->ground);
    out->ink =
        key_color_or(&colors, &line_key, style.stroke_source == STYLE_GIVEN ? style.stroke : ink);
    out->clear = key_color_or(&colors, &clear_key, color_fade(ink, 0.55));
    out->contact = key_color(&colors, &contact_key);
    out->hit = key_color(&colors, &hit_key);
    out->overlap = key_color(&colors, &overlap_key);
    out->path = drawing_outline(context);
    return item_status(context);
}

static bool shows_on(tempera_color color, tempera_color ground)
{
    enum {
        MIN_DIFFERENCE = 120
    };
    int difference = abs(color_red(color) - color_red(ground)) +
                     abs(color_green(color) - color_green(ground)) +
                     abs(color_blue(color) - color_blue(ground));
    return color_alpha(color) > 0 && difference >= MIN_DIFFERENCE;
}

tempera_color marker_color_of(const marker *pen, const figure *subject, tempera_color fallback)
{
    item_context context = item_context_of(pen->context, subject->source);
    item_style style = item_style_of(&context);
    if (style.fill_source && shows_on(style.fill, pen->ground))
        return style.fill | 0xFF000000;
    return style.stroke_source && shows_on(style.stroke, pen->ground) ? style.stroke | 0xFF000000
                                                                      : fallback;
}

void marker_outline(const marker *pen, const body *form, vec2 shift)
{
    const edge *edges = body_edges(form);
    if (form->count == 1) {
        double radius = form->radius > 0 ? form->radius : 4 * pen->unit;
        path_circle(pen->path, vec2_add(edges->from, shift), radius);
        return;
    }
    if (body_is_round(form)) {
        effort work = {0};
        body flat = marker_flatten(pen, form, &work);
        marker_outline(pen, &flat, shift);
        body_free(&flat);
        item_fail(pen->context, effort_status(&work));
        return;
    }
    for (uint32_t i = 0; i < form->count; i++) {
        (body_starts_loop(form, i) ? path_move : path_line)(pen->path,
                                                            vec2_add(edges[i].from, shift));
        if (i + 1 == form->count || body_starts_loop(form, i + 1))
            path_close(pen->path);
    }
}

static void fill_path(const marker *pen, tempera_color color)
{
    item_fail(pen->context,
              paint_add_fill(item_display_list(pen->context), path_of(pen->path), &pen->placement,
                             false, color_fade(color, pen->opacity)));
}

static void stroke_path(const marker *pen, tempera_color color, double width, unsigned manner)
{
    line_look look = line_look_plain(color_fade(color, pen->opacity), width * pen->unit);
    look.pen.cap = manner & LINE_BUTT ? STROKE_CAP_BUTT : STROKE_CAP_ROUND;
    if (manner & LINE_DASHED) {
        look.pen.dash_count = 2;
        look.pen.dashes[0] = 4 * pen->unit;
        look.pen.dashes[1] = 5 * pen->unit;
    }
    item_fail(pen->context, line_paint(pen->context, path_of(pen->path), &pen->placement, &look));
}

static tempera_color casing_of(const marker *pen)
{
    return color_fade(pen->ground, CASING_OPACITY);
}

void marker_paint(const marker *pen, tempera_color fill, tempera_color stroke, double width,
                  unsigned manner)
{
    if (item_fail(pen->context, path_status(pen->path)) == TEMPERA_OK) {
        fill_path(pen, fill);
        if (manner & LINE_CASED && color_alpha(stroke))
            stroke_path(pen, casing_of(pen), width + 2 * CASING_UNITS, manner);
        if (color_alpha(stroke))
            stroke_path(pen, stroke, width, manner);
    }
    path_clear(pen->path);
}

static void paint_arrow(const marker *pen, vec2 from, vec2 to, tempera_color color, double width)
{
    arrow_style style = {.width = width * pen->unit,
                         .head_length = 11 * pen->unit,
                         .head_width = 9.5 * pen->unit,
                         .head_at_end = true};
    arrow_outline(pen->path, path_of_segment((const vec2[]){from, to}), &style, FLATNESS);
    if (item_fail(pen->context, path_status(pen->path)) == TEMPERA_OK && color_alpha(color))
        stroke_path(pen, casing_of(pen), 2 * CASING_UNITS, LINE_SOLID);
    marker_paint(pen, color, 0, 0, LINE_SOLID);
}

static void add_line(const marker *pen, vec2 from, vec2 to)
{
    path_move(pen->path, from);
    path_line(pen->path, to);
}

void marker_line(const marker *pen, vec2 from, vec2 to, tempera_color color, double width,
                 unsigned manner)
{
    if (vec2_equal(from, to))
        return;
    if (manner & LINE_ARROW) {
        paint_arrow(pen, from, to, color, width);
        return;
    }
    add_line(pen, from, to);
    marker_paint(pen, 0, color, width, manner);
}

void marker_span(const marker *pen, vec2 from, vec2 to, tempera_color color)
{
    vec2 tick = vec2_scale(vec2_perpendicular(vec2_unit(vec2_sub(to, from))), 5 * pen->unit);
    add_line(pen, from, to);
    add_line(pen, vec2_sub(from, tick), vec2_add(from, tick));
    add_line(pen, vec2_sub(to, tick), vec2_add(to, tick));
    marker_paint(pen, 0, color, 1.75, LINE_CASED);
}

static void paint_disc(const marker *pen, vec2 at, double radius, tempera_color color)
{
    double pixels = radius * pen->unit * transform2_magnification(&pen->placement);
    item_fail(pen->context, paint_add_circle(item_display_list(pen->context),
                                             transform2_point(&pen->placement, at), pixels,
                                             color_fade(color, pen->opacity)));
}

void marker_dot(const marker *pen, vec2 at, double radius, tempera_color fill, tempera_color border)
{
    if (!color_alpha(fill))
        return;
    paint_disc(pen, at, radius + 1.5, border);
    paint_disc(pen, at, radius, fill);
}

void marker_contact(const marker *pen, vec2 at)
{
    marker_dot(pen, at, 5, pen->contact, 0xFFFFFFFF);
}

void marker_normal(const marker *pen, vec2 at, vec2 normal)
{
    marker_line(pen, at, vec2_step(at, normal, MARKER_NORMAL_UNITS * pen->unit), pen->ink, 2.25,
                LINE_ARROW);
}

static tempera_status paint_label(const marker *pen, vec2 at, vec2 toward, const char *words)
{
    text_look look = {.style = {pen->text_size, .align = TEXT_CENTER, .valign = TEXT_MIDDLE},
                      .color = color_fade(pen->ink, pen->opacity),
                      .box = color_fade(pen->ground, 0.9 * pen->opacity),
                      .padding = 0.3 * pen->text_size};
    drawing_tools *tools = drawing_tools_of(pen->context);
    TRY(item_status(pen->context));
    text_block block;
    TRY(text_layout(&tools->setter, words, &look.style, NO_PLACE, &block, NULL));
    vec2 half = vec2_scale(box2_size(block.box), 0.5);
    half = vec2_add(half, (vec2){look.padding, look.padding / 2});
    double clearance = fabs(toward.x) * half.x + fabs(toward.y) * half.y + 8 * pen->unit;
    vec2 center = vec2_step(at, toward, clearance);
    box2 view = figure_visible_box(pen->context);
    if (box2_meets(view, (box2){at, at}))
        center = (vec2){maths_clamp(center.x, view.low.x + half.x, view.high.x - half.x),
                        maths_clamp(center.y, view.low.y + half.y, view.high.y - half.y)};

    transform2 placement = pen->placement;
    placement.origin = transform2_point(&pen->placement, center);
    return text_paint(pen->context, item_display_list(pen->context), words, NO_PLACE, &placement,
                      &look);
}

void marker_label(const marker *pen, vec2 at, vec2 toward, const char *format, ...)
{
    if (!pen->has_labels || pen->text_size == 0)
        return;
    buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&words, format, arguments);
    va_end(arguments);
    if (item_fail(pen->context, buffer_status(&words)) == TEMPERA_OK)
        item_fail(pen->context, paint_label(pen, at, toward, buffer_text(&words)));
    buffer_free(&words);
    path_clear(pen->path);
}

body marker_flatten(const marker *pen, const body *form, effort *work)
{
    enum {
        MIN_CORNERS = 12,
        MAX_CORNERS = 2048
    };
    if (form->radius == 0 || form->count > 1)
        return round_flattened(form, FLATNESS / transform2_magnification(&pen->placement), work);
    double pixels = form->radius * transform2_magnification(&pen->placement);
    size_t count =
        (size_t)maths_clamp(MATHS_PI * sqrt(pixels / (2 * FLATNESS)), MIN_CORNERS, MAX_CORNERS);
    vec2 corners[MAX_CORNERS];
    for (size_t i = 0; i < count; i++) {
        sin_cos angle = maths_sin_cos_degrees(360.0 * (double)i / (double)count);
        corners[i] = vec2_step(form->few->from, (vec2){angle.cos, angle.sin}, form->radius);
    }
    edge_list edges = {0};
    edge_list_add_loop(&edges, corners, count, work);
    body polygon = body_of_edges(edges.items, edges.count, work);
    ARRAY_FREE(&edges);
    return polygon;
}

vec2 body_middle(const body *form)
{
    const edge *edges = body_edges(form);
    vec2 moment = {0, 0};
    double perimeter = 0;
    for (uint32_t i = 0; i < form->count; i++) {
        moment = vec2_step(moment, vec2_mix(edges[i].from, edges[i].to, 0.5), edges[i].length);
        perimeter += edges[i].length;
    }
    return perimeter > 0 ? vec2_scale(moment, 1 / perimeter) : edges->from;
}
