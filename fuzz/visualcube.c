// Any text as a VisualCube URL: it is drawn, or refused with a message.
#include <stdlib.h>
#include <string.h>
#include <tempera/scenes.h>

enum {
    SIDE = 32
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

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
        status = tempera_workspace_draw(workspace, 0, pixels, 0, report);
    tempera_workspace_destroy(workspace);
    tempera_scene_destroy(scene);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *url = strndup((const char *)bytes, size);
    tempera_report *report = NULL;
    if (url && tempera_report_create(&report) == TEMPERA_OK) {
        tempera_status status = draw(url, report);
        if (status != TEMPERA_OK &&
            (status != TEMPERA_BAD_INPUT || tempera_report_count(report) == 0))
            abort();
    }
    tempera_report_destroy(report);
    free(url);
    return 0;
}
