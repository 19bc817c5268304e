// The `image` element: a PNG or JPEG picture within the file, or in a file beside it.
#include "base/file.h"
#include "renderer/import/companion.h"
#include "renderer/import/image_file.h"
#include "renderer/import/svg/reader.h"
#include "renderer/import/uri.h"

/// A picture from elsewhere on the disk would end up in the output, so only the file's own folder,
/// and those within it, may be named.
static tempera_status read_linked(const svg_state *state, const char *link, buffer *path,
                                  buffer *out)
{
    const svg_file *file = state->reader->file;
    uri_append_decoded(out, link);
    TRY(buffer_status(out));
    const char *name = buffer_text(out);
    if (uri_is_absolute(name) || *name == '/' || strncmp(name, "../", 3) == 0 ||
        strstr(name, "/../")) {
        svg_error(state,
                  "this <image> is at '%.*s', outside the picture's folder, and is not fetched",
                  quoted_size(link, strlen(link)), link);
        return report_hint(file->report, "embed it in the SVG file, or put it beside that");
    }
    file_path_beside(path, file->source.name, name);
    TRY(buffer_status(path));
    buffer_clear(out);
    if (file->note_input)
        TRY(file->note_input(file->context, path->bytes));
    if (!companion_is_file(path->bytes))
        return svg_error(state, "cannot find the picture '%s'", path->bytes);
    return file_read(path->bytes, BITMAP_LARGEST_FILE, state->element->place, out, file->report);
}

static tempera_status decode(const svg_state *state, const char *link, bitmap *out)
{
    buffer path = {0}, bytes = {0};
    tempera_status status = !uri_holds_data(link) ? read_linked(state, link, &path, &bytes)
                            : uri_append_data(&bytes, link)
                                ? buffer_status(&bytes)
                                : svg_error(state, "the data of this <image> is broken");
    image_source source = {(const uint8_t *)buffer_text(&bytes), bytes.size,
                           path.size ? path.bytes : "<image>", state->element->place};
    if (status == TEMPERA_OK)
        status = image_file_decode(&source, IMAGE_AS_SHOWN, out, state->reader->file->report);
    buffer_free(&path);
    buffer_free(&bytes);
    return status;
}

static tempera_status read_once(const svg_state *state, const char *link)
{
    svg_reader *reader = state->reader;
    if (state->element->cached)
        return TEMPERA_OK;
    bitmap *image = ARENA_NEW(&reader->picture->pool, bitmap, 1);
    TRY(status_of_memory(image && ARRAY_PUSH(&reader->picture->images, image)));
    TRY(decode(state, link, image));
    state->element->cached = image;
    reader->pixel_count += (size_t)image->width * (size_t)image->height;
    if (reader->pixel_count <= BITMAP_MAX_PIXELS)
        return TEMPERA_OK;
    return svg_error(state, "the pictures in this file pass the limit of %d pixels",
                     BITMAP_MAX_PIXELS);
}

tempera_status svg_draw_image(const svg_state *state)
{
    const char *link = svg_attribute(state->element, "href");
    if (!link || !*link || state->is_clip || !svg_is_visible(state))
        return TEMPERA_OK;
    TRY(read_once(state, link + strspn(link, " ")));
    const bitmap *image = state->element->cached;
    box2 pixels = {{0, 0}, {image->width, image->height}};
    vec2 at = svg_point(state, "x", "y");
    double height = svg_measure(state, "height", SVG_DOWN, -1);
    double width = svg_measure(state, "width", SVG_ACROSS,
                               height < 0 ? image->width : height * image->width / image->height);
    box2 port = {at, vec2_add(at, (vec2){width, height < 0 ? width * image->height / image->width
                                                           : height})};
    const char *aspect = svg_attribute(state->element, "preserveAspectRatio");
    bool clips = aspect && strstr(aspect, "slice");
    if (clips)
        TRY(svg_begin_box_clip(state, port));
    svg_step step = {SVG_IMAGE, .place = svg_within(state->place, svg_fit(pixels, port, aspect)),
                     .paint = {.color = 0xFFFFFFFF, .image = image}};
    path_rect(&state->reader->outline, pixels, 0);
    TRY(svg_keep_outline(state->reader, &step.outline));
    svg_extend(state, step.outline, &step.place);
    TRY(svg_add_step(state, step));
    return clips ? svg_end_group(state) : TEMPERA_OK;
}
