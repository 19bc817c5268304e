#include "tests/support/easel.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/scenes.h"

struct easel easel;

static const char *scene_of(const char *keys, const char *items)
{
    static char text[4096];
    snprintf(text, sizeof text, "{size: [%d, %d],\n%s,\noverlay: [%s]}\n", EASEL_SIDE, EASEL_SIDE,
             keys, items);
    return text;
}

void easel_draw(const char *keys, const char *items, int32_t frame)
{
    LOAD_SCENE(scene_of(keys, items));
    memcpy(easel.pixels, scene_pixels(frame), sizeof easel.pixels);
    snprintf(easel.trace, sizeof easel.trace, "%s", scene_trace(frame));
}

void easel_draw_on(const char *background, const char *items)
{
    char keys[256];
    snprintf(keys, sizeof keys, "background: %s", background);
    easel_draw(keys, items, 0);
}

void easel_expect_fault(const char *items, const char *words)
{
    const char *messages = FAULTS_OF(scene_of("frames: 2", items));
    cr_expect(strstr(messages, words), "%s gave: %s", items, messages);
}

tempera_color easel_pixel(int x, int y)
{
    return color_of_bytes(easel.pixels[y][x]);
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
