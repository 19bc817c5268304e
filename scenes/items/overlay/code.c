// A listing of source code. It is read, numbered and classified once, as the scene loads.
#include "scenes/items/overlay/kinds.h"

#include <stdio.h>

#include "base/file.h"
#include "base/utf8.h"
#include "renderer/display/paint_text.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/gradient.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/overlay/syntax.h"
#include "scenes/load/loading.h"

enum {
    LARGEST_FILE = 16 << 20,
    TAB_WIDTH = 4,
};

// In ems.
static const double LINE_HEIGHT = 1.45;
static const double LINE_MIDDLE = 0.32; ///< Above the baseline.
static const double PADDING = 0.8;
static const double CORNER = 0.4;

static const key_spec source_key = {
    "text", KEY_NODE, .help = "The code, exactly as it is to be shown: braces insert nothing."};
static const key_spec file_key = {"file", KEY_FILE, .help = "Instead of `text`: a file to show."};
static const key_spec language_key = {
    "language", KEY_CHOICE, KEY_CONSTANT, .choices = WORDS(SYNTAX_LANGUAGE_NAMES),
    .help = "How it is coloured. By default the file's extension tells."};
static const key_spec lines_key = {
    "lines", KEY_VEC2, KEY_CONSTANT | KEY_SPREADS | KEY_POSITIVE,
    .help = "The first and last line to show, counted from 1. By default all are shown."};
static const key_spec numbers_key = {"numbers", KEY_BOOL, KEY_CONSTANT, "false",
                                     .help = "Whether each line has its number before it."};
static const key_spec highlight_key = {
    "highlight", KEY_VEC2, KEY_SPREADS,
    .help = "A line, or the first and last of several, to lay a band under. Between whole numbers "
            "the band glides."};
static const key_spec highlight_fill_key = {
    "highlight_fill", KEY_COLOR,
    .help = "The band's colour; by default a tint of the theme's yellow."};
static const key_spec spacing_key = {"line_height", KEY_NUMBER, KEY_POSITIVE,
                                     .help = "From one line to the next, in ems; 1.45 by default."};
static const key_spec panel_key = {
    "box", KEY_COLOR,
    .help = "The colour of the box behind it, or `none`; by default the theme's panel."};

typedef struct {
    size_t end;    ///< Of its bytes in the listing's text.
    char name[16]; ///< As a part: "line12".
} listing_line;

typedef struct {
    char *text;
    uint8_t *roles; ///< A syntax_role for each byte.
    listing_line *lines;
    uint32_t first_line, line_count;
    const font_list *font;
    font_list monospace;
} listing;

/// Appends the source with LF after every line, and with spaces for tabs and control characters.
/// Returns the number of lines.
static uint32_t append_tidied(buffer *out, const char *text, size_t size)
{
    uint32_t lines = 0, column = 0;
    for (const char *at = text + utf8_mark_size(text, size), *end = text + size; at < end; at++) {
        if (ascii_ends_line(at, end)) {
            buffer_append_text(out, "\n");
            lines++;
            column = 0;
        } else if (*at != '\r') {
            do {
                buffer_append(out, (uint8_t)*at < ' ' ? " " : at, 1);
                column += !utf8_continues(*at);
            } while (*at == '\t' && column % TAB_WIDTH);
        }
    }
    if (lines && !column)
        return lines;
    buffer_append_text(out, "\n");
    return lines + 1;
}

static tempera_status read_source(item_context *context, buffer *out, uint32_t *line_count)
{
    const node *written = key_node(context, &source_key);
    if (!written == !key_given(context, &file_key))
        return key_error(context, &file_key, "'code' needs either 'text' or 'file'");
    if (written && written->type != NODE_SCALAR) {
        key_error(context, &source_key, "'text' must be text, not a list or a map");
        report_hint(item_report(context), "write 'text: |' and the code indented below it");
        return item_status(context);
    }
    buffer file = {0};
    tempera_status status =
        written ? TEMPERA_OK : load_file(context, &file_key, LARGEST_FILE, &file);
    const char *text = written ? written->text : buffer_text(&file);
    size_t size = written ? written->count : file.size;
    if (status == TEMPERA_OK && utf8_valid_size(text, size) < size)
        status = key_error(context, &file_key, "this file is not UTF-8 text");
    if (status == TEMPERA_OK)
        *line_count = append_tidied(out, text, size);
    buffer_free(&file);
    return status == TEMPERA_OK ? buffer_status(out) : status;
}

static tempera_status choose_lines(item_context *context, uint32_t count, listing *out)
{
    vec2 range = key_given(context, &lines_key) ? key_vec2(context, &lines_key) : (vec2){1, count};
    TRY(item_status(context));
    if (range.x != floor(range.x) || range.y != floor(range.y) || range.x > range.y ||
        range.y > count)
        return key_error(context, &lines_key,
                         "'lines' must be a first and a last line between 1 and %u", count);
    out->first_line = (uint32_t)range.x;
    out->line_count = (uint32_t)(range.y - range.x) + 1;
    return TEMPERA_OK;
}

static syntax_language language_of(item_context *context)
{
    int given = key_choice(context, &language_key);
    return given == KEY_NO_CHOICE
               ? syntax_language_of(file_extension(key_string(context, &file_key)))
               : (syntax_language)given;
}

/// Copies the chosen lines. The whole source is classified, since they may start inside a comment.
static tempera_status fill_listing(item_context *context, const buffer *source, listing *out)
{
    uint8_t *roles = item_take(context, source->size, 1);
    syntax_language language = language_of(context);
    TRY(item_status(context));
    const char *text = buffer_text(source), *at = text, *end;
    syntax_classify(language, text, roles);
    for (uint32_t line = 1; line < out->first_line; line++)
        at = strchr(at, '\n') + 1;
    end = at;
    for (uint32_t i = 0; i < out->line_count; i++)
        end = strchr(end, '\n') + 1;

    int digits = snprintf(NULL, 0, "%u", out->first_line + out->line_count - 1);
    size_t margin = key_bool(context, &numbers_key) ? (size_t)digits + 2 : 0;
    size_t total = (size_t)(end - at) + margin * out->line_count, size = 0;
    if (total > TEXT_LONGEST) {
        key_error(context, &lines_key, "this listing is %zu bytes long, past the limit of %d",
                  total, TEXT_LONGEST);
        report_hint(item_report(context), "choose a part, as in 'lines: [1, 20]'");
        return item_status(context);
    }
    out->text = ARENA_NEW(load_arena(context), char, total + 1);
    out->roles = ARENA_NEW(load_arena(context), uint8_t, total + 1);
    out->lines = ARENA_NEW(load_arena(context), listing_line, out->line_count);
    TRY(status_of_memory(out->text && out->roles && out->lines));
    for (uint32_t i = 0; i < out->line_count; i++) {
        size_t length = strcspn(at, "\n") + 1;
        snprintf(out->text + size, margin + 1, "%*u  ", digits, out->first_line + i);
        memset(out->roles + size, SYNTAX_COMMENT, margin);
        memcpy(out->text + size + margin, at, length);
        memcpy(out->roles + size + margin, roles + (at - text), length);
        at += length;
        out->lines[i].end = size += margin + length;
        snprintf(out->lines[i].name, sizeof out->lines[i].name, "line%u", out->first_line + i);
    }
    return TEMPERA_OK;
}

static tempera_status load_code(item_context *context, const void **data)
{
    listing *made = ARENA_NEW(load_arena(context), listing, 1);
    TRY(status_of_memory(made));
    const void *font;
    TRY(text_font_load(context, &font));
    made->monospace = (font_list){font_built_in(FONT_MONO), 1};
    made->font = font ? font : &made->monospace;
    *data = made;
    buffer source = {0};
    uint32_t count = 0;
    tempera_status status = read_source(context, &source, &count);
    if (status == TEMPERA_OK)
        status = choose_lines(context, count, made);
    if (status == TEMPERA_OK)
        status = fill_listing(context, &source, made);
    buffer_free(&source);
    return status;
}

/// The theme's colours are made for lines and areas, so for letters they lean towards the ink.
static glyph_ink ink_for(syntax_role role, const scene_theme *theme, tempera_color ink)
{
    static const theme_color colors[] = {[SYNTAX_STRING] = THEME_GREEN,
                                         [SYNTAX_NUMBER] = THEME_ORANGE,
                                         [SYNTAX_KEYWORD] = THEME_PURPLE,
                                         [SYNTAX_TYPE] = THEME_RED,
                                         [SYNTAX_NAME] = THEME_BLUE};
    if (role == SYNTAX_PLAIN || role == SYNTAX_COMMENT)
        return (glyph_ink){.transparency = role == SYNTAX_COMMENT ? 100 : 0};
    return (glyph_ink){color_mix(theme->palette[colors[role]], ink, 0.2), .has_color = true};
}

static void color_glyphs(item_context *context, const text_block *block, tempera_color ink)
{
    const listing *code = item_data(context->item);
    const listing_line *line = code->lines;
    for (size_t i = 0; i < block->count; i++) {
        uint32_t start = block->glyphs[i].text_start;
        block->inks[i] = ink_for(code->roles[start], item_theme(context), ink);
        while (start >= line->end && line + 1 < code->lines + code->line_count)
            line++;
        // Only for those that point at a line: a morph would pair lines by number, not by content.
        block->glyphs[i].part = item_is_measured(context) ? line->name : NULL;
    }
}

static tempera_status paint_rect(item_context *context, box2 box, double corner,
                                 const transform2 *placement, tempera_color color)
{
    path_builder *outline = drawing_outline(context);
    if (!outline || box.low.y >= box.high.y)
        return item_status(context);
    path_rect(outline, box, corner);
    TRY(path_status(outline));
    return paint_add_fill(item_display_list(context), path_of(outline), placement, false, color);
}

static tempera_status draw_code(item_context *context)
{
    const listing *code = item_data(context->item);
    const scene_theme *theme = item_theme(context);
    text_style style = {key_number(context, &text_size_key), code->font,
                        .line_height = key_number_or(context, &spacing_key, LINE_HEIGHT),
                        .plain = true};
    double padding = key_number_or(context, &text_padding_key, PADDING * style.size);
    tempera_color panel = key_color_or(context, &panel_key, theme->panel);
    tempera_color tint =
        key_color_or(context, &highlight_fill_key, color_fade(theme->palette[THEME_YELLOW], 0.2));
    vec2 marked = key_vec2(context, &highlight_key);
    tempera_color ink =
        theme_ink_on(theme, color_alpha(panel) >= 128 ? panel : item_background(context));
    item_style own = item_style_of(context);
    transform2 placement = item_placement(context);
    drawing_tools *tools = drawing_tools_of(context);
    if (!tools || !(style.size > 0))
        return item_status(context);
    TRY(item_status(context));

    text_block block;
    TRY(text_layout(&tools->setter, code->text, &style, item_place(context->item), &block,
                    item_report(context)));
    color_glyphs(context, &block, ink);
    double spacing = style.line_height * style.size, height = spacing * code->line_count;
    double top = -LINE_MIDDLE * style.size - spacing / 2;
    placement.origin =
        transform2_point(&placement, (vec2){-block.box.high.x / 2, -top - height / 2});
    box2 box = {{-padding, top - padding / 2},
                {block.box.high.x + padding, top + height + padding / 2}};
    item_note_extent(context, box, &placement);
    TRY(paint_rect(context, box, maths_min(CORNER * style.size, padding), &placement, panel));
    box.low.y = top + spacing * maths_max(marked.x - code->first_line, 0);
    box.high.y = top + spacing * maths_min(marked.y + 1 - code->first_line, code->line_count);
    TRY(paint_rect(context, box, 0, &placement, tint));
    paint_source plain = gradient_paint(own.fill_gradient, style_fill(&own, ink), block.box);
    return paint_text_with(item_display_list(context), &block, &placement, &plain);
}

const item_kind overlay_code_kind = {
    .name = "code",
    .help =
        "A listing of source code in a box, centred on `at`, in DejaVu Sans Mono by default. Its "
        "lines are parts named line1, line2 and so on.",
    .example = "{text: 'return {x: 1};', language: javascript, at: [100, 40]}",
    .keys = KEYS(&source_key, &file_key, &language_key, &lines_key, &numbers_key, &highlight_key,
                 &highlight_fill_key, OVERLAY_PLACEMENT_KEYS, &text_size_key, &text_font_key,
                 &spacing_key, &panel_key, &text_padding_key),
    .names_parts = true,
    .load = load_code,
    .draw = draw_code};
