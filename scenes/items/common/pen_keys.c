#include "scenes/items/common/pen_keys.h"

#include "renderer/path/path_measure.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/gradient.h"
#include "scenes/items/common/drawing.h"

/// The fraction of its outline that a shape has when its fill starts to appear.
static const double FILL_START = 0.5;

/// Bit 0 stands for the start, and bit 1 for the end.
enum {
    HEAD_AT_START = 1,
    HEAD_AT_END = 2,
};

const key_spec pen_join_key = {
    "join", KEY_CHOICE, .choices = WORDS("miter", "round", "bevel"),
    .help = "The shape of the stroke's corners. By default, shapes have miter and lines round."};
const key_spec pen_cap_key = {
    "cap", KEY_CHOICE, .choices = WORDS("butt", "round", "square"),
    .help = "The shape of the stroke's ends. By default round, or butt if it is dashed."};
const key_spec pen_dash_key = {
    "dash", KEY_NUMBERS, KEY_NOT_NEGATIVE,
    .help = "Lengths of dash and gap in turn, in pixels; one number stands for both."};
const key_spec pen_dash_offset_key = {
    "dash_offset", KEY_NUMBER, 0, "0",
    .help = "How far into the dash pattern the stroke starts. Animate it to make dashes march."};
const key_spec pen_trim_key = {
    "trim", KEY_NUMBERS,
    .help = "The fraction of the stroke that is drawn, from 0 to 1, or a part as [from, to]. "
            "Animate it to make the stroke draw itself on; a fill then fades in after it."};
const key_spec pen_head_key = {"head", KEY_CHOICE, .choices = WORDS("none", "start", "end", "both"),
                               .help = "Where arrowheads go. An arrow has one at its end."};
const key_spec pen_head_size_key = {
    "head_size", KEY_NUMBER, KEY_POSITIVE,
    .help = "The length of an arrowhead in pixels. By default it suits the stroke's width."};

line_look line_look_plain(tempera_color color, double width)
{
    return (line_look){
        color, {.width = width, .join = STROKE_JOIN_ROUND, .cap = STROKE_CAP_ROUND}, .to = 1};
}

static void read_dashes(item_context *context, stroke_pen *pen)
{
    uint32_t count;
    const double *dashes = key_numbers(context, &pen_dash_key, &count);
    if (count > STROKE_MAX_DASHES) {
        key_error(context, &pen_dash_key, "'dash' has %u lengths, past the limit of %d", count,
                  STROKE_MAX_DASHES);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        pen->dashes[i] = dashes[i];
        if (dashes[i] > 0)
            pen->dash_count = count;
    }
    pen->dash_offset = key_number(context, &pen_dash_offset_key);
}

static void read_trim(item_context *context, line_look *look)
{
    if (item_is_measured(context))
        return;
    uint32_t count;
    const double *fractions = key_numbers(context, &pen_trim_key, &count);
    if (count > 2) {
        key_error(context, &pen_trim_key, "'trim' has %u numbers", count);
        report_hint(item_report(context), "write one fraction, such as 0.5, or [from, to]");
    } else if (count) {
        // Some easings overshoot, so a fraction outside the range is no error.
        look->from = count == 2 ? maths_clamp(fractions[0], 0, 1) : 0;
        look->to = maths_clamp(fractions[count - 1], 0, 1);
    }
}

line_look line_look_read(item_context *context, tempera_color color, double width, stroke_join join)
{
    line_look look = line_look_plain(color, width);
    read_dashes(context, &look.pen);
    read_trim(context, &look);
    if (item_written(context) < 1)
        look.to = maths_mix(look.from, look.to, item_written(context));
    int given_join = key_choice(context, &pen_join_key);
    int given_cap = key_choice(context, &pen_cap_key);
    look.pen.join = given_join == KEY_NO_CHOICE ? join : (stroke_join)given_join;
    if (given_cap != KEY_NO_CHOICE)
        look.pen.cap = (stroke_cap)given_cap;
    else if (look.pen.dash_count && look.pen.dashes[0] > 0) // Dashes of no length are dots.
        look.pen.cap = STROKE_CAP_BUTT;
    return look;
}

line_look line_look_of_border(item_context *context, const item_style *style, stroke_join join)
{
    line_look look =
        line_look_read(context, style_stroke(style, 0), drawing_line_width(style), join);
    look.gradient = style->stroke_gradient;
    return look;
}

line_look line_look_of_line(item_context *context, const item_style *style)
{
    line_look look = line_look_read(context, drawing_line_color(context, style),
                                    drawing_line_width(style), STROKE_JOIN_ROUND);
    look.gradient = drawing_line_gradient(style);
    return look;
}

void line_look_read_heads(item_context *context, bool arrow, line_look *look)
{
    int heads = key_choice(context, &pen_head_key);
    if (heads == KEY_NO_CHOICE)
        heads = arrow ? HEAD_AT_END : 0;
    look->head_at_start = heads & HEAD_AT_START;
    look->head_at_end = heads & HEAD_AT_END;
    look->head_length = key_number(context, &pen_head_size_key);
}

/// A gradient spans the whole outline, with `margin` around it, however much of that is drawn.
static paint_source paint_across(path_view outline, double margin, const item_gradient *gradient,
                                 tempera_color color)
{
    return gradient_paint(gradient, color,
                          gradient ? box2_widen(path_tight_bounds(outline), margin) : BOX2_EMPTY);
}

static bool line_shows(const line_look *look)
{
    return color_alpha(look->color) && look->pen.width > 0;
}

tempera_status line_paint(item_context *context, path_view outline, const transform2 *placement,
                          const line_look *look)
{
    drawing_tools *tools = drawing_tools_of(context);
    TRY(item_status(context));
    if (!line_shows(look))
        return TEMPERA_OK;
    paint_source source = paint_across(outline, look->pen.width / 2, look->gradient, look->color);
    line_look kept = *look;
    if (look->from > 0 || look->to < 1) {
        double length = path_length(outline);
        path_clear(&tools->trimmed);
        path_trim(&tools->trimmed, outline, look->from * length, look->to * length);
        TRY(path_status(&tools->trimmed));
        outline = path_of(&tools->trimmed);
        kept.pen.dash_offset += look->from * length; // The dashes stay where they were.
    }
    // A drawing that lies in the world can hold no group.
    arrow_look arrow = {&kept.pen, look->head_length, look->head_at_start, look->head_at_end,
                        .may_group = !item_is_in_world(context->item)};
    tempera_status status = paint_add_arrow(item_display_list(context), outline, placement, &arrow,
                                            &source, &tools->arrow);
    return item_explain_nesting(context, status);
}

tempera_status fill_paint(item_context *context, path_view outline, const transform2 *placement,
                          const fill_look *fill, const line_look *line)
{
    TRY(item_status(context));
    if (!color_alpha(fill->color))
        return TEMPERA_OK;
    double opacity = maths_clamp((line->to - line->from - FILL_START) / (1 - FILL_START), 0, 1);
    paint_source source =
        paint_across(outline, 0, fill->gradient, color_fade(fill->color, opacity));
    TRY(paint_fill_with(item_display_list(context), outline, placement, fill->even_odd, &source));
    if (opacity >= 1 || line_shows(line))
        return TEMPERA_OK;
    // With no stroke to lead it, a line of its own colour does, and thins away as the fill comes.
    line_look guide = line_look_plain(fill->color, DRAWING_LINE_WIDTH * (1 - opacity));
    guide.from = line->from;
    guide.to = line->to;
    guide.gradient = fill->gradient;
    return line_paint(context, outline, placement, &guide);
}
