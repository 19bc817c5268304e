// Any text as a VisualCube URL: it is drawn, or refused with a message.
#include <string.h>
#include <tempera/scenes.h>

#include "fuzz/fuzz.h"

enum {
    SIDE = 32
};

static tempera_status draw(const char *url, tempera_report *report)
{
    const char *const options[] = {"url", url, "size", "32x32"};
    const tempera_cube_figure figure = {sizeof figure, .options = options, .option_count = 2};
    uint8_t pixels[SIDE * SIDE * 4];
    tempera_scene *scene;
    tempera_workspace *workspace = NULL;
    tempera_status status = tempera_cube_figure_load(&figure, &scene, report);
    if (status == TEMPERA_OK)
        status = tempera_workspace_create(scene, &workspace);
    if (status == TEMPERA_OK)
        status =
            tempera_workspace_draw(workspace, 0, &(tempera_image){pixels, SIDE, SIDE, 0}, report);
    tempera_workspace_destroy(workspace);
    tempera_scene_destroy(scene);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tempera_report *report = fuzz_begin();
    char *url = strndup((const char *)bytes, size);
    tempera_status status = url ? draw(url, report) : TEMPERA_NO_MEMORY;
    free(url);
    return fuzz_end(status, report);
}
