#include "renderer/text/font/glyph_loader.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include "base/color.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "renderer/text/font/color_glyph.h"

enum {
    FREETYPE_PIXEL = 64, ///< In its 26.6 numbers.
};

static const uint8_t quadrilateral[] = {PATH_MOVE, PATH_LINE, PATH_LINE, PATH_LINE, PATH_CLOSE};

const glyph glyph_rule = {
    .outline = {quadrilateral, (const vec2[]){{0, 0}, {0, -1}, {1, -1}, {1, 0}}, 5, 4},
    .bounds = {{0, -1}, {1, 0}},
    .advance = 1,
    .key = 1};

const glyph glyph_strike = {
    .outline = {quadrilateral, (const vec2[]){{0, -0.025}, {0.975, -1}, {1, -0.975}, {0.025, 0}}, 5,
                4},
    .bounds = {{0, -1}, {1, 0}},
    .advance = 1,
    .key = 2};

const glyph glyph_blank = {0};

tempera_status status_of_freetype(int error)
{
    return !error                          ? TEMPERA_OK
           : error == FT_Err_Out_Of_Memory ? TEMPERA_NO_MEMORY
                                           : TEMPERA_BAD_INPUT;
}

static vec2 in_ems(const font_face *face, const FT_Vector *point)
{
    double x = (double)point->x * face->unit, y = (double)point->y * face->unit;
    return (vec2){x + y * face->slant, -y};
}

static int on_move(const FT_Vector *to, void *context)
{
    font_face *face = context;
    path_close(&face->scratch);
    path_move(&face->scratch, in_ems(face, to));
    return 0;
}

static int on_line(const FT_Vector *to, void *context)
{
    font_face *face = context;
    path_line(&face->scratch, in_ems(face, to));
    return 0;
}

static int on_quad(const FT_Vector *control, const FT_Vector *to, void *context)
{
    font_face *face = context;
    path_quad(&face->scratch, in_ems(face, control), in_ems(face, to));
    return 0;
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *context)
{
    font_face *face = context;
    path_cubic(&face->scratch, in_ems(face, first), in_ems(face, second), in_ems(face, to));
    return 0;
}

tempera_status font_outline(font_face *face, uint32_t index, path_view *out)
{
    static const FT_Outline_Funcs tracer = {on_move, on_line, on_quad, on_cubic, 0, 0};
    TRY(status_of_freetype(FT_Load_Glyph(face->outlines, index, FT_LOAD_NO_SCALE)));
    if (face->outlines->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return TEMPERA_BAD_INPUT;
    FT_Outline *outline = &face->outlines->glyph->outline;
    if (face->thickening > 0)
        TRY(status_of_freetype(
            FT_Outline_EmboldenXY(outline, (FT_Pos)(face->thickening / face->unit), 0)));
    path_clear(&face->scratch);
    TRY(status_of_freetype(FT_Outline_Decompose(outline, &tracer, face)));
    path_close(&face->scratch);
    if (FT_Outline_Get_Orientation(outline) == FT_ORIENTATION_POSTSCRIPT)
        path_reverse(&face->scratch);
    return path_keep(&face->scratch, &face->memory, out);
}

/// From FreeType's premultiplied BGRA.
static void copy_pixels(const FT_Bitmap *from, uint8_t *to)
{
    for (unsigned y = 0; y < from->rows; y++) {
        const uint8_t *source = from->buffer + (ptrdiff_t)y * from->pitch;
        for (unsigned x = 0; x < from->width; x++, source += 4, to += 4) {
            to[3] = source[3];
            for (int i = 0; source[3] && i < 3; i++)
                to[i] = (uint8_t)color_channel(255.0 * source[2 - i] / source[3]);
        }
    }
}

static int largest_strike(FT_Face font)
{
    int largest = 0;
    for (int i = 1; i < font->num_fixed_sizes; i++)
        if (font->available_sizes[i].y_ppem > font->available_sizes[largest].y_ppem)
            largest = i;
    return largest;
}

/// A glyph that has no picture is left blank.
static tempera_status load_picture(font_face *face, glyph *out)
{
    FT_Face font = face->outlines;
    int strike = largest_strike(font);
    double em = (double)font->available_sizes[strike].y_ppem / FREETYPE_PIXEL;
    TRY(status_of_freetype(FT_Select_Size(font, strike)));
    FT_Error error = FT_Load_Glyph(font, out->index, FT_LOAD_COLOR);
    const FT_Bitmap *source = &font->glyph->bitmap;
    if (error || font->glyph->format != FT_GLYPH_FORMAT_BITMAP ||
        source->pixel_mode != FT_PIXEL_MODE_BGRA || !source->width || !source->rows || !(em > 0))
        return status_of_memory(error != FT_Err_Out_Of_Memory);
    bitmap picture = {arena_take(&face->memory, (size_t)source->width * source->rows, 4),
                      (int32_t)source->width, (int32_t)source->rows};
    out->picture = arena_copy(&face->memory, &picture, sizeof picture);
    TRY(status_of_memory(picture.pixels && out->picture));
    copy_pixels(source, picture.pixels);
    vec2 corner = {font->glyph->bitmap_left, -font->glyph->bitmap_top};
    out->bounds =
        (box2){vec2_scale(corner, 1 / em),
               vec2_scale(vec2_add(corner, (vec2){picture.width, picture.height}), 1 / em)};
    return TEMPERA_OK;
}

static tempera_status load_drawing(font_face *face, glyph *out)
{
    TRY(color_glyph_load(face, out));
    if (out->layer_count)
        return TEMPERA_OK;
    if (face->has_color && FT_HAS_FIXED_SIZES(face->outlines))
        TRY(load_picture(face, out));
    if (out->picture || !FT_IS_SCALABLE(face->outlines))
        return TEMPERA_OK;
    TRY(font_outline(face, out->index, &out->outline));
    path_view outline = out->outline;
    if (outline.verb_count) {
        out->bounds = path_bounds(outline);
        out->key = fingerprint_add(fingerprint_of(outline.verbs, outline.verb_count),
                                   outline.points, outline.point_count * sizeof(vec2));
    }
    return TEMPERA_OK;
}

tempera_status font_glyph(font_face *face, uint32_t index, const glyph **out)
{
    if (index >= face->glyph_count)
        return TEMPERA_BAD_INPUT;
    if (!face->glyphs[index]) {
        glyph *loaded = ARENA_NEW(&face->memory, glyph, 1);
        TRY(status_of_memory(loaded));
        double advance = hb_font_get_glyph_h_advance(face->tables, index) * face->unit;
        *loaded = (glyph){.advance = advance > 0 ? advance + face->thickening : 0,
                          .font = &face->file,
                          .index = index,
                          .altered = face->is_varied || face->thickening > 0 || face->slant > 0};
        TRY(load_drawing(face, loaded));
        face->glyphs[index] = loaded;
    }
    *out = face->glyphs[index];
    return TEMPERA_OK;
}
