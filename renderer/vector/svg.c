#include "renderer/vector/svg.h"

#include <inttypes.h>

#include "base/fingerprint.h"
#include "base/status.h"
#include "renderer/codec/png_encoder.h"
#include "renderer/image/bitmap.h"
#include "renderer/vector/svg_path.h"
#include "renderer/vector/vector.h"

typedef struct {
    const bitmap *image;
    uint64_t id;
} defined_image;

typedef struct {
    const display_list *list;
    buffer *out;
    buffer definition; ///< The attributes and content of an element that is about to get an id.
    uint32_t definition_count;
    ARRAY(defined_image) images;
    bool in_hairline_group; ///< A <g> is open that gives its paths the hairline's width and join.
} svg_writer;

/// Writes the definition in hand as an element. Its id depends on its contents, so that several
/// files can be pasted into one page, and on its number, so that it is unique within this file.
static uint64_t define(svg_writer *writer, const char *element)
{
    const buffer *text = &writer->definition;
    uint64_t id =
        (uint64_t)++writer->definition_count << 32 | fingerprint_of(text->bytes, text->size) >> 32;
    buffer_format(writer->out, "<defs><%s id=\"d%" PRIx64 "\"", element, id);
    buffer_append(writer->out, buffer_text(text), text->size);
    buffer_format(writer->out, "</%s></defs>\n", element);
    writer->out->failed |= text->failed;
    buffer_clear(&writer->definition);
    return id;
}

static void write_opacity(buffer *out, const char *prefix, double opacity)
{
    if (opacity < 1)
        buffer_format(out, " %s%sopacity=\"%.3g\"", prefix, *prefix ? "-" : "", opacity);
}

/// `gradient` is the id of one, or zero.
static void write_paint(buffer *out, const char *attribute, tempera_color color, uint64_t gradient)
{
    if (gradient)
        buffer_format(out, " %s=\"url(#d%" PRIx64 ")\"", attribute, gradient);
    else
        buffer_format(out, " %s=\"#%06x\"", attribute, color & 0xFFFFFF);
    write_opacity(out, attribute, color_alpha(color) / 255.0);
}

/// Leaves the element open.
static void begin_path(buffer *out, path_view outline)
{
    buffer_append_text(out, "<path d=\"");
    svg_path_append(out, outline);
    buffer_append_text(out, "\"");
}

static uint64_t define_gradient(svg_writer *writer, const paint_source *gradient)
{
    buffer *out = &writer->definition;
    bool is_linear = gradient->kind == PAINT_LINEAR_GRADIENT;
    buffer_append_text(out, " gradientUnits=\"userSpaceOnUse\"");
    buffer_append_text(out, is_linear ? " x2=\"1\"" : " cx=\"0\" cy=\"0\" r=\"1\"");
    if (!is_linear && vec2_length(gradient->focus) > 0)
        buffer_format(out, " fx=\"%g\" fy=\"%g\"", gradient->focus.x, gradient->focus.y);
    if (gradient->spread != SPREAD_PAD)
        buffer_format(out, " spreadMethod=\"%s\"",
                      gradient->spread == SPREAD_REPEAT ? "repeat" : "reflect");
    svg_matrix_append(out, "gradientTransform", &gradient->placement);
    buffer_append_text(out, ">");
    // Without stops at both ends, Cairo would blend the last colour into the next repeat's first.
    uint32_t skipped = gradient->spread != SPREAD_REPEAT;
    for (uint32_t i = skipped; i < gradient->stop_count + 2 - skipped; i++) {
        gradient_stop stop = gradient_padded_stop(gradient, i);
        buffer_format(out, "<stop offset=\"%.5g\" stop-color=\"#%06x\"", stop.offset,
                      stop.color & 0xFFFFFF);
        write_opacity(out, "stop", color_alpha(stop.color) / 255.0);
        buffer_append_text(out, "/>");
    }
    return define(writer, is_linear ? "linearGradient" : "radialGradient");
}

static void write_pen(buffer *out, const stroke_pen *pen)
{
    static const char *const joins[] = {"miter", "round", "bevel"};
    static const char *const caps[] = {"butt", "round", "square"};
    buffer_format(out, " fill=\"none\" stroke-width=\"%g\"", pen->width);
    if (pen->join != STROKE_JOIN_MITER)
        buffer_format(out, " stroke-linejoin=\"%s\"", joins[pen->join]);
    else if (stroke_pen_miter_limit(pen) != STROKE_MITER_LIMIT)
        buffer_format(out, " stroke-miterlimit=\"%g\"", pen->miter_limit);
    if (pen->cap != STROKE_CAP_BUTT)
        buffer_format(out, " stroke-linecap=\"%s\"", caps[pen->cap]);
    if (!pen->dash_count)
        return;
    for (uint32_t i = 0; i < pen->dash_count; i++)
        buffer_format(out, "%s%g", i ? " " : " stroke-dasharray=\"", pen->dashes[i]);
    buffer_format(out, "\" stroke-dashoffset=\"%.9g\"", pen->dash_offset);
}

/// A dense mesh has thousands of paths with a hairline, so they inherit its attributes.
static void set_hairline_group(svg_writer *writer, bool is_open)
{
    if (is_open && !writer->in_hairline_group)
        buffer_format(writer->out, "<g stroke-width=\"%g\" stroke-linejoin=\"round\">\n",
                      VECTOR_HAIRLINE);
    if (!is_open && writer->in_hairline_group)
        buffer_append_text(writer->out, "</g>\n");
    writer->in_hairline_group = is_open;
}

/// Opens a <g>. `clip` may be NULL.
static void open_group(svg_writer *writer, const path_view *clip, bool even_odd, double opacity)
{
    if (clip) {
        buffer_append_text(&writer->definition, ">");
        begin_path(&writer->definition, *clip);
        buffer_append_text(&writer->definition, even_odd ? " clip-rule=\"evenodd\"/>" : "/>");
        uint64_t id = define(writer, "clipPath");
        buffer_format(writer->out, "<g clip-path=\"url(#d%" PRIx64 ")\"", id);
    } else {
        buffer_append_text(writer->out, "<g");
    }
    write_opacity(writer->out, "", opacity);
    buffer_append_text(writer->out, ">\n");
}

static tempera_status append_png_data(buffer *out, const bitmap *image)
{
    png_pixels picture = {image->pixels, (ptrdiff_t)image->width * 4, image->width, image->height,
                          .has_alpha = true};
    buffer png = {0};
    tempera_status status = png_encode_once(PNG_EFFORT_USUAL, &picture, &png);
    if (status == TEMPERA_OK)
        buffer_append_base64(out, png.bytes, png.size);
    buffer_free(&png);
    return status;
}

/// Embeds each image once.
static tempera_status define_image(svg_writer *writer, const bitmap *image, uint64_t *id)
{
    for (size_t i = 0; i < writer->images.count; i++) {
        *id = writer->images.items[i].id;
        if (writer->images.items[i].image == image)
            return TEMPERA_OK;
    }
    buffer_format(&writer->definition,
                  " width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,", image->width,
                  image->height);
    TRY(append_png_data(&writer->definition, image));
    buffer_append_text(&writer->definition, "\">");
    *id = define(writer, "image");
    return status_of_memory(ARRAY_PUSH(&writer->images, (defined_image){image, *id}));
}

static tempera_status write_image(svg_writer *writer, const vector_path *path)
{
    uint64_t id;
    TRY(define_image(writer, path->source->image, &id));
    bool is_clipped = !path->shape || path->shape->kind != PAINT_IMAGE;
    if (is_clipped)
        open_group(writer, &path->outline, path->even_odd, 1);
    buffer_format(writer->out, "<use xlink:href=\"#d%" PRIx64 "\"", id);
    svg_matrix_append(writer->out, "transform", &path->source->placement);
    write_opacity(writer->out, "", color_alpha(path->color) / 255.0);
    buffer_append_text(writer->out, is_clipped ? "/></g>\n" : "/>\n");
    return TEMPERA_OK;
}

static tempera_status write_path(void *context, const vector_path *path)
{
    svg_writer *writer = context;
    buffer *out = writer->out;
    if (path->source && path->source->kind == PAINT_BITMAP)
        return write_image(writer, path);
    if (path->pen || path->has_hairline)
        set_hairline_group(writer, path->has_hairline);
    uint64_t gradient = path->source ? define_gradient(writer, path->source) : 0;
    begin_path(out, path->outline);
    if (path->even_odd)
        buffer_append_text(out, " fill-rule=\"evenodd\"");
    write_paint(out, path->pen ? "stroke" : "fill", path->color, gradient);
    if (path->pen)
        write_pen(out, path->pen);
    if (path->has_hairline)
        write_paint(out, "stroke", path->color, gradient);
    buffer_append_text(out, "/>\n");
    if (path->shape && path->shape->kind == PAINT_GLYPHS)
        svg_text_append(out, writer->list, path->shape);
    return TEMPERA_OK;
}

static tempera_status write_circle(void *context, vec2 center, double radius, tempera_color color)
{
    buffer *out = ((svg_writer *)context)->out;
    buffer_format(out, "<circle cx=\"%.7g\" cy=\"%.7g\" r=\"%.7g\"", center.x, center.y, radius);
    write_paint(out, "fill", color, 0);
    buffer_append_text(out, "/>\n");
    return TEMPERA_OK;
}

static tempera_status begin_group(void *context, const paint_group *group, path_view clip)
{
    set_hairline_group(context, false);
    open_group(context, group->has_clip ? &clip : NULL, group->even_odd, group->opacity);
    return TEMPERA_OK;
}

static tempera_status end_group(void *context, const paint_group *group)
{
    (void)group;
    svg_writer *writer = context;
    set_hairline_group(writer, false);
    buffer_append_text(writer->out, "</g>\n");
    return TEMPERA_OK;
}

static void write_start(const display_list *list, buffer *out)
{
    vec2 size = list->exact_size,
         shown = vec2_scale(size, PIXELS_PER_INCH / display_list_dpi(list));
    buffer_format(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                  "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%.7g\" height=\"%.7g\" "
                  "viewBox=\"0 0 %.7g %.7g\">\n<title>",
                  shown.x, shown.y, size.x, size.y);
    buffer_append_escaped(out, list->title && *list->title ? list->title : "Figure");
    buffer_append_text(out, "</title>\n");
    if (color_alpha(list->background)) {
        buffer_format(out, "<rect width=\"%.7g\" height=\"%.7g\"", size.x, size.y);
        write_paint(out, "fill", list->background, 0);
        buffer_append_text(out, "/>\n");
    }
}

tempera_status svg_encode(const display_list *list, buffer *out)
{
    static const vector_device device = {write_path, write_circle, begin_group, end_group};
    svg_writer writer = {list, .out = out};
    write_start(list, out);
    tempera_status status = vector_write(list, &device, &writer);
    set_hairline_group(&writer, false);
    buffer_append_text(out, "</svg>\n");
    buffer_free(&writer.definition);
    ARRAY_FREE(&writer.images);
    return status == TEMPERA_OK ? buffer_status(out) : status;
}
