// glTF 2.0, as text or binary: the node tree of its scene, its skins and its animations.
#include <string.h>

#include "base/status.h"
#include "renderer/import/models/gltf_accessor.h"
#include "renderer/import/models/gltf_mesh.h"

static const char *const PATH_NAMES[] = {"translation", "rotation", "scale", "weights"};
static const uint32_t PATH_WIDTHS[] = {3, 4, 3, 1};
static const gltf_node UNMOVED = {.pose = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};

static tempera_status read_node(gltf_document *gltf, const json_t *given, gltf_node *out)
{
    for (gltf_path path = 0; path < GLTF_WEIGHTS; path++)
        gltf_numbers(given, PATH_NAMES[path], PATH_WIDTHS[path], out->pose[path]);
    double numbers[16];
    if (gltf_numbers(given, "matrix", COUNT_OF(numbers), numbers)) {
        transform3 matrix = gltf_matrix(numbers);
        out->matrix = arena_copy(&gltf->rig->pool, &matrix, sizeof matrix);
        TRY(status_of_memory(out->matrix));
    }
    TRY(gltf_optional_index(gltf, json_object_get(given, "mesh"), "meshes", &out->mesh));
    return gltf_optional_index(gltf, json_object_get(given, "skin"), "skins", &out->skin);
}

static const json_t *children_of(const gltf_document *gltf, uint32_t node)
{
    return json_object_get(gltf_entry(gltf, "nodes", node), "children");
}

static tempera_status link_parents(gltf_document *gltf)
{
    gltf_rig *rig = gltf->rig;
    for (uint32_t parent = 0; parent < rig->node_count; parent++) {
        const json_t *children = children_of(gltf, parent);
        for (size_t i = 0; i < json_array_size(children); i++) {
            uint32_t child;
            TRY(gltf_index(gltf, json_array_get(children, i), "nodes", &child));
            if (rig->nodes[child].parent != GLTF_NONE)
                return model_error(gltf->reader, "nodes[%u] has two parents", child);
            rig->nodes[child].parent = parent;
        }
    }
    return TEMPERA_OK;
}

/// Depth first, so that parts come in the order of the file. A node in a circle is never reached.
static tempera_status order_nodes(gltf_document *gltf)
{
    gltf_rig *rig = gltf->rig;
    uint32_t *stack = ARENA_NEW(&gltf->reader->scratch, uint32_t, rig->node_count);
    TRY(status_of_memory(stack));
    uint32_t waiting = 0, ordered = 0;
    for (uint32_t i = rig->node_count; i-- > 0;)
        if (rig->nodes[i].parent == GLTF_NONE)
            stack[waiting++] = i;
    while (waiting) {
        uint32_t node = rig->order[ordered++] = stack[--waiting];
        const json_t *children = children_of(gltf, node);
        for (size_t i = json_array_size(children); i-- > 0;)
            stack[waiting++] = (uint32_t)json_number_value(json_array_get(children, i));
    }
    return ordered == rig->node_count ? TEMPERA_OK
                                      : model_error(gltf->reader, "a node is its own ancestor");
}

/// Shows the file's own choice of scene, or else its first, or else all its nodes.
static tempera_status show_scene(gltf_document *gltf)
{
    gltf_rig *rig = gltf->rig;
    uint32_t scene, root;
    TRY(gltf_optional_index(gltf, json_object_get(gltf->root, "scene"), "scenes", &scene));
    const json_t *roots =
        json_object_get(gltf_entry(gltf, "scenes", scene == GLTF_NONE ? 0 : scene), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        TRY(gltf_index(gltf, json_array_get(roots, i), "nodes", &root));
        rig->nodes[root].is_shown = true;
    }
    for (uint32_t i = 0; i < rig->node_count; i++) {
        gltf_node *node = &rig->nodes[rig->order[i]];
        const json_t *visibility =
            gltf_extension(gltf_entry(gltf, "nodes", rig->order[i]), "KHR_node_visibility");
        node->is_shown |= node->parent == GLTF_NONE ? !roots : rig->nodes[node->parent].is_shown;
        node->is_shown &= !json_is_false(json_object_get(visibility, "visible"));
    }
    return TEMPERA_OK;
}

static tempera_status read_skin(gltf_document *gltf, uint32_t index)
{
    const json_t *given = gltf_entry(gltf, "skins", index),
                 *list = json_object_get(given, "joints");
    uint32_t count = (uint32_t)json_array_size(list);
    gltf_accessor matrices;
    TRY(gltf_read_accessor(gltf, json_object_get(given, "inverseBindMatrices"),
                           "inverseBindMatrices", 16, 16, &matrices));
    if (matrices.values && matrices.count < count)
        return model_error(gltf->reader, "skins[%u] has fewer matrices than joints", index);
    uint32_t *joints = ARENA_NEW(&gltf->rig->pool, uint32_t, count);
    transform3 *inverse_binds = ARENA_NEW(&gltf->rig->pool, transform3, count);
    TRY(status_of_memory(joints && inverse_binds));
    for (size_t i = 0; i < count; i++) {
        TRY(gltf_index(gltf, json_array_get(list, i), "nodes", &joints[i]));
        double numbers[16];
        for (size_t at = 0; matrices.values && at < COUNT_OF(numbers); at++)
            numbers[at] = matrices.values[COUNT_OF(numbers) * i + at];
        inverse_binds[i] = matrices.values ? gltf_matrix(numbers) : TRANSFORM3_IDENTITY;
    }
    gltf->rig->skins[index] = (gltf_skin){joints, inverse_binds, count};
    return TEMPERA_OK;
}

static tempera_status read_copies(gltf_document *gltf, const json_t *given, gltf_node *node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *attributes =
        json_object_get(gltf_extension(given, "EXT_mesh_gpu_instancing"), "attributes");
    gltf_accessor columns[GLTF_WEIGHTS];
    uint32_t count = GLTF_NONE;
    for (gltf_path path = 0; path < GLTF_WEIGHTS; path++) {
        TRY(gltf_read_accessor(gltf, json_object_get(attributes, names[path]), names[path],
                               PATH_WIDTHS[path], PATH_WIDTHS[path], &columns[path]));
        count = columns[path].values && columns[path].count < count ? columns[path].count : count;
    }
    if (count == GLTF_NONE)
        return TEMPERA_OK;
    TRY(gltf_spend(gltf, count * (sizeof(transform3) / sizeof(float))));
    transform3 *copies = ARENA_NEW(&gltf->rig->pool, transform3, count);
    TRY(status_of_memory(copies));
    for (size_t i = 0; i < count; i++) {
        gltf_node copy = UNMOVED;
        for (gltf_path path = 0; path < GLTF_WEIGHTS; path++)
            for (size_t part = 0; columns[path].values && part < columns[path].width; part++)
                copy.pose[path][part] = columns[path].values[i * columns[path].width + part];
        copies[i] = gltf_placement(&copy);
    }
    node->copies = copies;
    node->copy_count = count;
    return TEMPERA_OK;
}

static tempera_status explain_size(const gltf_document *gltf, tempera_status status)
{
    return status == TEMPERA_BAD_INPUT ? model_error(gltf->reader, POSE_TOO_LARGE) : status;
}

/// Reads what a node draws. *built counts the faces of the shapes so far.
static tempera_status read_contents(gltf_document *gltf, const json_t *given, gltf_node *node,
                                    size_t *built)
{
    gltf_rig *rig = gltf->rig;
    gltf_mesh *mesh = &rig->meshes[node->mesh];
    if (!mesh->primitives)
        TRY(gltf_read_mesh(gltf, node->mesh));
    if (node->skin != GLTF_NONE && !rig->skins[node->skin].joints)
        TRY(read_skin(gltf, node->skin));
    TRY(read_copies(gltf, given, node));
    if (gltf_node_deforms(rig, node)) {
        TRY(gltf_spend(gltf,
                       (uint64_t)mesh->target_count + mesh->primitive_count +
                           (node->skin == GLTF_NONE ? 0 : rig->skins[node->skin].joint_count)));
        double *weights = ARENA_NEW(&rig->pool, double, mesh->target_count);
        TRY(status_of_memory(weights));
        gltf_numbers(gltf_entry(gltf, "meshes", node->mesh), "weights", mesh->target_count,
                     weights);
        gltf_numbers(given, "weights", mesh->target_count, weights);
        node->weights = weights;
    } else if (!mesh->shape) {
        model_shape *shape = pose_add_shape(&gltf->reader->out->rest);
        TRY(status_of_memory(shape));
        TRY(explain_size(gltf, gltf_build_shape(mesh, shape)));
        mesh->shape = shape;
        *built += shape_size(shape);
    }
    return explain_size(gltf, *built > MODEL_MAX_FACES ? TEMPERA_BAD_INPUT : TEMPERA_OK);
}

static tempera_status read_nodes(gltf_document *gltf)
{
    gltf_rig *rig = gltf->rig;
    rig->node_count = gltf_count(gltf, "nodes");
    if (rig->node_count > MODEL_MAX_PARTS)
        return explain_size(gltf, TEMPERA_BAD_INPUT);
    rig->nodes = ARENA_NEW(&rig->pool, gltf_node, rig->node_count);
    rig->order = ARENA_NEW(&rig->pool, uint32_t, rig->node_count);
    rig->meshes = ARENA_NEW(&rig->pool, gltf_mesh, gltf_count(gltf, "meshes"));
    rig->skins = ARENA_NEW(&rig->pool, gltf_skin, gltf_count(gltf, "skins"));
    TRY(status_of_memory(rig->nodes && rig->order && rig->meshes && rig->skins));
    for (uint32_t i = 0; i < rig->node_count; i++) {
        rig->nodes[i] = UNMOVED;
        rig->nodes[i].parent = GLTF_NONE;
        TRY(read_node(gltf, gltf_entry(gltf, "nodes", i), &rig->nodes[i]));
    }
    TRY(link_parents(gltf));
    TRY(order_nodes(gltf));
    TRY(show_scene(gltf));
    size_t built = 0;
    for (uint32_t i = 0; i < rig->node_count; i++)
        if (rig->nodes[i].is_shown && rig->nodes[i].mesh != GLTF_NONE)
            TRY(read_contents(gltf, gltf_entry(gltf, "nodes", i), &rig->nodes[i], &built));
    return TEMPERA_OK;
}

/// Leaves the width zero if the channel moves nothing that is drawn.
static tempera_status read_target(gltf_document *gltf, const json_t *target, gltf_channel *out)
{
    TRY(gltf_optional_index(gltf, json_object_get(target, "node"), "nodes", &out->node));
    for (gltf_path path = 0; out->node != GLTF_NONE && path <= GLTF_WEIGHTS; path++) {
        if (strcmp(gltf_string(target, "path"), PATH_NAMES[path]) != 0)
            continue;
        const gltf_node *node = &gltf->rig->nodes[out->node];
        out->path = path;
        out->width = path != GLTF_WEIGHTS ? PATH_WIDTHS[path]
                     : node->weights      ? gltf->rig->meshes[node->mesh].target_count
                                          : 0;
    }
    return TEMPERA_OK;
}

static tempera_status read_keys(gltf_document *gltf, uint32_t animation, const json_t *sampler,
                                gltf_channel *out)
{
    gltf_accessor times, values;
    TRY(gltf_read_accessor(gltf, json_object_get(sampler, "input"), "times", 1, 1, &times));
    TRY(gltf_read_accessor(gltf, json_object_get(sampler, "output"), PATH_NAMES[out->path],
                           PATH_WIDTHS[out->path], PATH_WIDTHS[out->path], &values));
    const char *curve = gltf_string(sampler, "interpolation");
    out->interpolation = strcmp(curve, "STEP") == 0          ? GLTF_STEP
                         : strcmp(curve, "CUBICSPLINE") == 0 ? GLTF_CUBIC
                                                             : GLTF_LINEAR;
    uint64_t needed =
        (uint64_t)times.count * out->width * (out->interpolation == GLTF_CUBIC ? 3 : 1);
    if (!times.count || (uint64_t)values.count * values.width < needed ||
        !isfinite(times.values[times.count - 1])) {
        model_error(gltf->reader, "animations[%u] has a channel that lacks times or values",
                    animation);
        return TEMPERA_BAD_INPUT;
    }
    out->times = times.values;
    out->values = values.values;
    out->key_count = times.count;
    return gltf_spend(gltf, out->width);
}

static tempera_status read_animation(gltf_document *gltf, uint32_t index, model_animation *about)
{
    arena *pool = &gltf->rig->pool;
    const json_t *given = gltf_entry(gltf, "animations", index);
    const json_t *list = json_object_get(given, "channels");
    gltf_channel *channels = ARENA_NEW(pool, gltf_channel, json_array_size(list));
    const char *name = gltf_string(given, "name");
    about->name = arena_copy_text(pool, name);
    TRY(status_of_memory(channels && about->name));
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *channel = json_array_get(list, i);
        gltf_channel *out = &channels[count];
        TRY(read_target(gltf, json_object_get(channel, "target"), out));
        if (!out->width)
            continue;
        size_t sampler =
            (size_t)maths_clamp(gltf_number(channel, "sampler", INT32_MAX), 0, INT32_MAX);
        TRY(read_keys(gltf, index, json_array_get(json_object_get(given, "samplers"), sampler),
                      out));
        about->duration = maths_max(about->duration, out->times[out->key_count - 1]);
        count++;
    }
    gltf->rig->animations[index] = (gltf_animation){channels, count};
    return TEMPERA_OK;
}

static tempera_status read_animations(gltf_document *gltf)
{
    model *read = gltf->reader->out;
    uint32_t count = gltf_count(gltf, "animations");
    model_animation *about = ARENA_NEW(&gltf->rig->pool, model_animation, count);
    gltf->rig->animations = ARENA_NEW(&gltf->rig->pool, gltf_animation, count);
    TRY(status_of_memory(about && gltf->rig->animations));
    for (uint32_t i = 0; i < count; i++)
        TRY(read_animation(gltf, i, &about[i]));
    read->animations = count ? about : NULL;
    read->animation_count = count;
    return TEMPERA_OK;
}

static tempera_status read_file(gltf_document *gltf)
{
    TRY(gltf_open(gltf));
    if (gltf->reader->file->only_notes_inputs)
        return gltf_note_inputs(gltf);
    TRY(read_nodes(gltf));
    TRY(read_animations(gltf));
    return explain_size(gltf, gltf_pose(gltf->rig, NULL, 0, &gltf->reader->out->rest));
}

tempera_status gltf_read(model_reader *reader)
{
    gltf_document gltf = {.reader = reader, .rig = calloc(1, sizeof(gltf_rig))};
    tempera_status status = gltf.rig ? read_file(&gltf) : TEMPERA_NO_MEMORY;
    json_decref(gltf.root);
    if (reader->out->animation_count)
        reader->out->rig = gltf.rig;
    else
        gltf_rig_destroy(gltf.rig);
    return status;
}
