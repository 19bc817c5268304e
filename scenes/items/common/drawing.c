#include "scenes/items/common/drawing.h"

static void release_tools(void *tool)
{
    drawing_tools *tools = tool;
    typesetter_free(&tools->setter);
    path_free(&tools->outline);
    path_free(&tools->inside);
    path_free(&tools->trimmed);
    arrow_parts_free(&tools->arrow);
}

drawing_tools *drawing_tools_of(item_context *context)
{
    static const workspace_tool tool = {sizeof(drawing_tools), release_tools};
    drawing_tools *tools = item_tool(context, &tool);
    if (tools)
        tools->setter.macros = item_macros(context);
    return tools;
}

path_builder *drawing_outline(item_context *context)
{
    drawing_tools *tools = drawing_tools_of(context);
    if (item_status(context) != TEMPERA_OK)
        return NULL;
    path_clear(&tools->outline);
    return &tools->outline;
}

tempera_status drawing_build(item_context *context,
                             transform2 (*hook)(item_context *context, path_builder *out),
                             path_view *outline, transform2 *placement)
{
    path_builder *built = drawing_outline(context);
    if (!built)
        return item_status(context);
    *placement = hook(context, built);
    *outline = path_of(built);
    return path_status(built);
}

tempera_color drawing_ink_on(tempera_color ground)
{
    return theme_ink_on(theme_at(KEY_NO_CHOICE), ground);
}

tempera_color drawing_ink(item_context *context)
{
    return theme_ink_on(item_theme(context), item_background(context));
}

static bool line_takes_fill(const item_style *style)
{
    bool has_fill = style->fill_source && color_alpha(style->fill);
    return has_fill && (style->fill_source > style->stroke_source || !color_alpha(style->stroke));
}

tempera_color drawing_line_color(item_context *context, const item_style *style)
{
    if (line_takes_fill(style))
        return style_fill(style, 0);
    return style_stroke(style, style->stroke_source ? 0 : drawing_ink(context));
}

const item_gradient *drawing_line_gradient(const item_style *style)
{
    return line_takes_fill(style) ? style->fill_gradient : style->stroke_gradient;
}

double drawing_line_width(const item_style *style)
{
    return style->stroke_width_source ? style->stroke_width
                                      : DRAWING_LINE_WIDTH * style->theme->line_scale;
}
