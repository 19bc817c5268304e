#include "scenes/eval/viewpoint.h"

#include "scenes/eval/keys.h"
#include "scenes/model/scene_keys.h"

static const tempera_color cut_color = 0xFFE5484D;

bool stage_needs_framing(const item_context *stage)
{
    item_context keys = key_map(stage, &scene_camera_key);
    if (!key_given(&keys, &camera_at_key))
        return true;
    return !key_given(&keys, &camera_height_key) &&
           (key_varies(&keys, &camera_projection_key) ||
            key_choice(&keys, &camera_projection_key) == PROJECTION_ORTHOGRAPHIC);
}

bool stage_is_aimed(const item_context *stage)
{
    item_context keys = key_map(stage, &scene_camera_key);
    return key_given(&keys, &camera_at_key) || key_given(&keys, &camera_look_at_key);
}

static tempera_status check_apart(item_context *keys, vec3 at, vec3 look_at)
{
    TRY(item_status(keys));
    if (vec3_distance(at, look_at) > 0)
        return TEMPERA_OK;
    key_error(keys, &camera_at_key, "the camera stands on the point that it looks at");
    return report_hint(item_report(keys), "move 'at' or 'look_at', or leave 'at' out");
}

tempera_status stage_check_camera(item_context *stage)
{
    item_context keys = key_map(stage, &scene_camera_key);
    if (!key_given(&keys, &camera_at_key) || key_varies(&keys, &camera_at_key) ||
        key_varies(&keys, &camera_look_at_key))
        return TEMPERA_OK;
    vec3 at = key_vec3(&keys, &camera_at_key);
    return check_apart(&keys, at, key_vec3(&keys, &camera_look_at_key));
}

static void zoom_camera(camera *eye, double zoom)
{
    sin_cos half = maths_sin_cos_degrees(eye->fov / 2);
    eye->fov = 2 * maths_degrees(maths_atan2(half.sin, half.cos * zoom));
    eye->height /= zoom;
}

static camera read_camera(item_context *stage)
{
    item_context keys = key_map(stage, &scene_camera_key);
    const camera_framing *framing = &stage->item->view->framing;
    camera eye = {.look_at = framing->look_at, .height = framing->height};
    eye.orthographic = key_choice(&keys, &camera_projection_key) == PROJECTION_ORTHOGRAPHIC;
    eye.fov = key_number(&keys, &camera_fov_key);
    eye.up = key_vec3(&keys, &camera_up_key);
    if (key_given(&keys, &camera_height_key))
        eye.height = key_number(&keys, &camera_height_key);
    if (stage_is_aimed(stage))
        eye.look_at = key_vec3(&keys, &camera_look_at_key);
    if (key_given(&keys, &camera_at_key)) {
        eye.at = key_vec3(&keys, &camera_at_key);
        check_apart(&keys, eye.at, eye.look_at);
    } else {
        double azimuth = key_number(&keys, &camera_azimuth_key);
        camera_orbit(&eye, azimuth, key_number(&keys, &camera_elevation_key), framing->distance);
        camera_pan(&eye, framing->pan);
    }
    if (key_given(&keys, &camera_zoom_key) && stage->frame->measured != stage->item->view)
        zoom_camera(&eye, key_number(&keys, &camera_zoom_key));
    return eye;
}

/// The map to read one of a light's keys from.
static item_context *holder_of(item_context *own, item_context *shared, const key_spec *key)
{
    return key_given(own, key) ? own : shared;
}

static void read_light_place(item_context *keys, light_source *out)
{
    out->is_point = key_given(keys, &light_at_key);
    out->place = key_vec3(keys, out->is_point ? &light_at_key : &light_from_key);
    if (item_status(keys) != TEMPERA_OK)
        return;
    if (out->is_point && key_given(keys, &light_from_key))
        key_error(keys, &light_at_key, "a light has either 'from' or 'at', not both");
    else if (!out->is_point && vec3_length(out->place) == 0)
        key_error(keys, &light_from_key, "a light needs a direction, which [0, 0, 0] lacks");
}

static light_source read_light_source(item_context *own, item_context *shared)
{
    light_source source = {0};
    read_light_place(key_given(own, &light_at_key) ? own : holder_of(own, shared, &light_from_key),
                     &source);
    tempera_color color = key_color(holder_of(own, shared, &light_color_key), &light_color_key);
    double strength = key_number(holder_of(own, shared, &light_strength_key), &light_strength_key);
    source.color = light_color(color, strength);
    source.reach = key_number(holder_of(own, shared, &light_reach_key), &light_reach_key);

    item_context *casts = holder_of(own, shared, &light_shadows_key);
    source.softness = key_number(holder_of(own, shared, &light_softness_key), &light_softness_key);
    source.radius = key_number(holder_of(own, shared, &light_radius_key), &light_radius_key);
    source.casts_shadows = key_given(casts, &light_shadows_key)
                               ? key_bool(casts, &light_shadows_key)
                               : source.softness + source.radius > 0;
    return source;
}

/// The default light casts no shadows, which are what a floor is for. In its place, a key light as
/// wide as a large lamp stands high enough to keep them short, and a fill light is at the camera.
/// Together they leave a face that looks up with about its own colour.
static world_light light_over_floor(const scene_view *view, const camera *eye)
{
    light_source key = {transform3_direction(&view->ground.upright, (vec3){-0.6, 3, 1.5}),
                        .casts_shadows = true, .color = {0.86, 0.86, 0.86}, .softness = 12};
    light_source fill = {vec3_sub(eye->at, eye->look_at), .color = {0.48, 0.48, 0.48}};
    return (world_light){WORLD_LIGHT_FIXED, 0.53, 2, {key, fill}};
}

static world_light read_light(item_context *stage, const camera *eye)
{
    if (stage->item->view->has_floor && !key_given(stage, &scene_light_key))
        return light_over_floor(stage->item->view, eye);
    int word = key_choice(stage, &scene_light_key);
    if (word != KEY_NO_CHOICE)
        return (world_light){.kind = word == LIGHT_WORD_NONE ? WORLD_LIGHT_NONE : WORLD_LIGHT_SOFT};
    item_context keys = key_map(stage, &scene_light_key);
    world_light light = {WORLD_LIGHT_FIXED, key_number(&keys, &light_ambient_key), .count = 1};
    if (!key_given(&keys, &light_sources_key)) {
        light.sources[0] = read_light_source(&keys, &keys);
        return light;
    }
    uint32_t count = key_count(&keys, &light_sources_key);
    if (count > MAX_LIGHTS)
        key_error(&keys, &light_sources_key, "there are %u lights, past the limit of %d", count,
                  MAX_LIGHTS);
    for (light.count = 0; light.count < count && light.count < MAX_LIGHTS; light.count++) {
        item_context own = key_map_at(&keys, &light_sources_key, light.count);
        light.sources[light.count] = read_light_source(&own, &keys);
    }
    return light;
}

static void ask_for_numbers(item_context *stage, sort_visualization *visualization)
{
    item_context *kept = item_take(stage, 1, sizeof *kept);
    if (!kept)
        return;
    *kept = *stage;
    visualization->context = kept;
    for (const item_family *const *family = stage->frame->scene->families; *family; family++)
        if ((*family)->paint_face_number)
            visualization->paint_number = (*family)->paint_face_number;
}

static void read_sort(item_context *stage, world_view *view)
{
    item_context keys = key_map(stage, &scene_sort_key);
    view->sort = key_choice(&keys, &sort_method_key) == SORT_WORD_CENTROID ? WORLD_SORT_CENTROID
                                                                           : WORLD_SORT_EXACT;
    view->visualization.partial = key_given(&keys, &sort_first_key);
    view->visualization.first = key_number(&keys, &sort_first_key);
    view->visualization.cut_color = key_choice(&keys, &sort_cuts_key) == CUTS_WORD_TRUE
                                        ? cut_color
                                        : key_color(&keys, &sort_cuts_key);
    if (key_bool(&keys, &sort_numbers_key))
        ask_for_numbers(stage, &view->visualization);
}

const world_view *item_world_view(item_context *context)
{
    item_context stage = item_context_of(context, context->item->view->stage);
    item_state *state = item_state_of(&stage);
    if (demand_begin(&stage, state, DEMAND_VIEW, "the camera")) {
        const camera *eye = item_camera(&stage);
        if (!eye)
            return NULL;
        world_view view = {.camera = *eye, .size = item_view_size(&stage)};
        view.light = read_light(&stage, eye);
        view.placement = item_view_placement(&stage);
        read_sort(&stage, &view);
        state->view = arena_copy(item_scratch(context), &view, sizeof view);
        item_fail(context, status_of_memory(state->view));
        demand_end(state, DEMAND_VIEW);
    }
    return state && item_status(context) == TEMPERA_OK ? state->view : NULL;
}

const camera *item_camera(item_context *context)
{
    item_context stage = item_context_of(context, context->item->view->stage);
    item_state *state = item_state_of(&stage);
    if (demand_begin(&stage, state, DEMAND_CAMERA, "the camera")) {
        camera eye = read_camera(&stage);
        state->eye = arena_copy(item_scratch(context), &eye, sizeof eye);
        item_fail(context, status_of_memory(state->eye));
        demand_end(state, DEMAND_CAMERA);
    }
    return state && item_status(context) == TEMPERA_OK ? state->eye : NULL;
}

/// A point, or the origin of the world item with an id.
static tempera_status point_of(item_context *context, const expression_call *call, vec3 *out)
{
    value given = call->arguments[0];
    if (given.type == VALUE_STRING) {
        const item *named = item_find(context, given.text, call->place);
        TRY(item_status(context));
        if (named->is_in_world) {
            item_context other = item_context_of(context, named);
            *out = item_world_placement(&other).origin;
            return item_status(context);
        }
    }
    if (!holds_numbers(given, 3))
        return report_error(item_report(context), call->place,
                            "'screen' needs [x, y, z], or a world item's id in quotes");
    *out = (vec3){given.items[0].number, given.items[1].number, given.items[2].number};
    return TEMPERA_OK;
}

static tempera_status project(const expression_context *evaluation, const expression_call *call,
                              value *out)
{
    item_context *context = evaluation->host;
    vec3 point = {0, 0, 0};
    TRY(point_of(context, call, &point));
    const camera *eye = item_camera(context);
    if (!eye)
        return item_status(context);
    projection proj = projection_of(eye, item_view_size(context), 0);
    vec2 place;
    projection_to_view(&proj, point, &place);
    return value_make_vector(evaluation->scratch, (const double[]){place.x, place.y}, 2, out);
}

const family_function screen_function = {
    .name = "screen",
    .usage = "screen(point)",
    .help = "Where a point of the world, or the world item with a quoted id, is in the picture.",
    .min_arguments = 1,
    .max_arguments = 1,
    .callback = project,
};
