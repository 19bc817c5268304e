#include "tests/support/scenes.h"

#include "base/random.h"
#include "scenes/eval/frame.h"
#include "scenes/eval/keys.h"
#include "scenes/model/item_keys.h"

static tempera_scene *scene;
static tempera_report *report;

static uint8_t *pixels;
static int32_t drawn_frame;

void adopt_scene(tempera_scene *loaded)
{
    tempera_scene_destroy(scene);
    scene = loaded;
    drawn_frame = -1;
    tempera_report_destroy(report);
    cr_assert_eq(tempera_report_create(&report), TEMPERA_OK);
}

static tempera_status try_loading(tempera_scene_def def)
{
    adopt_scene(NULL);
    def.struct_size = sizeof def;
    return tempera_scene_load(&def, &scene, report);
}

const tempera_scene *loaded_scene(void)
{
    return scene;
}

const char *scene_messages(void)
{
    return messages_of(report);
}

const tempera_scene *load_scene_def(tempera_scene_def def)
{
    tempera_status status = try_loading(def);
    cr_assert_eq(status, TEMPERA_OK, "%s", scene_messages());
    return scene;
}

const char *errors_of_def(tempera_scene_def def)
{
    tempera_status status = try_loading(def);
    if (status == TEMPERA_OK)
        status = tempera_scene_validate(scene, report);
    cr_assert_eq(status, TEMPERA_BAD_INPUT, "no error in: %.300s", def.text ? def.text : def.path);
    return scene_messages();
}

const uint8_t *scene_pixels(int32_t frame)
{
    if (frame == drawn_frame)
        return pixels;
    free(pixels);
    pixels = malloc(4 * (size_t)scene->width * scene->height);
    tempera_workspace *workspace;
    cr_assert_eq(tempera_workspace_create(scene, &workspace), TEMPERA_OK);
    tempera_image image = {pixels, scene->width, scene->height};
    tempera_status status = tempera_workspace_draw(workspace, frame, &image, report);
    tempera_workspace_destroy(workspace);
    cr_assert_eq(status, TEMPERA_OK, "%s", scene_messages());
    drawn_frame = frame;
    return pixels;
}

tempera_color scene_pixel(int32_t frame, int32_t x, int32_t y)
{
    if (x < 0 || x >= scene->width || y < 0 || y >= scene->height)
        cr_assert_fail("%d, %d is outside the picture", x, y);
    return color_of_bytes(scene_pixels(frame) + 4 * ((size_t)y * scene->width + x));
}

uint64_t scene_hash(int32_t frame)
{
    return hash_name((const char *)scene_pixels(frame), 4 * (size_t)scene->width * scene->height);
}

int scene_count_in(int32_t frame, tempera_color color, int left, int top, int right, int bottom)
{
    int count = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            count += scene_pixel(frame, x, y) == color;
    return count;
}

int scene_count(int32_t frame, tempera_color color)
{
    return scene_count_in(frame, color, 0, 0, scene->width, scene->height);
}

double scene_coverage_in(int32_t frame, int left, int top, int right, int bottom)
{
    double sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            sum += color_alpha(scene_pixel(frame, x, y));
    return sum / 255;
}

double scene_coverage(int32_t frame)
{
    return scene_coverage_in(frame, 0, 0, scene->width, scene->height);
}

const char *scene_trace(int32_t frame)
{
    tempera_workspace *workspace;
    const char *line;
    cr_assert_eq(tempera_workspace_create(scene, &workspace), TEMPERA_OK);
    tempera_status status = tempera_workspace_trace(workspace, frame, &line, report);
    cr_assert_eq(status, TEMPERA_OK, "%s", scene_messages());
    line = format_text("%s", line);
    tempera_workspace_destroy(workspace);
    return line;
}

const char *scene_text(const char *id, int32_t frame)
{
    const item *subject = NULL;
    for (size_t i = 0; i < scene->items.count; i++)
        if (scene->items.items[i]->id && strcmp(scene->items.items[i]->id, id) == 0)
            subject = scene->items.items[i];
    if (!subject)
        return "no such item";
    frame_state state = {.scene = scene};
    frame_begin(&state, frame, report);
    item_context context = frame_context(&state, subject);
    const key_spec *key = key_named(subject->kind->keys, "text");
    const char *text =
        format_text("%s", item_exists(&context) ? key_string(&context, key) : "absent");
    tempera_status status = state.status;
    frame_free(&state);
    cr_assert_eq(status, TEMPERA_OK, "%s", scene_messages());
    return text;
}
