// From a canvas to pixels and files.
#include "base/file_draft.h"
#include "renderer/canvas/canvas.h"
#include "renderer/image.h"
#include "renderer/vector/pdf/pdf.h"
#include "renderer/vector/svg.h"

/// In the order of tempera_format.
static const char *const EXTENSIONS[] = {"png", "svg", "pdf"};

static tempera_status sort_layer(tempera_canvas *canvas, const layer_world *shown)
{
    arena_rewind(&shown->world->polygons, &shown->painted);
    return pipeline_paint_faces(&canvas->stages, shown->world, &canvas->vector_list);
}

/// Copies the list, with sorted faces in place of each depth layer. The lines that follow a layer
/// were hidden by the faces themselves, so they serve as they are.
static tempera_status make_vector_list(tempera_canvas *canvas)
{
    const display_list *from = &canvas->list;
    display_list *list = &canvas->vector_list;
    display_list_begin(list, from->width, from->height, from->background);
    list->dpi = from->dpi;
    list->cancel = from->cancel;
    for (const paint_run *run = from->runs.items; run < from->runs.items + from->runs.count; run++)
        TRY(run->kind == PAINT_RUN_DEPTH_LAYER
                ? sort_layer(canvas, &canvas->layer_worlds.items[run->first])
                : paint_copy_run(list, from, *run));
    return TEMPERA_OK;
}

tempera_status canvas_finish(tempera_canvas *canvas, bool is_for_pixels, const display_list **out,
                             tempera_report *report)
{
    canvas_end_world(canvas);
    canvas_end_groups(canvas, 0);
    report_merge(report, canvas->messages);
    bool serves = is_for_pixels || !canvas->layer_worlds.count;
    *out = serves ? &canvas->list : &canvas->vector_list;
    if (serves || canvas->status != TEMPERA_OK)
        return canvas->status;
    // A world that is too hard to sort can still be painted, so that failure does not stick.
    tempera_status status = make_vector_list(canvas);
    return status == TEMPERA_BAD_INPUT
               ? report_error(report, NO_PLACE, "%s", pipeline_refusal(&canvas->stages))
               : canvas_note(canvas, status);
}

tempera_status tempera_canvas_paint(tempera_canvas *canvas, const tempera_image *image,
                                    tempera_report *report)
{
    const display_list *list;
    TRY(canvas_finish(canvas, true, &list, report));
    TRY(image_check_target(image, list->width, list->height, report));
    raster_target target = {image->pixels, image_stride(image), 0, image->height,
                            canvas->def.paints_over};
    return rasterizer_paint(canvas->painter, list, &target);
}

static tempera_status encode_png(tempera_canvas *canvas, const display_list *list, buffer *out)
{
    if (!canvas->encoder)
        TRY(png_encoder_create(PNG_EFFORT_FAST, &canvas->encoder));
    band_source source = rasterizer_bands(canvas->painter, list);
    source.dpi = list->dpi;
    return png_encode(canvas->encoder, &source, out);
}

static tempera_status encode_pdf(const display_list *list, buffer *out)
{
    pdf_page *page;
    pdf_document document = {0};
    TRY(pdf_page_create(&page));
    tempera_status status = pdf_page_of_list(page, list);
    if (status == TEMPERA_OK)
        status = pdf_document_add(&document, page, out);
    if (status == TEMPERA_OK)
        status = pdf_document_end(&document, NULL, out);
    pdf_document_free(&document);
    pdf_page_destroy(page);
    return status;
}

static tempera_status encode(tempera_canvas *canvas, tempera_format format, buffer *out,
                             tempera_report *report)
{
    const display_list *list;
    if ((unsigned)format >= COUNT_OF(EXTENSIONS))
        return report_error(report, NO_PLACE, "the format is unknown");
    TRY(canvas_finish(canvas, format == TEMPERA_FORMAT_PNG, &list, report));
    if (format == TEMPERA_FORMAT_PNG)
        return encode_png(canvas, list, out);
    return format == TEMPERA_FORMAT_SVG ? svg_encode(list, out) : encode_pdf(list, out);
}

tempera_status tempera_canvas_encode(tempera_canvas *canvas, tempera_format format, uint8_t **bytes,
                                     size_t *size, tempera_report *report)
{
    buffer file = {0};
    tempera_status status = encode(canvas, format, &file, report);
    if (status != TEMPERA_OK)
        buffer_free(&file);
    *bytes = (uint8_t *)file.bytes;
    *size = file.size;
    return status;
}

static tempera_status write_as(tempera_canvas *canvas, tempera_format format, const char *path,
                               tempera_report *report)
{
    if (!path)
        return report_error(report, NO_PLACE, "the file's name is NULL");
    buffer file = {0};
    tempera_status status = encode(canvas, format, &file, report);
    if (status == TEMPERA_OK)
        status = file_write(path, file.bytes, file.size, report);
    buffer_free(&file);
    return status;
}

tempera_status tempera_canvas_write(tempera_canvas *canvas, const char *path,
                                    tempera_report *report)
{
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
        if (!path || file_has_extension(path, EXTENSIONS[i]))
            return write_as(canvas, (tempera_format)i, path, report);
    report_error(report, NO_PLACE, "a canvas cannot be written as '%s'", path);
    return report_hint(report, "end the name with .png, .svg or .pdf; tempera_render_canvas writes "
                               "the other formats");
}

tempera_status tempera_canvas_write_svg(tempera_canvas *canvas, const char *path,
                                        tempera_report *report)
{
    return write_as(canvas, TEMPERA_FORMAT_SVG, path, report);
}
