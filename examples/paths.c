// Paths, gradients, a clip and a picture: ./paths photo.jpg writes paths.png and paths.svg.
#include <tempera/renderer.h>

#define HEART "M 0 110 C -210 -20 -70 -170 0 -60 C 70 -170 210 -20 0 110 Z"

static void draw(tempera_canvas *c, tempera_picture *photo)
{
    const tempera_stop stops[] = {{0, 0xFFFFC233}, {0.5, 0xFFF0524F}, {1, 0xFF8E5CD9}};
    const tempera_gradient *dusk =
        TEMPERA_DEF(gradient, stops, 3, .from = {0, -30}, .to = {0, -130});
    const tempera_path *heart = TEMPERA_DEF(path, HEART);

    tempera_canvas_translate(c, (tempera_vec3){170, 180, 0});
    for (int petal = 0; petal < 12; petal++) {
        tempera_canvas_add_path(c, TEMPERA_DEF(path, "M 0 -28 Q 34 -90 0 -132 Q -34 -90 0 -28 Z"),
                                TEMPERA_DEF(style, .fill_gradient = dusk));
        tempera_canvas_rotate(c, (tempera_vec3){0, 0, 1}, 30);
    }
    tempera_canvas_add_path(c, TEMPERA_DEF(path, "M 150 0 c 40 -60 60 60 120 0"),
                            TEMPERA_DEF(style, .stroke = 0xFFDFE7FF, 3, .head = TEMPERA_HEAD_END));
    tempera_canvas_translate(c, (tempera_vec3){410, 0, 0});
    tempera_canvas_save(c);
    tempera_canvas_clip(c, heart);
    tempera_canvas_add_picture(c, photo, (tempera_vec2){0, 0}, (tempera_vec2){0, 260});
    tempera_canvas_restore(c);
    tempera_canvas_add_path(c, heart,
                            TEMPERA_DEF(style, .stroke = 0xFFFFFFFF, 5, TEMPERA_JOIN_ROUND));
}

int main(int count, char **words)
{
    tempera_picture *photo;
    tempera_canvas *canvas = NULL;
    const char *path = count > 1 ? words[1] : "photo.jpg";
    tempera_status status = tempera_picture_create(TEMPERA_DEF(picture_def, path), &photo, NULL);
    if (status == TEMPERA_OK)
        status =
            tempera_canvas_create(TEMPERA_DEF(canvas_def, 760, 360, 0xFF141A2E), &canvas, NULL);
    if (status == TEMPERA_OK) {
        draw(canvas, photo);
        status = tempera_canvas_write(canvas, "paths.png", NULL);
    }
    if (status == TEMPERA_OK)
        status = tempera_canvas_write(canvas, "paths.svg", NULL);
    tempera_canvas_destroy(canvas);
    tempera_picture_destroy(photo);
    return status != TEMPERA_OK;
}
