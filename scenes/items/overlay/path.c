// The `path` item: any outline, written as SVG path data.
#include "scenes/items/overlay/path.h"

#include <string.h>

#include "renderer/path/path_data.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/overlay/kinds.h"
#include "scenes/items/overlay/shapes.h"
#include "scenes/load/loading.h"

enum {
    QUOTED_BEFORE = 20 ///< Bytes of path data that an error shows, up to its place.
};

enum {
    RULE_NONZERO,
    RULE_EVEN_ODD,
};

const key_spec path_data_key = {
    "d", KEY_STRING, KEY_REQUIRED,
    .help = "SVG path data in pixels, such as \"M0 0 h40 a20 20 0 0 1 0 40 z\". {expression} "
            "inserts a number."};
const key_spec path_fill_rule_key = {
    "fill_rule", KEY_CHOICE, .fallback = "nonzero", .choices = WORDS("nonzero", "evenodd"),
    .help = "What is inside. With evenodd any contour within another is a hole; with nonzero, only "
            "one that runs the other way round."};

static tempera_status read_path_data(item_context *context, path_builder *out)
{
    const char *data = key_string(context, &path_data_key);
    TRY(item_status(context));
    path_data_error error;
    tempera_status status = path_data_parse(data, strlen(data), out, &error);
    if (status != TEMPERA_BAD_INPUT)
        return item_fail(context, status);
    // All before the error is ASCII, so the quotation cannot split a character.
    size_t first = error.offset > QUOTED_BEFORE ? error.offset - QUOTED_BEFORE : 0;
    if (!error.offset)
        return key_error(context, &path_data_key, "in 'd', %s", error.cause);
    return key_error(context, &path_data_key, "at character %zu of 'd', after '%s%.*s', %s",
                     error.offset + 1, first ? "..." : "", (int)(error.offset - first),
                     data + first, error.cause);
}

static void release_path(void *parsed)
{
    path_free(parsed);
}

/// Data that never changes is read once.
static tempera_status load_path_data(item_context *context, const void **data)
{
    if (key_varies(context, &path_data_key))
        return TEMPERA_OK;
    const char *text = key_string(context, &path_data_key);
    void **shared = load_shared(context, &path_data_key, text);
    TRY(item_status(context));
    if (!*shared) {
        path_builder *parsed = ARENA_NEW(load_arena(context), path_builder, 1);
        TRY(status_of_memory(parsed));
        TRY(load_on_release(context, release_path, parsed));
        TRY(read_path_data(context, parsed));
        *shared = parsed;
    }
    *data = *shared;
    return TEMPERA_OK;
}

static transform2 outline_path(item_context *context, path_builder *out)
{
    const path_builder *parsed = item_data(context->item);
    if (parsed)
        path_append(out, path_of(parsed), &TRANSFORM2_IDENTITY);
    else
        read_path_data(context, out);
    return item_placement(context);
}

static tempera_status draw_path(item_context *context)
{
    path_view outline = {0};
    transform2 placement;
    TRY(drawing_build(context, outline_path, &outline, &placement));
    item_style style = item_style_of(context);
    bool is_open = !outline.verb_count || outline.verbs[outline.verb_count - 1] != PATH_CLOSE;
    bool is_line = is_open && !style.fill_source;
    fill_look fill = shape_fill(&style);
    fill.color = is_line ? 0 : fill.color;
    fill.even_odd = key_choice(context, &path_fill_rule_key) == RULE_EVEN_ODD;
    line_look line = is_line ? line_look_of_line(context, &style)
                             : line_look_of_border(context, &style, STROKE_JOIN_MITER);
    line_look_read_heads(context, false, &line);
    TRY(fill_paint(context, outline, &placement, &fill, &line));
    return line_paint(context, outline, &placement, &line);
}

const item_kind overlay_path_kind = {
    .name = "path",
    .help = "Any outline, with curves and holes. With no colours given, a closed one is filled and "
            "an open one is a line.",
    .example = "{d: \"M10 50 Q40 -10 70 50 Q40 30 10 50 z\", fill: teal}",
    .keys = KEYS(PATH_KEYS, OVERLAY_PLACEMENT_KEYS),
    .load = load_path_data,
    .draw = draw_path,
    .outline = outline_path};
