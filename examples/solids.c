// Solids, materials and two lights, with soft shadows on a floor. Writes solids.png.
#include <stdio.h>
#include <tempera/renderer.h>

#define SOLID(...) TEMPERA_DEF(solid, __VA_ARGS__)
#define LOOK(...) TEMPERA_DEF(material, __VA_ARGS__)

static void draw(tempera_canvas *c)
{
    const tempera_light_source lights[] = {
        {sizeof *lights, {-2, 3, 2}, .color = 0xFFFFEFD6, .shadows = true, .softness = 12},
        {sizeof *lights, {5, 3, 6}, .is_point = true, .color = 0xFF9FBCFF, .strength = 0.6}};
    tempera_canvas_set_view(c, TEMPERA_DEF(view, .at = {1.5, 4, 9.5}, .look_at = {0, 0.8, 0},
                                           .fov = 24, .ambient = 0.5, .lights = lights,
                                           .light_count = 2));
    tempera_canvas_add_solid(c, SOLID(TEMPERA_SOLID_BOX, .size = {40, 0, 40}),
                             LOOK(.show = TEMPERA_SHOW_SHADOWS));
    tempera_canvas_add_solid(c, SOLID(TEMPERA_SOLID_SPHERE, {-0.1, 0.7, 1.1}, .radius = 0.7),
                             LOOK(.fill = 0xFFF0524F, .gloss = 0.6, .shininess = 60));
    tempera_canvas_add_solid(
        c, SOLID(TEMPERA_SOLID_CONE, {1.3, 1.1, -1}, .radius = 0.8, .height = 2.2),
        LOOK(.fill = 0xFF14B8A2, .gloss = 0.2));
    tempera_canvas_add_solid(
        c, SOLID(TEMPERA_SOLID_TORUS, {-1.9, 1.1, -0.3}, .radius = 0.82, .axis = {1, 0, 2}),
        LOOK(.fill = 0xFFFFC233, .gloss = 0.5));
    tempera_canvas_translate(c, (tempera_vec3){2.3, 0.5, 0.9});
    tempera_canvas_rotate(c, (tempera_vec3){0, 1, 0}, 40);
    tempera_canvas_add_solid(c, SOLID(TEMPERA_SOLID_BOX, .size = {1, 1, 1}),
                             LOOK(.fill = 0x804A86F0, .stroke = 0xFF1F3F80, .stroke_width = 2));
}

int main(void)
{
    tempera_canvas *canvas;
    tempera_status status =
        tempera_canvas_create(TEMPERA_DEF(canvas_def, 960, 540, 0xFFF7F5F0), &canvas, NULL);
    if (status == TEMPERA_OK) {
        draw(canvas); // A failure sticks in the canvas, and writing returns it.
        status = tempera_canvas_write(canvas, "solids.png", NULL);
    }
    if (status != TEMPERA_OK)
        fprintf(stderr, "solids: %s\n", tempera_status_text(status));
    tempera_canvas_destroy(canvas);
    return status != TEMPERA_OK;
}
