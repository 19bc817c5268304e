#include "tests/support/preview.h"

static int32_t drawn_frame;
static const char *trace;

static const char *scene_of(const char *keys, const char *items)
{
    return format_text("{size: [%d, %d],\n%s,\noverlay: [%s]}\n", PREVIEW_SIDE, PREVIEW_SIDE, keys,
                       items);
}

void preview_draw(const char *keys, const char *items, int32_t frame)
{
    LOAD_SCENE(scene_of(keys, items));
    scene_pixels(frame);
    trace = scene_trace(frame);
    drawn_frame = frame;
}

void preview_draw_on(const char *background, const char *items)
{
    preview_draw(format_text("background: %s", background), items, 0);
}

void preview_expect_error(const char *items, const char *words)
{
    const char *messages = ERRORS_OF(scene_of("frames: 2", items));
    cr_expect(strstr(messages, words), "%s gave: %s", items, messages);
}

void preview_expect_true(const char *keys, const char *items, int32_t frame, const char *expression)
{
    preview_draw(keys,
                 format_text("%s, rect: {size: 2, fill: \"if(%s, lime, red)\"}", items, expression),
                 frame);
    cr_expect_eq(preview_pixel(0, 0), LIME, "%s is false", expression);
}

tempera_color preview_pixel(int x, int y)
{
    return scene_pixel(drawn_frame, x, y);
}

int preview_count(tempera_color color)
{
    return scene_count(drawn_frame, color);
}

const char *preview_trace(void)
{
    return trace;
}
