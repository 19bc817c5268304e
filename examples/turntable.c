// Reads a model once, and turns it through an animation: ./turntable model.glb out.gif
// The output may also be an .apng, .mp4, .webm or .html file, or a folder.
#include <stdio.h>
#include <tempera/jobs.h>

#define FRAMES 90

static tempera_status draw(void *mesh, int32_t frame, tempera_canvas *c, tempera_report *report)
{
    (void)report;
    tempera_canvas_set_view(c, TEMPERA_DEF(view, .at = {0, 1.6, 5.4}));
    tempera_canvas_rotate(c, (tempera_vec3){0, 0, 1}, -20);
    tempera_canvas_rotate(c, (tempera_vec3){0, 1, 0}, 360.0 * frame / FRAMES);
    return tempera_canvas_add_mesh(c, mesh, TEMPERA_DEF(material, .gloss = 0.3));
}

int main(int count, char **words)
{
    tempera_report *report;
    if (count != 3 || tempera_report_create(&report) != TEMPERA_OK) {
        fputs("usage: turntable MODEL OUTPUT\n", stderr);
        return 1;
    }
    tempera_mesh *mesh;
    const char *output = words[2];
    tempera_status status =
        tempera_mesh_create(TEMPERA_DEF(mesh_def, .path = words[1], .fit = 2), &mesh, report);
    if (status == TEMPERA_OK)
        status = tempera_render_canvas(
            TEMPERA_DEF(animation_def, .canvas = TEMPERA_DEF(canvas_def, 480, 480, 0xFFF7F5F0),
                        .frame_count = FRAMES, .draw = draw, .user = mesh,
                        .draws_in_parallel = true),
            TEMPERA_DEF(render_def, .outputs = &output, .output_count = 1), NULL, report);
    for (size_t i = 0; i < tempera_report_count(report); i++)
        fprintf(stderr, "%s\n", tempera_report_message(report, i));
    tempera_mesh_destroy(mesh);
    tempera_report_destroy(report);
    return status != TEMPERA_OK;
}
