#include "tests/support/easel.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <tempera/scenes.h>

struct easel easel;

static tempera_status try_drawing(const char *keys, const char *items, int32_t frame)
{
    char text[4096];
    snprintf(text, sizeof text, "{size: [%d, %d],\n%s,\noverlay: [%s]}\n", EASEL_SIDE, EASEL_SIDE,
             keys, items);
    tempera_report *report;
    cr_assert_eq(tempera_report_create(&report), TEMPERA_OK);
    tempera_scene *scene;
    tempera_workspace *workspace = NULL;
    const char *line = "";
    tempera_status status = tempera_scene_load(
        &(tempera_scene_def){sizeof(tempera_scene_def), .text = text}, &scene, report);
    status = status ? status : tempera_workspace_create(scene, &workspace);
    status = status ? status
                    : tempera_workspace_draw(
                          workspace, frame,
                          &(tempera_image){easel.pixels[0][0], EASEL_SIDE, EASEL_SIDE}, report);
    status = status ? status : tempera_workspace_trace(workspace, frame, &line, report);
    snprintf(easel.trace, sizeof easel.trace, "%s", status ? "" : line);
    snprintf(easel.message, sizeof easel.message, "%s",
             tempera_report_count(report) ? tempera_report_message(report, 0) : "");
    tempera_workspace_destroy(workspace);
    tempera_scene_destroy(scene);
    tempera_report_destroy(report);
    return status;
}

void easel_draw(const char *keys, const char *items, int32_t frame)
{
    tempera_status status = try_drawing(keys, items, frame);
    cr_assert_eq(status, TEMPERA_OK, "%s", easel.message);
}

void easel_draw_on(const char *background, const char *items)
{
    char keys[256];
    snprintf(keys, sizeof keys, "background: %s", background);
    easel_draw(keys, items, 0);
}

void easel_expect_fault(const char *items, const char *words)
{
    tempera_status status = try_drawing("frames: 2", items, 1);
    cr_expect(status == TEMPERA_BAD_INPUT && strstr(easel.message, words), "%s gave: %s", items,
              easel.message);
}

tempera_color easel_pixel(int x, int y)
{
    const uint8_t *bytes = easel.pixels[y][x];
    return (tempera_color)bytes[3] << 24 | bytes[0] << 16 | bytes[1] << 8 | bytes[2];
}

int easel_count(tempera_color color)
{
    int count = 0;
    for (int y = 0; y < EASEL_SIDE; y++)
        for (int x = 0; x < EASEL_SIDE; x++)
            count += easel_pixel(x, y) == color;
    return count;
}

void easel_expect_true(const char *keys, const char *items, int32_t frame, const char *expression)
{
    char with_lamp[2048];
    snprintf(with_lamp, sizeof with_lamp, "%s, rect: {size: 2, fill: \"if(%s, lime, red)\"}", items,
             expression);
    easel_draw(keys, with_lamp, frame);
    cr_expect_eq(easel_pixel(0, 0), 0xFF00FF00, "%s is false", expression);
}
