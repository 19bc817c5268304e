// From the public styles, gradients and materials to the renderer's own.
#include "renderer/canvas/canvas.h"

_Static_assert((int)TEMPERA_JOIN_BEVEL == STROKE_JOIN_BEVEL &&
                   (int)TEMPERA_CAP_SQUARE == STROKE_CAP_SQUARE &&
                   (int)TEMPERA_BEHIND_SHOW == HIDDEN_LINES_SHOWN &&
                   (int)TEMPERA_SHOW_SHADOWS == SHOW_SHADOWS &&
                   TEMPERA_SHADING_CORNERS - 1 == SHADING_CORNERS &&
                   TEMPERA_EDGES_SILHOUETTE - 1 == OUTLINE_SILHOUETTE &&
                   TEMPERA_EXTEND_CLAMP - 1 == WRAP_CLAMP,
               "public enums are cast to internal ones, after any value for the default");

tempera_status canvas_read_style(tempera_canvas *canvas, const tempera_style *given,
                                 tempera_style *out)
{
    TRY(canvas_read(canvas, out, sizeof *out, given));
    out->stroke_width = out->stroke_width == 0 ? 1 : out->stroke_width;
    bool dashes_fit = out->dash_count <= STROKE_MAX_DASHES && (out->dashes || !out->dash_count);
    for (size_t i = 0; dashes_fit && i < out->dash_count; i++)
        dashes_fit = is_length(out->dashes[i]);
    canvas_require(canvas, dashes_fit && isfinite(out->dash_offset),
                   "a style has up to 8 dashes, finite and not negative");
    canvas_require(canvas,
                   is_length(out->stroke_width) && is_length(out->corner_radius) &&
                       is_length(out->head_size),
                   "a style's stroke_width, corner_radius and head_size must be finite and not "
                   "negative");
    return canvas_require(canvas,
                          (unsigned)out->join <= TEMPERA_JOIN_BEVEL &&
                              (unsigned)out->cap <= TEMPERA_CAP_SQUARE &&
                              (unsigned)out->head <= TEMPERA_HEAD_BOTH &&
                              (unsigned)out->behind <= TEMPERA_BEHIND_SHOW,
                          "a style's join, cap, head or behind is unknown");
}

stroke_pen pen_of_style(const tempera_style *style)
{
    stroke_pen pen = {style->stroke_width, (stroke_join)style->join, (stroke_cap)style->cap,
                      (uint32_t)style->dash_count, .dash_offset = style->dash_offset};
    for (uint32_t i = 0; i < pen.dash_count; i++)
        pen.dashes[i] = style->dashes[i];
    return pen;
}

static tempera_status check_gradient(tempera_canvas *canvas, const tempera_gradient *gradient)
{
    bool rises = gradient->stops && gradient->stop_count && gradient->stop_count <= UINT16_MAX;
    for (size_t i = 0; rises && i < gradient->stop_count; i++)
        rises =
            maths_is_within(gradient->stops[i].offset, i ? gradient->stops[i - 1].offset : 0, 1);
    canvas_require(
        canvas, rises,
        "a gradient needs from 1 to 65535 stops, whose offsets are from 0 to 1 and never fall");
    return canvas_require(
        canvas,
        isfinite(vec2_length(gradient->from) + vec2_length(gradient->to)) &&
            is_length(gradient->radius) && (unsigned)gradient->extend <= TEMPERA_EXTEND_CLAMP,
        "a gradient must be finite, with a radius that is not negative and a known extend");
}

tempera_status canvas_read_paint(tempera_canvas *canvas, const tempera_gradient *gradient,
                                 tempera_color color, paint_source *out)
{
    static const gradient_spread spreads[] = {SPREAD_PAD, SPREAD_REPEAT, SPREAD_REFLECT,
                                              SPREAD_PAD};
    *out = paint_solid(color);
    if (!gradient)
        return canvas->status;
    tempera_gradient ours;
    TRY(canvas_read(canvas, &ours, sizeof ours, gradient));
    TRY(check_gradient(canvas, &ours));
    uint32_t count = (uint32_t)ours.stop_count;
    gradient_stop *stops = ARENA_NEW(&canvas->stops, gradient_stop, count);
    if (!stops)
        return canvas_note(canvas, TEMPERA_NO_MEMORY);
    for (uint32_t i = 0; i < count; i++)
        stops[i] = (gradient_stop){ours.stops[i].offset, ours.stops[i].color};
    if (ours.radius > 0) {
        *out = paint_radial_gradient(stops, count, ours.to, (vec2){ours.radius, ours.radius});
        out->focus = vec2_scale(vec2_sub(ours.from, ours.to), 1 / ours.radius);
    } else {
        *out = paint_linear_gradient(stops, count, ours.from, ours.to);
    }
    out->spread = spreads[ours.extend];
    return TEMPERA_OK;
}

static tempera_status check_material(tempera_canvas *canvas, const tempera_material *look)
{
    canvas_require(canvas, is_length(look->stroke_width) && is_length(look->dot_radius),
                   "a material's stroke_width and dot_radius must be finite and not negative");
    canvas_require(canvas, !isnan(look->transparency), "a material's transparency is not a number");
    canvas_require(
        canvas,
        maths_is_within(look->gloss, 0, MATERIAL_MAX_GLOSS) &&
            (look->shininess == 0 || maths_is_within(look->shininess, 1, MATERIAL_MAX_SHININESS)),
        "a material's gloss is from 0 to 1000, and its shininess from 1 to 10,000");
    canvas_require(canvas,
                   maths_is_within(look->tiles.x, MATERIAL_MIN_REPEATS, MATERIAL_MAX_REPEATS) &&
                       maths_is_within(look->tiles.y, MATERIAL_MIN_REPEATS, MATERIAL_MAX_REPEATS),
                   "a material's tiles are from 0.001 to 1,000,000");
    return canvas_require(canvas,
                          (unsigned)look->extend <= TEMPERA_EXTEND_CLAMP &&
                              (unsigned)look->shading <= TEMPERA_SHADING_CORNERS &&
                              (unsigned)look->edges <= TEMPERA_EDGES_SILHOUETTE &&
                              (unsigned)look->behind <= TEMPERA_BEHIND_SHOW &&
                              (unsigned)look->show <= TEMPERA_SHOW_EDGES,
                          "a material's extend, shading, edges, behind or show is unknown");
}

/// Gives `out`, whose opacity is set, all that colours its faces.
static tempera_status read_fill(tempera_canvas *canvas, const tempera_material *look, material *out)
{
    bool catches_shadows = look->show == TEMPERA_SHOW_SHADOWS;
    tempera_color usual = catches_shadows ? MATERIAL_DEFAULT_SHADOW : MATERIAL_DEFAULT_FILL;
    out->display = (surface_display)look->show;
    out->fill = color_fade(look->fill ? look->fill : usual, out->opacity);
    out->own_colors = !look->fill && !catches_shadows;
    if (!look->texture)
        return TEMPERA_OK;
    texture_wrap wrap = look->extend ? (texture_wrap)(look->extend - 1) : WRAP_REPEAT;
    texture_sampler sampler = {NULL, wrap, wrap, look->pixelated};
    TRY(canvas_use_texture(canvas, look->texture, &sampler.picture));
    material_set_texture(out, sampler, look->tiles);
    return TEMPERA_OK;
}

tempera_status canvas_read_material(tempera_canvas *canvas, const tempera_material *given,
                                    tempera_material *ours, material *out)
{
    TRY(canvas_read(canvas, ours, sizeof *ours, given));
    ours->tiles =
        (vec2){ours->tiles.x == 0 ? 1 : ours->tiles.x, ours->tiles.y == 0 ? 1 : ours->tiles.y};
    TRY(check_material(canvas, ours));
    double opacity = 1 - maths_clamp(ours->transparency, 0, 1);
    *out = (material){.opacity = opacity,
                      .shading = ours->shading ? (shading_mode)(ours->shading - 1) : out->shading,
                      .gloss = ours->gloss,
                      .shininess = ours->shininess,
                      .casts_no_shadow = ours->casts_no_shadow,
                      .unlit = ours->unlit,
                      .stroke = color_fade(ours->stroke, opacity),
                      .stroke_width = ours->stroke_width > 0 ? ours->stroke_width : 1,
                      .edges = ours->edges ? (outline_edges)(ours->edges - 1) : out->edges,
                      .hidden = (hidden_line_mode)ours->behind};
    return ours->show == TEMPERA_SHOW_EDGES ? TEMPERA_OK : read_fill(canvas, ours, out);
}
