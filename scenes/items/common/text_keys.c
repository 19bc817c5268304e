#include "scenes/items/common/text_keys.h"

#include <string.h>

#include "renderer/display/paint_text.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/gradient.h"
#include "scenes/items/common/drawing.h"

// In ems.
static const double PADDING = 0.45;
static const double BOX_CORNER = 0.3;

const key_spec text_words_key = {
    "text", KEY_TEXT, KEY_REQUIRED,
    .help = "The words, on one line or several. {expression:format} inserts a value; x^{2} and "
            "v_{0} are super- and subscripts; $...$ is a formula; \\textbf{...} and its kin are "
            "spans."};
const key_spec text_size_key = {"size", KEY_NUMBER, KEY_NOT_NEGATIVE, "20",
                                .help = "The font's size in pixels."};
const key_spec text_bold_key = {"bold", KEY_BOOL, 0, "false", .help = "Whether the text is bold."};
const key_spec text_italic_key = {"italic", KEY_BOOL, 0, "false",
                                  .help = "Whether the text is italic."};
const key_spec text_weight_key = {
    "weight", KEY_NUMBER, .min = 1, .max = WEIGHT_HEAVIEST,
    .help = "Instead of `bold`: 400 is regular and 700 bold. A variable font has any weight."};
const key_spec text_lang_key = {
    "lang", KEY_STRING, KEY_CONSTANT,
    .help = "Its language, such as `sr` or `zh-Hant`, for fonts whose letters depend on it."};
const key_spec text_align_key = {
    "align", KEY_CHOICE, .choices = WORDS("left", "center", "right"),
    .help = "Which part of each line lies at the text's place; for overlay text, left by default."};
const key_spec text_valign_key = {
    "valign", KEY_CHOICE, .choices = WORDS("baseline", "top", "middle", "bottom"),
    .help =
        "Which level lies at the text's place; for overlay text, the first baseline by default."};
const key_spec text_line_height_key = {"line_height", KEY_NUMBER, KEY_POSITIVE, "1.25",
                                       .help = "From line to line, in multiples of the size."};
const key_spec text_wrap_key = {"wrap", KEY_NUMBER, KEY_POSITIVE,
                                .help = "Lines are broken to fit this width in pixels."};
const key_spec text_halo_key = {
    "halo", KEY_COLOR, .choices = WORDS("auto"),
    .help = "The colour of an outline that keeps the letters legible; auto is the background's."};
const key_spec text_box_key = {
    "box", KEY_COLOR, .choices = WORDS("auto"),
    .help = "The colour of a rounded box behind the text; auto is the background's."};
const key_spec text_padding_key = {
    "padding", KEY_NUMBER, KEY_NOT_NEGATIVE,
    .help = "Pixels between the text and the sides of its box. By default it suits the size."};

static const key_spec part_name_key = {"name", KEY_STRING, KEY_REQUIRED,
                                       .help = "As given by \\part{name}{...}."};
static const key_spec part_fill_key = {"fill", KEY_COLOR, .help = "Its colour."};
static const key_spec part_opacity_key = {"opacity",       KEY_NUMBER,
                                          .fallback = "1", .min = 0,
                                          .max = 1,        .help = "From 0, which hides it, to 1."};
static const key_spec part_offset_key = {"offset", KEY_VEC2, .fallback = "[0, 0]",
                                         .help =
                                             "Pixels from its own place, to the right and down."};
const key_spec text_parts_key = {
    "parts", KEY_MAPS,
    .keys = KEYS(&part_name_key, &part_fill_key, &part_opacity_key, &part_offset_key),
    .help = "Colours, fades or moves the parts that \\part{name}{...} has named."};

static tempera_color backing_color(item_context *context, const key_spec *key)
{
    return key_choice(context, key) == KEY_NO_CHOICE ? key_color(context, key)
                                                     : item_background(context);
}

static text_style read_style(item_context *context, text_align align, text_valign valign)
{
    int given_align = key_choice(context, &text_align_key);
    int given_valign = key_choice(context, &text_valign_key);
    text_style style = {.align = given_align == KEY_NO_CHOICE ? align : (text_align)given_align,
                        .valign =
                            given_valign == KEY_NO_CHOICE ? valign : (text_valign)given_valign};
    style.size = key_number(context, &text_size_key);
    style.bold = key_bool(context, &text_bold_key);
    style.italic = key_bool(context, &text_italic_key);
    style.weight = (uint32_t)round(key_number(context, &text_weight_key));
    style.language =
        key_given(context, &text_lang_key) ? key_string(context, &text_lang_key) : NULL;
    style.line_height = key_number(context, &text_line_height_key);
    style.wrap = key_number(context, &text_wrap_key);
    return style;
}

text_look text_look_read(item_context *context, const font_list *font, text_align align,
                         text_valign valign)
{
    text_look look = {.style = read_style(context, align, valign)};
    look.style.font = font;
    look.padding = key_number_or(context, &text_padding_key, PADDING * look.style.size);
    item_style style = item_style_of(context);
    tempera_color halo = backing_color(context, &text_halo_key);
    tempera_color box = backing_color(context, &text_box_key);
    tempera_color ground = color_alpha(halo) >= 128  ? halo
                           : color_alpha(box) >= 128 ? box
                                                     : item_background(context);
    look.color = style_fill(&style, theme_ink_on(style.theme, ground));
    look.halo = color_fade(halo, style.opacity);
    look.box = color_fade(box, style.opacity);
    look.stroke = style_stroke(&style, 0);
    look.stroke_width = style.stroke_width;
    look.part_count = key_count(context, &text_parts_key);
    look.gradient = style.fill_gradient;
    look.stroke_gradient = style.stroke_gradient;
    return look;
}

static tempera_status paint_box(path_builder *outline, display_list *list, box2 box,
                                const transform2 *placement, const text_look *look)
{
    // The text's own box already leaves some room above and below.
    vec2 margin = {look->padding, look->padding / 2};
    path_clear(outline);
    path_rect(outline, (box2){vec2_sub(box.low, margin), vec2_add(box.high, margin)},
              maths_min(BOX_CORNER * look->style.size, look->padding));
    TRY(path_status(outline));
    return paint_add_fill(list, path_of(outline), placement, false, look->box);
}

static tempera_status refuse_part(item_context *entry, const text_block *block, const char *name)
{
    key_error(entry, &part_name_key, "no part is named '%.*s'", quoted_size(name, strlen(name)),
              name);
    suggestion search = suggestion_for(name, strlen(name));
    for (size_t i = 0; i < block->count; i++)
        if (block->glyphs[i].part)
            suggestion_offer(&search, placed_glyph_part(&block->glyphs[i]));
    if (!suggestion_report(&search, item_report(entry)))
        report_hint(item_report(entry), "name one as in \\part{%s}{...}", name);
    return item_status(entry);
}

static tempera_status restyle_part(item_context *entry, const text_block *block)
{
    const char *name = key_string(entry, &part_name_key);
    bool has_fill = key_given(entry, &part_fill_key), is_found = false;
    tempera_color fill = key_color(entry, &part_fill_key);
    double opacity = key_number(entry, &part_opacity_key);
    vec2 offset = key_vec2(entry, &part_offset_key);
    TRY(item_status(entry));
    for (size_t i = 0; i < block->count; i++) {
        if (!placed_glyph_is_in(&block->glyphs[i], name))
            continue;
        glyph_ink *ink = &block->inks[i];
        *ink = (glyph_ink){has_fill ? fill : ink->color, has_fill || ink->has_color,
                           (uint8_t)(255 - color_channel((255 - ink->transparency) * opacity))};
        block->glyphs[i].at = vec2_add(block->glyphs[i].at, offset);
        is_found = true;
    }
    return is_found ? TEMPERA_OK : refuse_part(entry, block, name);
}

tempera_status text_paint(item_context *context, display_list *list, const char *words,
                          source_place place, const transform2 *placement, const text_look *look)
{
    drawing_tools *tools = drawing_tools_of(context);
    TRY(item_status(context));
    if (!*words || !(look->style.size > 0))
        return TEMPERA_OK;
    text_block block;
    TRY(text_layout(&tools->setter, words, &look->style, place, &block, item_report(context)));
    item_note_extent(context, block.box, placement);
    for (uint32_t i = 0; i < look->part_count; i++) {
        item_context entry = key_map_at(context, &text_parts_key, i);
        TRY(restyle_part(&entry, &block));
    }
    if (color_alpha(look->box))
        TRY(paint_box(&tools->trimmed, list, block.box, placement, look));
    TRY(paint_text_halo(list, &block, placement, look->style.size, look->halo, &tools->trimmed));
    paint_source fill = gradient_paint(look->gradient, look->color, block.box);
    TRY(paint_text_with(list, &block, placement, &fill));
    paint_source stroke = gradient_paint(look->stroke_gradient, look->stroke, block.box);
    return paint_text_stroke(list, &block, placement, look->stroke_width, &stroke, &tools->trimmed);
}
