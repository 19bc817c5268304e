// The public picture: pixels or an SVG drawing, to paint flat or to lay on faces.
#include <string.h>

#include "base/file.h"
#include "base/sized.h"
#include "renderer/canvas/canvas.h"
#include "renderer/image.h"
#include "renderer/import/image_file.h"
#include "renderer/import/svg/svg_file.h"

struct tempera_picture {
    shared life;
    bitmap pixels; ///< It has none if it is a drawing.
    svg_picture drawing;
    tempera_color ink;
    _Atomic(mipmap *) texture; ///< Made by whichever thread first needs it.
};

static void free_picture(shared *life)
{
    tempera_picture *picture = (tempera_picture *)life;
    free(picture->pixels.pixels);
    svg_picture_free(&picture->drawing);
    free(picture->texture);
    free(picture);
}

static tempera_status read_file(const char *path, tempera_picture *out, tempera_report *report)
{
    bool is_svg = file_has_extension(path, "svg");
    buffer file = {0};
    tempera_status status =
        file_read(path, is_svg ? SVG_LARGEST_FILE : BITMAP_LARGEST_FILE, NO_PLACE, &file, report);
    svg_file text = {{path, buffer_text(&file), file.size, 0}, .report = report};
    image_source bytes = {(const uint8_t *)buffer_text(&file), file.size, path, NO_PLACE};
    if (status == TEMPERA_OK)
        status = is_svg ? svg_file_read(&text, &out->drawing)
                        : image_file_decode(&bytes, IMAGE_AS_SHOWN, &out->pixels, report);
    buffer_free(&file);
    return status;
}

static tempera_status copy_pixels(const tempera_image *image, bitmap *out, tempera_report *report)
{
    TRY(image_check_target(image, image->width, image->height, report));
    TRY(stored_image_check_size(&(image_source){.name = "the image"}, (uint64_t)image->width,
                                (uint64_t)image->height, report));
    size_t row_size = (size_t)image->width * 4;
    *out = (bitmap){malloc(row_size * (size_t)image->height), image->width, image->height};
    if (!out->pixels)
        return TEMPERA_NO_MEMORY;
    for (int32_t y = 0; y < image->height; y++)
        memcpy(out->pixels + (size_t)y * row_size, image->pixels + y * image_stride(image),
               row_size);
    return TEMPERA_OK;
}

tempera_status tempera_picture_create(const tempera_picture_def *def, tempera_picture **out,
                                      tempera_report *report)
{
    *out = NULL;
    tempera_picture_def ours;
    TRY(definition_read(&ours, sizeof ours, def, report));
    if (!ours.path == !ours.image)
        return report_error(report, NO_PLACE, "a picture needs either a path or an image");
    tempera_picture *picture = calloc(1, sizeof *picture);
    TRY(status_of_memory(picture));
    shared_begin(&picture->life, free_picture);
    picture->ink = ours.ink ? ours.ink : 0xFF000000;
    tempera_status status = ours.image ? copy_pixels(ours.image, &picture->pixels, report)
                                       : read_file(ours.path, picture, report);
    if (status == TEMPERA_OK)
        *out = picture;
    else
        tempera_picture_destroy(picture);
    return status;
}

void tempera_picture_destroy(tempera_picture *picture)
{
    if (picture)
        shared_release(&picture->life);
}

tempera_vec2 tempera_picture_size(const tempera_picture *picture)
{
    const bitmap *pixels = &picture->pixels;
    return pixels->pixels ? (vec2){pixels->width, pixels->height} : picture->drawing.size;
}

tempera_status canvas_use_texture(tempera_canvas *canvas, tempera_picture *picture,
                                  const mipmap **out)
{
    TRY(canvas_require(canvas, picture->pixels.pixels,
                       "a texture is made of pixels, and cannot be an SVG"));
    if (!picture->texture) {
        mipmap *made, *none = NULL;
        TRY(canvas_note(canvas, mipmap_create(&picture->pixels, true, &made)));
        if (!atomic_compare_exchange_strong(&picture->texture, &none, made))
            free(made);
    }
    *out = picture->texture;
    return canvas_hold(canvas, &picture->life);
}

tempera_status tempera_canvas_add_picture(tempera_canvas *canvas, tempera_picture *picture,
                                          tempera_vec2 center, tempera_vec2 size)
{
    TRY(canvas_require(canvas, picture, "the picture is NULL"));
    TRY(canvas_require(canvas, ARE_FINITE(&center, 1) && is_length(size.x) && is_length(size.y),
                       "a picture's place must be finite, and its size not negative"));
    TRY(canvas_hold(canvas, &picture->life));
    TRY(canvas_end_world(canvas));
    vec2 own = tempera_picture_size(picture);
    double across = size.x > 0 ? size.x / own.x : 1, down = size.y > 0 ? size.y / own.y : across;
    vec2 stretch = {size.x > 0 ? across : down, down};
    vec2 corner = {center.x - stretch.x * own.x / 2, center.y - stretch.y * own.y / 2};
    transform2 centred = transform2_place(stretch, 0, corner), outer = canvas_flat_place(canvas);
    transform2 place = transform2_compose(&outer, &centred);
    return canvas_explain_nesting(
        canvas, picture->pixels.pixels
                    ? paint_add_image(&canvas->list, &picture->pixels, &place, 1)
                    : svg_picture_paint(&picture->drawing, &canvas->list, &place, picture->ink, 1));
}
