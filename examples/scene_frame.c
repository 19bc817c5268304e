// Loads a scene and draws one of its frames into memory, then saves that as a PNG.
// Usage: scene_frame SCENE N OUT.png
#include <stdio.h>
#include <stdlib.h>
#include <tempera/renderer.h>
#include <tempera/scenes.h>

static tempera_status save_frame(const tempera_scene *scene, int32_t frame, const char *path,
                                 tempera_report *report)
{
    tempera_image image = {.width = tempera_scene_width(scene),
                           .height = tempera_scene_height(scene)};
    image.pixels = malloc((size_t)image.width * (size_t)image.height * 4);

    // A scene can be shared among threads; each needs a workspace of its own.
    tempera_workspace *workspace = NULL;
    tempera_status status =
        image.pixels ? tempera_workspace_create(scene, &workspace) : TEMPERA_NO_MEMORY;
    if (status == TEMPERA_OK)
        status = tempera_workspace_draw(workspace, frame, &image, report);
    if (status == TEMPERA_OK)
        status = tempera_image_write_png(&image, path, report);
    tempera_workspace_destroy(workspace);
    free(image.pixels);
    return status;
}

int main(int count, char **words)
{
    tempera_report *report;
    if (count != 4 || tempera_report_create(&report) != TEMPERA_OK) {
        fputs("usage: scene_frame SCENE N OUT.png\n", stderr);
        return EXIT_FAILURE;
    }
    tempera_scene *scene;
    tempera_scene_def def = {.struct_size = sizeof def, .path = words[1]};
    tempera_status status = tempera_scene_load(&def, &scene, report);
    if (status == TEMPERA_OK)
        status = save_frame(scene, (int32_t)strtol(words[2], NULL, 10), words[3], report);
    for (size_t i = 0; i < tempera_report_count(report); i++)
        fprintf(stderr, "%s\n", tempera_report_message(report, i));
    tempera_scene_destroy(scene);
    tempera_report_destroy(report);
    return status == TEMPERA_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
