// A mesh from arrays, with an arrow, a dot and a label in space. Writes mesh.png.
#include <math.h>
#include <tempera/renderer.h>

#define SIDE 81

static tempera_vec3 vertices[SIDE * SIDE];
static tempera_color colors[SIDE * SIDE];
static uint32_t indices[SIDE * SIDE * 6];

static tempera_status make_ripple(tempera_mesh **out)
{
    size_t count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        double x = column / 20.0 - 2, z = row / 20.0 - 2, r = hypot(x, z), y = cos(5 * r) * exp(-r);
        uint32_t warmth = (uint32_t)(160 * (y + 0.58));
        vertices[i] = (tempera_vec3){x, y, z};
        colors[i] = 0xFF000000 | warmth * warmth / 255 << 16 | (110 + warmth / 2) << 8 |
                    (250 - warmth * 3 / 5);
        const uint32_t square[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        for (int k = 0; k < 6 && column < SIDE - 1 && row < SIDE - 1; k++)
            indices[count++] = square[k];
    }
    return tempera_mesh_create(
        TEMPERA_DEF(mesh_def, .vertices = vertices, .vertex_count = sizeof colors / sizeof *colors,
                    .colors = colors, .indices = indices, .index_count = count, .crease = 60),
        out, NULL);
}

int main(void)
{
    tempera_mesh *mesh;
    tempera_canvas *c = NULL;
    tempera_status status = make_ripple(&mesh);
    if (status == TEMPERA_OK)
        status = tempera_canvas_create(TEMPERA_DEF(canvas_def, 960, 540, 0xFFFFFFFF), &c, NULL);
    if (status == TEMPERA_OK) {
        const tempera_vec3 axis[] = {{0, -1, 0}, {0, 1.7, 0}}, peak = {0, 1, 0};
        tempera_canvas_set_view(c, TEMPERA_DEF(view, .at = {4.2, 4, 6.4}, .look_at = {0, 0.1, 0}));
        tempera_canvas_add_mesh(c, mesh, TEMPERA_DEF(material, .gloss = 0.25));
        tempera_canvas_add_line3(c, axis, 2,
                                 TEMPERA_DEF(style, .stroke = 0xFF1F2430, 2,
                                             .head = TEMPERA_HEAD_END,
                                             .behind = TEMPERA_BEHIND_DASH));
        tempera_canvas_add_dot(c, peak, 5, TEMPERA_DEF(style, .fill = 0xFFE5484D));
        tempera_canvas_add_label(c, "$y = e^{-r} \\cos 5r$", peak,
                                 TEMPERA_DEF(text_style, .size = 26, .offset = {20, -12}));
        status = tempera_canvas_write(c, "mesh.png", NULL);
    }
    tempera_canvas_destroy(c);
    tempera_mesh_destroy(mesh);
    return status != TEMPERA_OK;
}
