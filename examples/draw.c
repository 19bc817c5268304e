// Draws two crossing squares and a caption into a framebuffer, and saves it: ./draw out.png
#include <stdio.h>
#include <tempera/renderer.h>

#define WIDTH 480
#define HEIGHT 360

static uint8_t framebuffer[HEIGHT][2048]; // A row may be longer than its pixels.

static void draw(tempera_canvas *canvas)
{
    const tempera_vec3 level[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}};
    const tempera_vec3 upright[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    tempera_canvas_set_view(canvas, TEMPERA_DEF(view, .at = {3.5, 3, 5}));
    tempera_canvas_add_face(canvas, level, 4, TEMPERA_DEF(style, .fill = 0xFF2F6FDE));
    tempera_canvas_add_face(canvas, upright, 4, TEMPERA_DEF(style, .fill = 0xD0F08A24));
    tempera_canvas_add_circle(canvas, (tempera_vec2){28, 29}, 7,
                              TEMPERA_DEF(style, .fill = 0xFF12A594));
    tempera_canvas_add_text(canvas, "Drawn from C", (tempera_vec2){44, 36}, NULL);
}

int main(int argc, char **argv)
{
    tempera_image image = {framebuffer[0], WIDTH, HEIGHT, sizeof framebuffer[0]};
    tempera_canvas_def def = {sizeof def, WIDTH, HEIGHT, .background = 0xFFF7F5F0};
    tempera_canvas *canvas;
    tempera_status status = tempera_canvas_create(&def, &canvas, NULL);
    if (status == TEMPERA_OK) {
        draw(canvas); // A failure sticks in the canvas, and painting returns it.
        status = tempera_canvas_paint(canvas, &image, NULL);
    }
    if (status == TEMPERA_OK)
        status = tempera_image_write_png(&image, argc > 1 ? argv[1] : "draw.png", NULL);
    if (status != TEMPERA_OK)
        fprintf(stderr, "draw: %s\n", tempera_status_text(status));
    tempera_canvas_destroy(canvas);
    return status != TEMPERA_OK;
}
