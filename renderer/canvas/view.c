// The camera, the lights and the panel of a canvas's worlds.
#include "renderer/canvas/canvas.h"

static const double MAX_STRENGTH = 1000, MAX_SOFTNESS = 60;

static bool is_direction(vec3 direction)
{
    return vec3_length(direction) > 0 && isfinite(vec3_length(direction));
}

static tempera_status check_view(tempera_canvas *canvas, const tempera_view *view)
{
    canvas_require(
        canvas, is_direction(vec3_sub(view->at, view->look_at)) && isfinite(vec3_length(view->up)),
        "the camera must be finite, and stand apart from what it looks at");
    canvas_require(canvas, view->fov >= 0 && view->fov < 180 && is_length(view->height),
                   "the view's fov must be between 0 and 180, and its height positive");
    canvas_require(canvas,
                   view->light_count || view->light != TEMPERA_LIGHT_FIXED ||
                       (is_direction(view->light_from) && maths_is_within(view->ambient, 0, 1)),
                   "a fixed light needs a direction, and an ambient fraction from 0 to 1");
    canvas_require(canvas,
                   !view->light_count || (view->lights && view->light_count <= MAX_LIGHTS &&
                                          maths_is_within(view->ambient, 0, 1)),
                   "a view has up to 8 lights, and an ambient fraction from 0 to 1");
    vec2 corner = view->panel_corner, size = view->panel_size;
    bool is_unset = corner.x == 0 && corner.y == 0 && size.x == 0 && size.y == 0;
    canvas_require(canvas,
                   is_unset ||
                       (maths_is_within(size.x, 1, PAINT_LARGEST_SIDE) &&
                        maths_is_within(size.y, 1, PAINT_LARGEST_SIDE) && ARE_FINITE(&corner, 1)),
                   "a panel needs a finite corner, and sides from 1 to 32768");
    return canvas_require(canvas,
                          (unsigned)view->projection <= TEMPERA_ORTHOGRAPHIC &&
                              (unsigned)view->light <= TEMPERA_LIGHT_FIXED &&
                              (unsigned)view->sort <= TEMPERA_SORT_CENTROID,
                          "the view's projection, light or sort is unknown");
}

static tempera_status read_source(tempera_canvas *canvas, const void *given, light_source *out)
{
    tempera_light_source ours;
    TRY(canvas_read(canvas, &ours, sizeof ours, given));
    canvas_require(canvas, ours.is_point ? ARE_FINITE(&ours.from, 1) : is_direction(ours.from),
                   "a light needs a direction, or a finite place if it is a point");
    *out = (light_source){.place = ours.from,
                          .is_point = ours.is_point,
                          .casts_shadows = ours.shadows,
                          .color = light_color(ours.color ? ours.color : 0xFFFFFFFF,
                                               ours.strength > 0 ? ours.strength : 1),
                          .reach = ours.reach,
                          .softness = ours.softness};
    return canvas_require(canvas,
                          maths_is_within(ours.strength, 0, MAX_STRENGTH) &&
                              is_length(ours.reach) &&
                              maths_is_within(ours.softness, 0, MAX_SOFTNESS),
                          "a light's strength is up to 1000, its softness up to 60, and its reach "
                          "finite; none is negative");
}

static tempera_status read_light(tempera_canvas *canvas, const tempera_view *view, world_light *out)
{
    *out = (world_light){view->light == TEMPERA_LIGHT_NONE ? WORLD_LIGHT_NONE : WORLD_LIGHT_SOFT,
                         .count = 0};
    if (view->light_count)
        *out =
            (world_light){WORLD_LIGHT_FIXED, view->ambient, .count = (uint32_t)view->light_count};
    else if (view->light == TEMPERA_LIGHT_FIXED)
        *out = light_fixed(view->light_from, view->ambient);
    // The caller's structs may be of another release's size.
    for (size_t i = 0; i < view->light_count; i++)
        TRY(read_source(canvas, (const char *)view->lights + i * view->lights->struct_size,
                        &out->sources[i]));
    return TEMPERA_OK;
}

tempera_status tempera_canvas_set_view(tempera_canvas *canvas, const tempera_view *view)
{
    tempera_view ours;
    world_light light;
    TRY(canvas_read(canvas, &ours, sizeof ours, view));
    if (vec3_length(ours.at) == 0 && vec3_length(ours.look_at) == 0)
        ours.at.z = 10;
    TRY(check_view(canvas, &ours));
    TRY(read_light(canvas, &ours, &light));
    TRY(canvas_end_world(canvas));
    canvas->has_panel = ours.panel_size.x > 0;
    canvas->view = (world_view){
        .camera = {ours.at, ours.look_at, ours.up, ours.projection == TEMPERA_ORTHOGRAPHIC,
                   ours.fov > 0 ? ours.fov : 30, ours.height > 0 ? ours.height : 2},
        .light = light,
        .sort = ours.sort == TEMPERA_SORT_EXACT ? WORLD_SORT_EXACT : WORLD_SORT_CENTROID,
        .size = canvas->has_panel ? ours.panel_size : display_list_box(&canvas->list).high,
        .placement = transform2_translation(ours.panel_corner)};
    return TEMPERA_OK;
}
