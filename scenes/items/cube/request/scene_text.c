#include "scenes/items/cube/request/scene_text.h"

#include <string.h>

#include "base/markup.h"
#include "base/number.h"
#include "base/utf8.h"
#include "scenes/data/table.h"
#include "scenes/items/cube/figure/keys.h"

#define EDGE 3.0       ///< The item's default size.
#define PLAN_FIELD 1.5 ///< The edges that VisualCube's square spans in its plan view.

/// Which braces are doubled, so that they open no field.
typedef enum {
    DOUBLE_NONE,
    DOUBLE_ALL,
    DOUBLE_ALL_BUT_MARKUP, ///< Those of x^{2}, spans and formulas open none as they are.
} brace_rule;

/// As a YAML string in double quotes, escaping what YAML reads as a line break or does not allow.
static void append_quoted(buffer *out, const char *text, size_t size, brace_rule braces)
{
    markup_scan scan = {0};
    buffer_append_text(out, "\"");
    for (const char *at = text, *markup_end = text; at < text + size;) {
        if (braces == DOUBLE_ALL_BUT_MARKUP && at >= markup_end)
            markup_end = at + markup_scan_next(&scan, at, text + size);
        uint32_t next = utf8_next(&at, text + size);
        char bytes[UTF8_LONGEST];
        if (next == '\r' && *at == '\n')
            continue;
        if (next == '\n' || next == '\r')
            buffer_append_text(out, "\\n");
        else if (next == '"' || next == '\\')
            buffer_format(out, "\\%c", (char)next);
        else if ((next == '{' || next == '}') && braces != DOUBLE_NONE && at > markup_end)
            buffer_format(out, "%c%c", (char)next, (char)next);
        else if (next != '\t' &&
                 (next < ' ' || (next >= 0x7F && next < 0xA0) || next == 0x2028 || next == 0x2029 ||
                  next == 0xFEFF || next == 0xFFFE || next == 0xFFFF))
            buffer_format(out, "\\u%04X", next);
        else
            buffer_append(out, bytes, utf8_write(next == '\t' ? ' ' : next, bytes));
    }
    buffer_append_text(out, "\"");
}

static bool is_simple_word(const char *text)
{
    const char *at = text;
    while (ascii_is_letter(*at) || ascii_is_digit(*at) || (at > text && *at && strchr("._-", *at)))
        at++;
    return at > text && !*at && !ascii_equal(text, "null");
}

static bool is_among(const char *text, const char *const *words)
{
    while (*words && !ascii_equal(text, *words))
        words++;
    return *words;
}

/// A switch, or a cell as people tick one; anything else is left to be an expression.
static const char *truth_of(const char *text)
{
    if (is_among(text, WORDS("", "true", "yes", "y", "on", "x", "1")))
        return "true";
    return is_among(text, WORDS("false", "no", "n", "off", "0")) ? "false" : text;
}

static void append_value(buffer *out, const key_spec *key, const char *text)
{
    bool is_number = key->type == KEY_NUMBER || key->type == KEY_INTEGER || key->type == KEY_TIME;
    bool is_expression = is_number || key->type == KEY_BOOL || key->type == KEY_COLOR;
    brace_rule literally =
        key->type == KEY_TEXT || key->flags & KEY_MARKUP ? DOUBLE_ALL_BUT_MARKUP : DOUBLE_ALL;
    double number;
    if (key->type == KEY_BOOL)
        text = truth_of(text);
    if (is_number && table_number(text, &number))
        number_append(out, number);
    else if (is_simple_word(text))
        buffer_append_text(out, text);
    else
        append_quoted(out, text, strlen(text), is_expression ? DOUBLE_NONE : literally);
}

static void write_option(buffer *out, const cube_request *request, const char *indent,
                         const key_spec *key)
{
    const char *text = cube_request_get(request, key);
    if (!text)
        return;
    buffer_format(out, "%s%s: ", indent, key->name);
    append_value(out, key, text);
    buffer_append_text(out, "\n");
}

static bool is_on(const cube_request *request, const key_spec *key)
{
    const char *text = cube_request_get(request, key);
    return text && strcmp(truth_of(text), "false") != 0;
}

static bool has_view(const cube_request *request, const char *name)
{
    const char *view = cube_request_get(request, &cube_view_key);
    return view && ascii_equal(view, name);
}

static bool has_direction(const cube_request *request)
{
    return cube_request_get(request, &cube_azimuth_option) ||
           cube_request_get(request, &cube_elevation_option);
}

/// Whether there is more in the picture than VisualCube's square has room for.
static bool needs_framing(const cube_request *request)
{
    return has_view(request, "net") || cube_request_get(request, &cube_title_key) ||
           is_on(request, &cube_caption_key) || is_on(request, &cube_strip_key) ||
           is_on(request, &cube_hints_key) || is_on(request, &cube_explode_key);
}

static void write_url_camera(buffer *out, const cube_request *request)
{
    if (needs_framing(request))
        buffer_append_text(out, "camera: {azimuth: 0, elevation: 0}\n");
    else if (has_view(request, "plan"))
        buffer_format(out, "camera: {at: [0, 0, 15], projection: orthographic, height: %g}\n",
                      EDGE * PLAN_FIELD);
    else
        buffer_format(out, "camera: {at: [0, 0, %g], fov: %g}\n", EDGE * request->distance,
                      2 * maths_degrees(maths_atan2(VISUALCUBE_FIELD / 2, request->distance)));
}

static bool is_flat(const cube_request *request)
{
    return has_view(request, "plan") || has_view(request, "net");
}

static void write_default(buffer *out, const node *given, const char *key, int degrees)
{
    if (!node_find(given, key))
        buffer_format(out, "  %s: %d\n", key, degrees);
}

/// Higher and further off than a scene's camera, so that the top face is as legible as the front.
static void write_camera(buffer *out, const cube_request *request, const node *settled)
{
    if (request->rotation && !has_direction(request)) {
        write_url_camera(out, request);
        return;
    }
    const node *given = node_find(settled, "camera");
    bool is_strip = is_on(request, &cube_strip_key);
    bool takes_defaults = settled && !is_flat(request) && !node_find(given, "at");
    buffer keys = {0};
    buffer_append_text(&keys, is_strip ? "  projection: orthographic\n" : "");
    write_option(&keys, request, "  ", &cube_azimuth_option);
    write_option(&keys, request, "  ", &cube_elevation_option);
    if (takes_defaults) {
        write_default(&keys, given, "azimuth", is_on(request, &cube_hints_key) ? 45 : 37);
        write_default(&keys, given, "elevation", 31);
    }
    if (takes_defaults && !is_strip)
        write_default(&keys, given, "fov", 20);
    if (keys.size)
        buffer_format(out, "camera:\n%s", keys.bytes);
    out->failed |= keys.failed;
    buffer_free(&keys);
}

/// A reader must tell orange from red on every side, so the shade is slight. Parted pieces
/// need a scene's own light to show their shape.
static void write_light(buffer *out, const cube_request *request, const node *settled)
{
    if (is_on(request, &cube_unlit_option))
        buffer_append_text(out, "light: none\n");
    else if (settled && !is_flat(request) && !is_on(request, &cube_explode_key) &&
             !node_find(settled, "light"))
        buffer_append_text(out, "light: {from: [0, 2, 1], ambient: 0.88}\n");
}

/// For screen readers, and for the tab of a page.
static void write_title(buffer *out, const cube_request *request)
{
    const char *title = "A twisty cube";
    for (const key_spec *const *key = KEYS(&cube_case_key, &cube_moves_key, &cube_title_key); *key;
         key++)
        if (cube_request_get(request, *key))
            title = cube_request_get(request, *key);
    buffer_append_text(out, "title: ");
    append_quoted(out, title, (size_t)quoted_size(title, strcspn(title, "\r\n")), DOUBLE_ALL);
    buffer_append_text(out, "\n");
}

static void write_cube(buffer *out, const cube_request *request, bool animated)
{
    buffer_append_text(out, "world:\n  - cube:\n      id: " CUBE_ITEM_ID "\n");
    for (const key_spec *const *key = cube_keys; *key; key++)
        write_option(out, request, "      ", *key);
    if (!animated && cube_request_get(request, &cube_moves_key) &&
        !cube_request_get(request, &cube_step_key) && !is_on(request, &cube_strip_key))
        buffer_format(out, "      step: %s  # without this, the moves play\n",
                      request->rests_at_start ? "0" : "end");
    if (request->rotation && !has_direction(request) && !has_view(request, "plan"))
        buffer_format(out, "      rotate: %s\n", request->rotation);
}

void cube_write_scene(buffer *out, const cube_request *request, bool animated,
                      const tempera_scene_def *style, const node *settled)
{
    for (size_t i = 0; i < style->include_count; i++) {
        buffer_append_text(out, i ? ", " : "include: [");
        append_quoted(out, style->includes[i], strlen(style->includes[i]), DOUBLE_NONE);
        buffer_append_text(out, i + 1 == style->include_count ? "]\n" : "");
    }
    if (settled && !node_find(settled, "title"))
        write_title(out, request);
    if (!animated && (node_find(settled, "frames") || node_find(settled, "duration")))
        buffer_append_text(out, "frames: 1\n");
    write_option(out, request, "", &cube_fps_option);
    write_option(out, request, "", &cube_background_option);
    write_camera(out, request, settled);
    write_light(out, request, settled);
    write_cube(out, request, animated);
}

void cube_write_title_size(buffer *out, double size)
{
    buffer_format(out, "      %s: %g\n", cube_title_size_key.name, size);
}

static bool is_set_again(const tempera_scene_def *style, size_t index, size_t name_size)
{
    for (size_t later = index + 1; later < style->setting_count; later++)
        if (strncmp(style->settings[later], style->settings[index], name_size + 1) == 0)
            return true;
    return false;
}

void cube_write_settings(buffer *out, const tempera_scene_def *style)
{
    buffer_append_text(out, style->setting_count ? "vars:\n" : "");
    for (size_t i = 0; i < style->setting_count; i++) {
        const char *setting = style->settings[i];
        size_t name_size = strcspn(setting, "=");
        const char *text = setting + name_size + (setting[name_size] == '=');
        if (is_set_again(style, i, name_size))
            continue;
        buffer_format(out, "  %.*s: ", (int)name_size, setting);
        if (is_simple_word(text))
            buffer_append_text(out, text);
        else
            append_quoted(out, text, strlen(text), DOUBLE_NONE);
        buffer_append_text(out, "\n");
    }
}
