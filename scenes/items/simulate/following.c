// The way back from the picture to the world, by which a world item can follow a body.
#include "scenes/items/simulate/readings.h"

#include "scenes/eval/keys.h"

/// The plane through the camera's target that faces it.
typedef struct {
    vec3 center, right, up, forward;
    double unit; ///< World units to a pixel.
} view_plane;

static tempera_status find_plane(item_context *context, view_plane *out)
{
    const camera *eye = item_camera(context);
    if (!eye)
        return item_status(context);
    transform3 space = camera_space(eye);
    double depth = eye->orthographic ? 1 : vec3_distance(eye->look_at, eye->at);
    *out = (view_plane){eye->look_at,
                        {space.x.x, space.y.x, space.z.x},
                        {space.x.y, space.y.y, space.z.y},
                        {space.x.z, space.y.z, space.z.z},
                        depth / camera_focal_length(eye, item_view_size(context).y)};
    return TEMPERA_OK;
}

static tempera_status make_vec3(const expression_context *context, vec3 v, value *out)
{
    return value_make_vector(context->scratch, (const double[]){v.x, v.y, v.z}, 3, out);
}

static tempera_status to_world_point(const expression_context *context, const expression_call *call,
                                     value *out)
{
    value given = call->arguments[0];
    if (!holds_numbers(given, 2))
        return report_error(context->report, call->place, "'world_point' needs [x, y] in pixels");
    view_plane facing = {0};
    TRY(find_plane(context->host, &facing));
    vec2 offset = vec2_step((vec2){given.items[0].number, given.items[1].number},
                            item_view_size(context->host), -0.5);
    return make_vec3(context,
                     vec3_step(vec3_step(facing.center, facing.right, offset.x * facing.unit),
                               facing.up, -offset.y * facing.unit),
                     out);
}

static tempera_status to_world_length(const expression_context *context,
                                      const expression_call *call, value *out)
{
    if (call->arguments[0].type != VALUE_NUMBER)
        return report_error(context->report, call->place,
                            "'world_length' needs a number of pixels");
    view_plane facing = {0};
    TRY(find_plane(context->host, &facing));
    *out = value_number(call->arguments[0].number * facing.unit);
    return TEMPERA_OK;
}

static tempera_status read_view_axis(const expression_context *context, const expression_call *call,
                                     value *out)
{
    (void)call;
    view_plane facing = {0};
    TRY(find_plane(context->host, &facing));
    return make_vec3(context, facing.forward, out);
}

const family_function world_point_function = {"world_point",
                                              "world_point(point)",
                                              "The point of the world that shows at [x, y] in the "
                                              "picture, as far away as the camera's target.",
                                              .min_arguments = 1,
                                              .max_arguments = 1,
                                              .callback = to_world_point};

const family_function world_length_function = {
    "world_length",
    "world_length(pixels)",
    "The length in the world that spans so many pixels, as far away as the camera's target.",
    .min_arguments = 1,
    .max_arguments = 1,
    .callback = to_world_length};

const family_function view_axis_function = {"view_axis", "view_axis()",
                                            "The direction in which the camera looks. A turn about "
                                            "it shows as the same turn in the overlay.",
                                            .callback = read_view_axis};
