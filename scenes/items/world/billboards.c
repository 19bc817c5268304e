// Flat drawings that are tied to a point of the world, and keep their size in pixels.
#include <stdio.h>

#include "scenes/items/common/drawing.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/world/kinds.h"

static const double NUMBER_SIZE = 15;

enum {
    BEHIND_HIDE,
    BEHIND_SHOW,
};

static const key_spec radius_key = {"radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "4",
                                    .help = "The radius in pixels."};
static const key_spec dot_behind_key = {
    "behind", KEY_CHOICE, .fallback = "hide", .choices = WORDS("hide", "show"),
    .help = "What becomes of it while an opaque face lies before its point."};
static const key_spec label_behind_key = {
    "behind", KEY_CHOICE, .fallback = "show", .choices = WORDS("hide", "show"),
    .help = "What becomes of it while an opaque face lies before its point."};
static const key_spec offset_key = {"offset", KEY_VEC2, .fallback = "[0, 0]",
                                    .help = "Pixels from its point, to the right and down."};

static tempera_status begin_billboard(item_context *context, const key_spec *behind_key,
                                      billboard_sheet *out)
{
    bool hides = key_choice(context, behind_key) == BEHIND_HIDE;
    vec3 point = item_world_placement(context).origin;
    TRY(item_status(context));
    return draw_list_add_billboard(item_draw_list(context), point, hides, out);
}

static tempera_status paint_border(item_context *context, const billboard_sheet *sheet,
                                   double radius, const item_style *style)
{
    path_builder *outline = drawing_outline(context);
    if (!outline)
        return item_status(context);
    path_circle(outline, (vec2){0, 0}, radius);
    TRY(path_status(outline));
    return paint_add_stroke(sheet->list, path_of(outline), &sheet->placement,
                            &(stroke_pen){.width = style->stroke_width}, style_stroke(style, 0));
}

static tempera_status draw_dot(item_context *context)
{
    double radius = key_number(context, &radius_key);
    item_style style = item_style_of(context);
    bool has_border = style.fill_source && style.stroke_source;
    tempera_color color = has_border ? style_fill(&style, 0) : drawing_line_color(context, &style);
    billboard_sheet sheet;
    TRY(begin_billboard(context, &dot_behind_key, &sheet));
    TRY(paint_add_circle(sheet.list, sheet.placement.origin,
                         radius * transform2_magnification(&sheet.placement), color));
    return has_border ? paint_border(context, &sheet, radius, &style) : TEMPERA_OK;
}

static tempera_status draw_label(item_context *context)
{
    const char *words = key_string(context, &text_words_key);
    text_look look = text_look_read(context, item_data(context->item), TEXT_CENTER, TEXT_MIDDLE);
    vec2 offset = key_vec2(context, &offset_key);
    // A group's stroke is meant for the edges of its solids.
    if (item_style_of(context).stroke_source == STYLE_INHERITED)
        look.stroke = 0;
    billboard_sheet sheet;
    TRY(begin_billboard(context, &label_behind_key, &sheet));
    sheet.placement.origin = transform2_point(&sheet.placement, offset);
    return text_paint(context, sheet.list, words, key_place(context, &text_words_key),
                      &sheet.placement, &look);
}

tempera_status paint_face_number(void *context, display_list *list, const transform2 *placement,
                                 uint32_t number, tempera_color under)
{
    char digits[sizeof "4294967295"];
    snprintf(digits, sizeof digits, "%u", number);
    tempera_color ground =
        color_mix(item_background(context), under | 0xFF000000, color_alpha(under) / 255.0);
    text_look look = {
        .style = {.size = NUMBER_SIZE, .bold = true, .align = TEXT_CENTER, .valign = TEXT_MIDDLE},
        .color = drawing_ink_on(ground)};
    return text_paint(context, list, digits, NO_PLACE, placement, &look);
}

const item_kind world_dot_kind = {
    .name = "dot",
    .help = "A disc on the point `at`. With both a fill and a stroke, it has a rim.",
    .example = "{at: [1, 1, 0], radius: 6, fill: red}",
    .keys = KEYS(&radius_key, &dot_behind_key),
    .draw = draw_dot};

const item_kind world_label_kind = {
    .name = "label",
    .help = "Upright words, centred on the point `at` unless they are aligned or offset.",
    .example = "{text: \"P_{1}\", at: [1, 1, 0], offset: [0, -16]}",
    .keys = KEYS(&text_words_key, &offset_key, &label_behind_key, TEXT_LOOK_KEYS),
    .load = text_font_load,
    .draw = draw_label};
