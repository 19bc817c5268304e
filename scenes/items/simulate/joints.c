#include "scenes/items/simulate/joints.h"

#include <string.h>

#include "scenes/document/name_map.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/pen_keys.h"
#include "scenes/items/common/records.h"
#include "scenes/items/simulate/members.h"
#include "scenes/load/loading.h"

enum {
    ROPE_POINTS = 33,
    MIN_COILS = 4,
    MAX_COILS = 40,
};

// In widths of the line.
#define PIN_RADIUS 2.25
#define COIL_PITCH 7
#define COIL_REACH 4

static const key_spec between_key = {
    "between", KEY_VALUE, KEY_REQUIRED | KEY_CONSTANT | KEY_NAMES,
    .help =
        "Its two ends: each a body's id, which stands for its centre of mass, or a fixed point."};
static const key_spec anchors_key = {
    "anchors", KEY_POINTS2, KEY_CONSTANT, .min = 2,
    .help = "The two points at which it is tied at the start, in place of the centres."};
static const key_spec pivot_key = {"at", KEY_VEC2, KEY_CONSTANT,
                                   .help = "Where the pin is at the start. By default the fixed "
                                           "point, or else midway between the centres."};
static const key_spec length_key = {"length", KEY_NUMBER, KEY_CONSTANT, .max = SIMULATION_LARGEST,
                                    .help =
                                        "Its natural length in pixels; by default, as it starts."};
static const key_spec stiffness_key = {"stiffness", KEY_NUMBER, KEY_CONSTANT, .max = 1e18,
                                       .help = "The force for each pixel of stretch. By default, "
                                               "what makes its bodies swing once a second."};
static const key_spec damping_key = {
    "damping", KEY_NUMBER,  KEY_CONSTANT,
    "0",       .max = 1e18, .help = "The force for each pixel a second of stretching."};

/// What loading a joint gives. Its owner completes `joint`.
typedef struct {
    simulation_joint *joint;
    const char *ids[2]; ///< NULL for a fixed point.
    bool has_anchors;
} joint_data;

static tempera_status read_ends(item_context *context, joint_data *out)
{
    value ends = key_value(context, &between_key);
    TRY(item_status(context));
    bool is_sound = ends.count == 2;
    for (uint32_t i = 0; i < 2 && is_sound; i++) {
        value end = ends.items[i];
        if (end.type == VALUE_STRING)
            out->ids[i] = end.text;
        else if (holds_numbers(end, 2))
            out->joint->anchors[i] = (vec2){end.items[0].number, end.items[1].number};
        else
            is_sound = false;
    }
    if (is_sound)
        return TEMPERA_OK;
    key_error(context, &between_key, "'between' needs two ends, each a body's id or a point");
    return report_hint(item_report(context), "write it as in [bob, [400, 100]]");
}

static tempera_status read_anchors(item_context *context, joint_data *out)
{
    vec2 *anchors = out->joint->anchors;
    if (out->joint->kind == TEMPERA_JOINT_HINGE) {
        out->has_anchors = key_given(context, &pivot_key) || !out->ids[0] || !out->ids[1];
        anchors[0] = anchors[1] = key_given(context, &pivot_key) ? key_vec2(context, &pivot_key)
                                                                 : anchors[out->ids[0] != NULL];
    } else if (key_given(context, &anchors_key)) {
        uint32_t count;
        const vec2 *given = key_points2(context, &anchors_key, &count);
        TRY(item_status(context));
        if (count != 2)
            return key_error(context, &anchors_key, "'anchors' needs two points, one for each end");
        memcpy(anchors, given, 2 * sizeof *given);
        out->has_anchors = true;
    }
    return item_status(context);
}

static tempera_status load_joint(item_context *context, const void **data)
{
    joint_data *made = ARENA_NEW(load_arena(context), joint_data, 1);
    simulation_joint *joint = ARENA_NEW(load_arena(context), simulation_joint, 1);
    *data = made;
    TRY(status_of_memory(made && joint));
    made->joint = joint;
    TRY(member_refuse_span(context));
    size_t kind = 0;
    while (joint_kinds[kind] != item_kind_of(context->item))
        kind++;
    joint->kind = (tempera_joint_kind)kind;
    joint->length = SIMULATION_UNSET;
    if (joint->kind == TEMPERA_JOINT_ROPE || joint->kind == TEMPERA_JOINT_SPRING)
        joint->length = key_number_or(context, &length_key, SIMULATION_UNSET);
    if (joint->kind == TEMPERA_JOINT_SPRING) {
        joint->stiffness = key_number_or(context, &stiffness_key, SIMULATION_UNSET);
        joint->damping = key_number(context, &damping_key);
    }
    TRY(read_ends(context, made));
    return read_anchors(context, made);
}

/// Ties one end to its body, and adds that body's inverse mass to the sum.
static tempera_status tie_end(item_context *context, const plan *subject, const name_map *bodies,
                              size_t end, double *inverse_mass)
{
    const joint_data *self = item_data(context->item);
    const char *id = self->ids[end];
    self->joint->bodies[end] = TEMPERA_FIXED;
    if (!id)
        return TEMPERA_OK;
    const simulation_ball *found = name_map_find(bodies, id, strlen(id));
    if (!found) {
        key_error(context, &between_key, "no body of this simulation has the id '%.*s'",
                  quoted_size(id, strlen(id)), id);
        return report_hint(
            item_report(context),
            "give a body that id; to tie a joint to an obstacle, write a fixed point");
    }
    tempera_body_state start;
    TRY(bodies_weigh(&subject->def.bodies[found - subject->starts], &start));
    *inverse_mass += start.mass > 0 ? 1 / start.mass : 0;
    self->joint->bodies[end] = (int32_t)(found - subject->starts);
    if (!self->has_anchors)
        self->joint->anchors[end] = start.at;
    return TEMPERA_OK;
}

static tempera_status complete_joint(item_context *context, const plan *subject,
                                     const name_map *bodies)
{
    const joint_data *self = item_data(context->item);
    simulation_joint *joint = self->joint;
    double inverse_mass = 0;
    TRY(tie_end(context, subject, bodies, 0, &inverse_mass));
    TRY(tie_end(context, subject, bodies, 1, &inverse_mass));
    if (joint->kind == TEMPERA_JOINT_HINGE)
        joint->anchors[0] = joint->anchors[1] = vec2_mix(joint->anchors[0], joint->anchors[1], 0.5);
    if (joint->stiffness < 0)
        joint->stiffness = inverse_mass > 0 ? 4 * MATHS_PI * MATHS_PI / inverse_mass : 0;
    const char *error = simulation_joint_error(joint, subject->count);
    if (joint->length < 0)
        joint->length = vec2_distance(joint->anchors[0], joint->anchors[1]);
    return error ? key_error(context, &between_key, "this %s cannot be made: %s",
                             item_kind_of(context->item)->name, error)
                 : TEMPERA_OK;
}

static tempera_status complete_all(item_context *context, plan *out, name_map *bodies,
                                   simulation_joint *joints)
{
    for (uint32_t i = 0; i < out->count; i++) {
        const char *id = item_id(out->balls.items[i]);
        if (id)
            TRY(status_of_memory(
                name_map_put(bodies, load_arena(context), id, strlen(id), &out->starts[i])));
    }
    for (uint32_t i = 0; i < out->joints.count; i++) {
        item_context source = item_context_of(context, out->joints.items[i]);
        TRY(complete_joint(&source, out, bodies));
        joints[i] = *((const joint_data *)item_data(source.item))->joint;
    }
    return TEMPERA_OK;
}

tempera_status joints_gather(item_context *context, plan *out)
{
    simulation_joint *joints =
        ARENA_NEW(load_arena(context), simulation_joint, out->joints.count + 1);
    TRY(status_of_memory(joints != NULL));
    out->def.joints = joints;
    out->def.joint_count = out->joints.count;
    name_map bodies = {0};
    return complete_all(context, out, &bodies, joints);
}

static const simulation_joint *ends_now(item_context *context, vec2 ends[2])
{
    const simulation_joint *joint = ((const joint_data *)item_data(context->item))->joint;
    for (int i = 0; i < 2; i++) {
        transform2 move = joint->bodies[i] == TEMPERA_FIXED
                              ? TRANSFORM2_IDENTITY
                              : member_motion(context, (uint32_t)joint->bodies[i]);
        ends[i] = transform2_point(&move, joint->anchors[i]);
    }
    return joint;
}

static double energy_of(const simulation_joint *joint, const vec2 ends[2])
{
    double stretch = vec2_distance(ends[1], ends[0]) - joint->length;
    return joint->stiffness * stretch * stretch / 2;
}

double joints_energy(const item_context *any, const plan *subject)
{
    double energy = 0;
    for (uint32_t i = 0; i < subject->joints.count; i++) {
        item_context context = item_context_of(any, subject->joints.items[i]);
        vec2 ends[2];
        energy += energy_of(ends_now(&context, ends), ends);
    }
    return energy;
}

static tempera_status readings_of_joint(item_context *context, value *out)
{
    vec2 ends[2];
    const simulation_joint *joint = ends_now(context, ends);
    double length = vec2_distance(ends[1], ends[0]);
    const value_field fields[] = {{"from", record_vector(context, ends[0])},
                                  {"to", record_vector(context, ends[1])},
                                  {"length", value_number(length)},
                                  {"stretch", value_number(length - joint->length)},
                                  {"energy", value_number(energy_of(joint, ends))}};
    return record_make(context, fields, COUNT_OF(fields), out);
}

/// A slack rope hangs as a parabola of about its own length.
static void add_rope(path_builder *out, const vec2 ends[2], double length, vec2 gravity)
{
    vec2 span = vec2_sub(ends[1], ends[0]), across = vec2_perpendicular(vec2_unit(span));
    double distance = vec2_length(span);
    // Right for a rope that is folded double, and nearly so for a shallow sag.
    double slack = maths_max(length - distance, 0), sag = sqrt(slack * (length + distance / 2)) / 2;
    vec2 down = vec2_unit(
        vec2_step(vec2_unit(gravity), across, vec2_dot(across, gravity) < 0 ? -0.25 : 0.25));
    for (int i = 0; i < ROPE_POINTS; i++) {
        double fraction = (double)i / (ROPE_POINTS - 1);
        path_line(out, vec2_step(vec2_step(ends[0], span, fraction), down,
                                 4 * sag * fraction * (1 - fraction)));
    }
}

/// A zigzag between two straight leads, which keep their length and so clear the bodies.
static void add_spring(path_builder *out, const vec2 ends[2], const double leads[2], double length,
                       double width)
{
    vec2 along = vec2_unit(vec2_sub(ends[1], ends[0])), across = vec2_perpendicular(along);
    double distance = vec2_distance(ends[1], ends[0]);
    vec2 from = vec2_step(ends[0], along, maths_min(leads[0], distance / 3));
    vec2 to = vec2_step(ends[1], along, -maths_min(leads[1], distance / 3));
    int bends = 2 * (int)maths_clamp((length - leads[0] - leads[1]) / (COIL_PITCH * width),
                                     MIN_COILS, MAX_COILS);
    path_move(out, ends[0]);
    path_line(out, from);
    for (int i = 0; i < bends; i++)
        path_line(out, vec2_step(vec2_mix(from, to, (i + 0.5) / bends), across,
                                 (i % 2 ? -COIL_REACH : COIL_REACH) * width));
    path_line(out, to);
    path_line(out, ends[1]);
}

static tempera_status draw_line(item_context *context, const simulation_joint *joint,
                                const vec2 ends[2], const transform2 *placement,
                                const line_look *look)
{
    const plan *subject = item_data(item_owner(context->item));
    const joint_data *self = item_data(context->item);
    path_builder *outline = drawing_outline(context);
    TRY(item_status(context));
    double leads[2];
    for (int i = 0; i < 2; i++)
        leads[i] =
            COIL_PITCH * look->pen.width +
            (self->ids[i] && !self->has_anchors ? subject->starts[joint->bodies[i]].radius : 0);
    if (joint->kind == TEMPERA_JOINT_SPRING)
        add_spring(outline, ends, leads, joint->length, look->pen.width);
    else if (joint->kind == TEMPERA_JOINT_ROPE)
        add_rope(outline, ends, joint->length, subject->def.gravity);
    else
        path_polyline(outline, ends, 2, false, 0);
    TRY(path_status(outline));
    return line_paint(context, path_of(outline), placement, look);
}

static tempera_status draw_pin(item_context *context, vec2 at, const transform2 *placement,
                               const line_look *look)
{
    double radius = PIN_RADIUS * look->pen.width * transform2_magnification(placement);
    vec2 center = transform2_point(placement, at);
    TRY(paint_add_circle(item_display_list(context), center, radius, look->color));
    return paint_add_circle(item_display_list(context), center, radius / 2,
                            color_fade(item_background(context), color_alpha(look->color) / 255.0));
}

tempera_status joint_draw(item_context *context, const item_style *style,
                          const transform2 *placement, bool pins)
{
    vec2 ends[2];
    const simulation_joint *joint = ends_now(context, ends);
    const joint_data *self = item_data(context->item);
    bool is_hinge = joint->kind == TEMPERA_JOINT_HINGE;
    double usual_width = is_hinge || joint->kind == TEMPERA_JOINT_ROD ? 3 : DRAWING_LINE_WIDTH;
    line_look look =
        line_look_plain(drawing_line_color(context, style),
                        style->stroke_width_source ? style->stroke_width : usual_width);
    TRY(item_status(context));
    if (!pins)
        return is_hinge ? TEMPERA_OK : draw_line(context, joint, ends, placement, &look);
    for (int i = is_hinge; i < 2; i++)
        if (is_hinge || !self->ids[i] || self->has_anchors)
            TRY(draw_pin(context, ends[i], placement, &look));
    return TEMPERA_OK;
}

#define JOINT_KIND(kind_name, kind_help, kind_example, ...)                                   \
    &(const item_kind)                                                                        \
    {                                                                                         \
        .name = kind_name,                                                                    \
        .help = kind_help " Its id gives `from`, `to`, `length`, `stretch` and `energy`.",    \
        .example = kind_example, .keys = KEYS(&between_key, __VA_ARGS__), .load = load_joint, \
        .properties = readings_of_joint                                                       \
    }

/// In the order of tempera_joint_kind.
const item_kind *const joint_kinds[] = {
    JOINT_KIND("rod", "Keeps its ends as far apart as they start.", "{between: [bob, [40, 5]]}",
               &anchors_key),
    JOINT_KIND("hinge", "A pin about which two bodies turn. They pass through each other.",
               "{between: [bob, [40, 25]]}", &pivot_key),
    JOINT_KIND("rope", "Keeps its ends within its length, and hangs slack.",
               "{between: [bob, [40, 5]], length: 60}", &anchors_key, &length_key),
    JOINT_KIND("spring", "Pulls and pushes its ends toward its length.",
               "{between: [bob, [40, 5]], length: 30}", &anchors_key, &length_key, &stiffness_key,
               &damping_key),
    NULL};
