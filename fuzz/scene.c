// Any text as a scene: it is loaded, and its first frames are traced and, if small, drawn.
#include <string.h>
#include <tempera/scenes.h>

#include "base/array.h"
#include "fuzz/fuzz.h"

enum {
    LARGEST_SIDE = 128,
    FRAMES = 2,
};

static tempera_status draw_frames(const tempera_scene *scene, tempera_report *report)
{
    static uint8_t pixels[4 * LARGEST_SIDE * LARGEST_SIDE];
    tempera_image image = {pixels, tempera_scene_width(scene), tempera_scene_height(scene), 0};
    bool is_small = image.width <= LARGEST_SIDE && image.height <= LARGEST_SIDE;
    tempera_workspace *workspace;
    tempera_status status = tempera_workspace_create(scene, &workspace);
    for (int32_t frame = 0; frame < FRAMES && frame < tempera_scene_frame_count(scene); frame++) {
        const char *line;
        if (status == TEMPERA_OK)
            status = tempera_workspace_trace(workspace, frame, &line, report);
        if (status == TEMPERA_OK && is_small)
            status = tempera_workspace_draw(workspace, frame, &image, report);
    }
    tempera_workspace_destroy(workspace);
    return status;
}

/// So that the files which a scene names are all within a folder that does not exist.
static bool may_name_absolute_path(const uint8_t *bytes, size_t size)
{
    static const char *const keys[] = {"file",    "font",     "data", "include",
                                       "texture", "pictures", "logo"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (memmem(bytes, size, keys[i], strlen(keys[i])))
            return memchr(bytes, '/', size) || memchr(bytes, '\\', size);
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!size || may_name_absolute_path(bytes, size))
        return 0;
    tempera_report *report = fuzz_begin();
    tempera_scene_def def = {.struct_size = sizeof def,
                             .path = "no-such-folder/scene.yaml",
                             .text = (const char *)bytes,
                             .text_size = size,
                             .scale = 0.05};
    tempera_scene *scene;
    tempera_status status = tempera_scene_load(&def, &scene, report);
    if (status == TEMPERA_OK)
        status = draw_frames(scene, report);
    tempera_scene_destroy(scene);
    return fuzz_end(status, report);
}
