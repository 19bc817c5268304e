// Section numbers are those of the glTF 2.0 specification.
#include "renderer/import/models/gltf_rig.h"

#include <string.h>

#include "base/status.h"
#include "renderer/import/models/pose.h"

/// How one node changes its mesh. Zeroed, it does not.
typedef struct {
    const double *weights;
    const transform3 *joints; ///< From the mesh's coordinates to the model's, by each joint.
    uint32_t joint_count;
} deformation;

transform3 gltf_matrix(const double numbers[16])
{
    const double *n = numbers;
    return (transform3){
        {n[0], n[1], n[2]}, {n[4], n[5], n[6]}, {n[8], n[9], n[10]}, {n[12], n[13], n[14]}};
}

static double dot4(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

transform3 gltf_placement(const gltf_node *node)
{
    if (node->matrix)
        return *node->matrix;
    const double *at = node->pose[GLTF_TRANSLATION], *scale = node->pose[GLTF_SCALE];
    const double *turn = node->pose[GLTF_ROTATION];
    double x = turn[0], y = turn[1], z = turn[2], w = turn[3];
    // Dividing by the squared length makes the quaternion a unit one.
    double s = dot4(turn, turn) > 0 ? 2 / dot4(turn, turn) : 0;
    return (transform3){
        vec3_scale((vec3){1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                   scale[0]),
        vec3_scale((vec3){s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                   scale[1]),
        vec3_scale((vec3){s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                   scale[2]),
        {at[0], at[1], at[2]}};
}

/// The last key that is not after `time`, or the first.
static uint32_t key_before(const gltf_channel *channel, double time)
{
    uint32_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/// The weights of two quaternions on the shorter arc between them (Shoemake's slerp; C.4).
static void weigh_on_arc(const float *from, const float *to, double fraction, double weights[2])
{
    double cosine = 0;
    for (int i = 0; i < 4; i++)
        cosine += (double)from[i] * to[i];
    // Nearer than this, the straight line is as good, and the sine too small to divide by.
    if (fabs(cosine) < 0.999999) {
        double angle = maths_acos(fabs(cosine)), sine = maths_sin_cos(angle).sin;
        weights[0] = maths_sin_cos(angle * (1 - fraction)).sin / sine;
        weights[1] = maths_sin_cos(angle * fraction).sin / sine;
    }
    weights[1] *= cosine < 0 ? -1 : 1;
}

/// Appendix C.
static void sample_channel(const gltf_channel *channel, double time, double *out)
{
    uint32_t key = key_before(channel, time), next = key + (key + 1 < channel->key_count);
    double span = (double)channel->times[next] - channel->times[key];
    double t = span > 0 && channel->interpolation != GLTF_STEP
                   ? maths_clamp((time - channel->times[key]) / span, 0, 1)
                   : 0;
    size_t width = channel->width, is_cubic = channel->interpolation == GLTF_CUBIC;
    const float *from = channel->values + (key * (1 + 2 * is_cubic) + is_cubic) * width;
    const float *to = channel->values + (next * (1 + 2 * is_cubic) + is_cubic) * width;
    double weights[2] = {1 - t, t};
    if (is_cubic) {
        weights[1] = t * t * (3 - 2 * t);
        weights[0] = 1 - weights[1];
    } else if (channel->path == GLTF_ROTATION) {
        weigh_on_arc(from, to, t, weights);
    }
    for (size_t i = 0; i < width; i++) {
        out[i] = weights[0] * from[i] + weights[1] * to[i];
        if (is_cubic && t > 0)
            out[i] += span * t * (1 - t) * ((1 - t) * from[width + i] - t * (to - width)[i]);
    }
}

static tempera_status apply_animation(const gltf_animation *animation, double time, arena *scratch,
                                      gltf_node *nodes)
{
    for (uint32_t i = 0; animation && i < animation->channel_count; i++) {
        const gltf_channel *channel = &animation->channels[i];
        gltf_node *node = &nodes[channel->node];
        if (channel->path != GLTF_WEIGHTS) {
            node->matrix = NULL;
            sample_channel(channel, time, node->pose[channel->path]);
            continue;
        }
        double *weights = ARENA_NEW(scratch, double, channel->width);
        TRY(status_of_memory(weights));
        sample_channel(channel, time, weights);
        node->weights = weights;
    }
    return TEMPERA_OK;
}

/// Zero if the accessor is absent.
static vec3 vector_at(const gltf_accessor *accessor, size_t element)
{
    if (!accessor->values)
        return (vec3){0};
    const float *parts = accessor->values + 3 * element;
    return (vec3){parts[0], parts[1], parts[2]};
}

/// The weighted mean of a vertex's joints (linear blend skinning; 3.7.3).
static transform3 blend_joints(const gltf_primitive *primitive, const deformation *change,
                               size_t element)
{
    transform3 sum = {0};
    double total = 0;
    for (uint32_t set = 0; set < primitive->influence_count; set++) {
        const gltf_influences *influences = &primitive->influences[set];
        for (size_t at = 4 * element; at < 4 * element + 4; at++) {
            double joint = influences->joints.values[at], weight = influences->weights.values[at];
            if (!(weight > 0 && joint >= 0 && joint < change->joint_count))
                continue;
            const transform3 *map = &change->joints[(uint32_t)joint];
            sum = (transform3){vec3_step(sum.x, map->x, weight), vec3_step(sum.y, map->y, weight),
                               vec3_step(sum.z, map->z, weight),
                               vec3_step(sum.origin, map->origin, weight)};
            total += weight;
        }
    }
    transform3 to_mean = transform3_scaling((vec3){1 / total, 1 / total, 1 / total});
    return total > 0 ? transform3_compose(&to_mean, &sum) : TRANSFORM3_IDENTITY;
}

/// Morphs the vertex and then skins it.
static void deform_vertex(const gltf_primitive *primitive, const deformation *change,
                          size_t element, vec3 *position, mesh_normal *normal)
{
    vec3 point = vector_at(&primitive->surface.positions, element);
    vec3 facing = vector_at(&primitive->surface.normals, element);
    for (uint32_t i = 0; change->weights && i < primitive->target_count; i++) {
        if (change->weights[i] == 0)
            continue;
        const gltf_surface *target = &primitive->targets[i];
        point = vec3_step(point, vector_at(&target->positions, element), change->weights[i]);
        facing = vec3_step(facing, vector_at(&target->normals, element), change->weights[i]);
    }
    if (change->joints) {
        transform3 map = blend_joints(primitive, change, element);
        transform3 for_normals = transform3_cofactors(&map, 1);
        point = transform3_point(&map, point);
        facing = transform3_direction(&for_normals, facing);
    }
    *position = point;
    *normal = mesh_normal_along(facing);
}

/// A primitive whose vertices have been added to a shape.
typedef struct {
    const gltf_primitive *primitive;
    model_shape *shape;
    uint32_t first_vertex, material;
    const mesh_normal *normals;
} primitive_builder;

/// Takes places in the list of indices.
static tempera_status add_triangle(const primitive_builder *builder, uint32_t a, uint32_t b,
                                   uint32_t c)
{
    const gltf_primitive *primitive = builder->primitive;
    uint32_t own[] = {primitive->indices[a], primitive->indices[b], primitive->indices[c]},
             corners[3];
    if (own[0] == own[1] || own[1] == own[2] || own[0] == own[2])
        return TEMPERA_OK;
    mesh_normal normals[3];
    mesh_uv uvs[3];
    tempera_color colors[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = builder->first_vertex + own[i];
        normals[i] = builder->normals[own[i]];
        uvs[i] = primitive->uvs ? primitive->uvs[own[i]] : (mesh_uv){0};
        colors[i] = primitive->colors ? primitive->colors[own[i]] : 0;
    }
    return mesh_add_face_def(&builder->shape->mesh,
                             &(mesh_face_def){corners, 3, primitive->color, builder->material,
                                              primitive->surface.normals.values ? normals : NULL,
                                              primitive->uvs ? uvs : NULL,
                                              primitive->colors ? colors : NULL});
}

static tempera_status add_triangles(const primitive_builder *builder)
{
    gltf_mode mode = builder->primitive->mode;
    for (uint32_t i = 0; i + 2 < builder->primitive->index_count;
         i += mode == GLTF_TRIANGLES ? 3 : 1) {
        // Every other triangle of a strip is turned round, so that all face the same way.
        uint32_t is_turned = mode == GLTF_TRIANGLE_STRIP && i % 2;
        TRY(add_triangle(builder, mode == GLTF_TRIANGLE_FAN ? 0 : i, i + 1 + is_turned,
                         i + 2 - is_turned));
    }
    return TEMPERA_OK;
}

static tempera_status add_points(const primitive_builder *builder)
{
    const gltf_primitive *primitive = builder->primitive;
    gltf_mode mode = primitive->mode;
    model_points *points = mode == GLTF_POINTS ? &builder->shape->dots : &builder->shape->lines;
    uint32_t count = primitive->index_count;
    for (uint32_t i = 0; count && i < count + (mode == GLTF_LINE_LOOP); i++) {
        uint32_t vertex = primitive->indices[i % count];
        model_point point = {.vertex = builder->first_vertex + vertex,
                             .color =
                                 primitive->colors ? primitive->colors[vertex] : primitive->color,
                             .starts_line = mode == GLTF_LINES ? i % 2 == 0 : i == 0};
        TRY(status_of_memory(ARRAY_PUSH(points, point)));
    }
    return TEMPERA_OK;
}

static tempera_status add_primitive(const gltf_primitive *primitive, const deformation *change,
                                    mesh_normal *normals, model_shape *shape)
{
    poly_mesh *mesh = &shape->mesh;
    primitive_builder builder = {primitive, shape, (uint32_t)mesh->vertices.count, 0, normals};
    TRY(status_of_memory(
        ARRAY_RESIZE(&mesh->vertices, builder.first_vertex + primitive->vertex_count)));
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        deform_vertex(primitive, change, primitive->elements[i],
                      &mesh->vertices.items[builder.first_vertex + i], &normals[i]);
    if (primitive->mode < GLTF_TRIANGLES)
        return add_points(&builder);
    TRY(mesh_add_material(mesh, &primitive->material, &builder.material));
    return add_triangles(&builder);
}

static tempera_status build_shape(const gltf_mesh *mesh, const deformation *change,
                                  model_shape *out)
{
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const gltf_primitive *primitive = &mesh->primitives[i];
        size_t size = primitive->index_count / (primitive->mode == GLTF_TRIANGLES ? 3 : 1);
        if (shape_size(out) + size > MODEL_MAX_FACES ||
            out->mesh.vertices.count + primitive->vertex_count > MODEL_MAX_VERTICES)
            return TEMPERA_BAD_INPUT;
        mesh_normal *normals = calloc(primitive->vertex_count + 1, sizeof *normals);
        tempera_status status =
            normals ? add_primitive(primitive, change, normals, out) : TEMPERA_NO_MEMORY;
        free(normals);
        TRY(status);
    }
    return TEMPERA_OK;
}

tempera_status gltf_build_shape(const gltf_mesh *mesh, model_shape *out)
{
    return build_shape(mesh, &(deformation){0}, out);
}

static tempera_status build_deformed(const gltf_rig *rig, const gltf_node *node,
                                     const transform3 *places, model_shape *out)
{
    const gltf_skin *skin = node->skin == GLTF_NONE ? NULL : &rig->skins[node->skin];
    transform3 *joints = skin ? calloc(skin->joint_count + 1, sizeof *joints) : NULL;
    TRY(status_of_memory(joints || !skin));
    deformation change = {node->weights, joints, skin ? skin->joint_count : 0};
    for (uint32_t i = 0; skin && i < skin->joint_count; i++)
        joints[i] = transform3_compose(&places[skin->joints[i]], &skin->inverse_binds[i]);
    tempera_status status = build_shape(&rig->meshes[node->mesh], &change, out);
    free(joints);
    return status;
}

static tempera_status add_node(const gltf_rig *rig, const gltf_node *node, transform3 place,
                               const transform3 *places, model_pose *out)
{
    const model_shape *shape = rig->meshes[node->mesh].shape;
    if (gltf_node_deforms(rig, node)) {
        model_shape *deformed = pose_add_shape(out);
        TRY(deformed ? build_deformed(rig, node, places, deformed) : TEMPERA_NO_MEMORY);
        shape = deformed;
    }
    // A skin's joints alone place its mesh (3.7.3.2).
    place = node->skin == GLTF_NONE ? place : TRANSFORM3_IDENTITY;
    for (uint32_t i = 0; i < node->copy_count; i++) {
        transform3 copy = transform3_compose(&place, &node->copies[i]);
        TRY(pose_add_part(out, shape, &copy));
    }
    return node->copies ? TEMPERA_OK : pose_add_part(out, shape, &place);
}

static tempera_status pose_nodes(const gltf_rig *rig, const gltf_animation *animation, double time,
                                 arena *scratch, model_pose *out)
{
    gltf_node *nodes = arena_copy(scratch, rig->nodes, rig->node_count * sizeof *nodes);
    transform3 *places = ARENA_NEW(scratch, transform3, rig->node_count);
    TRY(status_of_memory(nodes && places));
    TRY(apply_animation(animation, time, scratch, nodes));
    for (uint32_t i = 0; i < rig->node_count; i++) {
        const gltf_node *node = &nodes[rig->order[i]];
        transform3 own = gltf_placement(node);
        places[rig->order[i]] =
            node->parent == GLTF_NONE ? own : transform3_compose(&places[node->parent], &own);
    }
    for (uint32_t i = 0; i < rig->node_count; i++) {
        const gltf_node *node = &nodes[rig->order[i]];
        if (node->is_shown && node->mesh != GLTF_NONE)
            TRY(add_node(rig, node, places[rig->order[i]], places, out));
    }
    return TEMPERA_OK;
}

tempera_status gltf_pose(const gltf_rig *rig, const gltf_animation *animation, double time,
                         model_pose *out)
{
    arena scratch = {0};
    tempera_status status = pose_nodes(rig, animation, time, &scratch, out);
    arena_free(&scratch);
    return status;
}

void gltf_rig_destroy(gltf_rig *rig)
{
    if (rig)
        arena_free(&rig->pool);
    free(rig);
}
