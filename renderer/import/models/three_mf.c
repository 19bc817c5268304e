// 3MF: a ZIP package of XML parts, with objects that are meshes or are made of other objects. The
// Production Extension, by which slicers keep each object in a part of its own, is read too.
#include <string.h>

#include "base/status.h"
#include "base/utf8.h"
#include "renderer/import/models/three_mf_triangle.h"

#define PRODUCTION "http://schemas.microsoft.com/3dmanufacturing/production/2015/06"
#define MODEL_RELATIONSHIP "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"

enum {
    DEEPEST_COMPONENTS = 64,
    MAX_MODEL_PARTS = 4096,
};

typedef struct {
    three_mf_reader shared;
    ARRAY(three_mf_component) components, build;
    const char *root_path;
    buffer foreign_prefixes; ///< A line of "PREFIX NAMESPACE" for each extension that is not read.
    model_shape *shape;      ///< Of the open object, once its mesh has begun.
    uint32_t object_group, object_entry; ///< Its own colour.
    size_t part_count, vertex_count, placed_count;
} package_reader;

static tempera_status keep_path(package_reader *package, const char *path, const char **out)
{
    path = path && *path == '/' ? path + 1 : path;
    *out = path ? arena_copy_text(&package->shared.reader->scratch, path) : NULL;
    return status_of_memory(*out || !path);
}

static tempera_status read_relationship(void *user, const xml_element *element)
{
    package_reader *package = user;
    const char *type = xml_attribute(element, "Type");
    bool is_root = type && strcmp(type, MODEL_RELATIONSHIP) == 0 && !package->root_path;
    return is_root ? keep_path(package, xml_attribute(element, "Target"), &package->root_path)
                   : TEMPERA_OK;
}

static tempera_status note_prefix(void *user, const char *prefix, const char *space)
{
    package_reader *package = user;
    if (strcmp(space, THREE_MF_CORE) != 0 && strcmp(space, THREE_MF_MATERIALS) != 0 &&
        strcmp(space, PRODUCTION) != 0 && !package->shared.parts->resource_count)
        buffer_format(&package->foreign_prefixes, "\n%s %s", prefix, space);
    return buffer_status(&package->foreign_prefixes);
}

static tempera_status check_extensions(package_reader *package, const xml_element *element)
{
    const char *required = xml_attribute(element, "requiredextensions");
    for (size_t size = 0; required && *(required += size + strspn(required + size, " "));) {
        size = strcspn(required, " ");
        for (const char *at = buffer_text(&package->foreign_prefixes); (at = strchr(at, '\n'));)
            if (strncmp(++at, required, size) == 0 && at[size] == ' ')
                return three_mf_error(&package->shared, element,
                                      "the model requires the extension %.*s, which Tempera lacks",
                                      (int)strcspn(at + size + 1, "\n"), at + size + 1);
    }
    return TEMPERA_OK;
}

static tempera_status begin_object(package_reader *package, const xml_element *element)
{
    TRY(three_mf_add_resource(&package->shared, element, RESOURCE_OBJECT));
    package->shared.open->first = (uint32_t)package->components.count;
    package->shape = NULL;
    package->object_group = three_mf_index(element, "pid");
    package->object_entry = three_mf_index(element, "pindex");
    return TEMPERA_OK;
}

static tempera_status add_vertex(package_reader *package, const xml_element *element)
{
    vec3 vertex;
    if (!three_mf_numbers(element, "x", &vertex.x, 1) ||
        !three_mf_numbers(element, "y", &vertex.y, 1) ||
        !three_mf_numbers(element, "z", &vertex.z, 1))
        return three_mf_error(&package->shared, element, "a vertex needs the numbers x, y and z");
    if (++package->vertex_count > MODEL_MAX_VERTICES)
        return three_mf_error(&package->shared, element, POSE_TOO_LARGE);
    return mesh_add_vertex(&package->shape->mesh, vertex);
}

static uint32_t index_or(const xml_element *element, const char *name, uint32_t fallback)
{
    uint32_t index = three_mf_index(element, name);
    return index == THREE_MF_NONE ? fallback : index;
}

static tempera_status add_triangle(package_reader *package, const xml_element *element)
{
    static const char *const vertex_names[] = {"v1", "v2", "v3"};
    static const char *const entry_names[] = {"p1", "p2", "p3"};
    poly_mesh *mesh = &package->shape->mesh;
    uint32_t corners[3], entries[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = three_mf_index(element, vertex_names[i]);
        if (corners[i] >= mesh->vertices.count)
            return three_mf_error(&package->shared, element,
                                  "'%s' names none of the mesh's %zu vertices", vertex_names[i],
                                  mesh->vertices.count);
        entries[i] = index_or(element, entry_names[i], i ? entries[0] : package->object_entry);
    }
    bool has_own = xml_attribute(element, "p1");
    uint32_t group =
        has_own ? index_or(element, "pid", package->object_group) : package->object_group;
    return three_mf_add_triangle(&package->shared, element, corners,
                                 entries[0] == THREE_MF_NONE ? THREE_MF_NONE : group, entries);
}

static tempera_status read_component(package_reader *package, const xml_element *element,
                                     three_mf_component *out)
{
    *out = (three_mf_component){.id = three_mf_index(element, "objectid"),
                                .place = TRANSFORM3_IDENTITY};
    if (package->components.count + package->build.count == MODEL_MAX_PARTS)
        return three_mf_error(&package->shared, element, POSE_TOO_LARGE);
    double n[12];
    if (three_mf_numbers(element, "transform", n, COUNT_OF(n)) == COUNT_OF(n))
        out->place = (transform3){
            {n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}, {n[9], n[10], n[11]}};
    else if (xml_attribute(element, "transform"))
        return three_mf_error(&package->shared, element, "a transform needs 12 numbers");
    return keep_path(package, xml_attribute(element, "path"), &out->path);
}

static tempera_status read_in_object(package_reader *package, const xml_element *element)
{
    three_mf_resource *object = package->shared.open;
    if (package->shape && strcmp(element->name, "vertex") == 0)
        return add_vertex(package, element);
    if (package->shape && strcmp(element->name, "triangle") == 0)
        return add_triangle(package, element);
    if (!package->shape && strcmp(element->name, "mesh") == 0) {
        object->shape = package->shape = pose_add_shape(&package->shared.reader->out->rest);
        return status_of_memory(package->shape);
    }
    if (strcmp(element->name, "component") != 0)
        return three_mf_read_colors(&package->shared, element);
    three_mf_component component;
    TRY(read_component(package, element, &component));
    TRY(status_of_memory(ARRAY_PUSH(&package->components, component)));
    object->count++;
    return TEMPERA_OK;
}

static tempera_status read_element(void *user, const xml_element *element)
{
    package_reader *package = user;
    const three_mf_resource *open = package->shared.open;
    if (!xml_is_in(element, THREE_MF_CORE))
        return xml_is_in(element, THREE_MF_MATERIALS)
                   ? three_mf_read_colors(&package->shared, element)
                   : TEMPERA_OK;
    if (strcmp(element->name, "model") == 0)
        return check_extensions(package, element);
    if (strcmp(element->name, "object") == 0)
        return begin_object(package, element);
    // Only the root part's build counts.
    if (strcmp(element->name, "item") == 0 && package->part_count == 1) {
        three_mf_component item;
        TRY(read_component(package, element, &item));
        return status_of_memory(ARRAY_PUSH(&package->build, item));
    }
    return open && open->kind == RESOURCE_OBJECT ? read_in_object(package, element)
                                                 : three_mf_read_colors(&package->shared, element);
}

static tempera_status parse_entry(package_reader *package, const char *path,
                                  const xml_handlers *handlers)
{
    const model_file *file = package->shared.reader->file;
    buffer text = {0}, name = {0};
    buffer_format(&name, "%s/%s", file->source.name, path);
    tempera_status status =
        name.failed ? TEMPERA_NO_MEMORY : archive_read(&package->shared.package, path, &text);
    if (status == TEMPERA_OK)
        status = xml_parse(&(source_text){name.bytes, buffer_text(&text), text.size, 0}, handlers,
                           package, file->report);
    buffer_free(&text);
    buffer_free(&name);
    return status;
}

/// Reads the part unless that has been done.
static tempera_status find_part(package_reader *package, const char *path,
                                const three_mf_part **out)
{
    three_mf_reader *shared = &package->shared;
    for (*out = shared->parts; *out; *out = (*out)->next)
        if (ascii_equal(path, (*out)->path))
            return TEMPERA_OK;
    three_mf_part *part = ARENA_NEW(&shared->reader->scratch, three_mf_part, 1);
    TRY(status_of_memory(part));
    *part = (three_mf_part){.next = shared->parts, .path = path};
    *out = shared->parts = part;
    shared->open = NULL;
    if (++package->part_count > MAX_MODEL_PARTS)
        return model_error(shared->reader, "more model files than the limit of %d",
                           MAX_MODEL_PARTS);
    buffer_clear(&package->foreign_prefixes);
    return parse_entry(package, path,
                       &(xml_handlers){.open = read_element, .declare_prefix = note_prefix});
}

static tempera_status place_object(package_reader *package, const three_mf_part *part,
                                   three_mf_component component, const transform3 *outer, int depth)
{
    model_reader *reader = package->shared.reader;
    if (depth > DEEPEST_COMPONENTS)
        return model_error(reader,
                           "an object holds itself, or components nest past the limit of %d",
                           DEEPEST_COMPONENTS);
    if (++package->placed_count > MODEL_MAX_PARTS)
        return model_error(reader, POSE_TOO_LARGE);
    if (component.path)
        TRY(find_part(package, component.path, &part));
    const three_mf_resource *object = three_mf_find(part, component.id);
    if (!object || object->kind != RESOURCE_OBJECT)
        return model_error(reader, "%s has no object with the id %u", part->path, component.id);
    transform3 place = transform3_compose(outer, &component.place);
    if (object->shape)
        TRY(model_add_part(reader, object->shape, &place));
    if (object->overlay)
        TRY(model_add_part(reader, object->overlay, &place));
    for (uint32_t i = 0; i < object->count; i++)
        TRY(place_object(package, part, package->components.items[object->first + i], &place,
                         depth + 1));
    return TEMPERA_OK;
}

static tempera_status read_package(package_reader *package)
{
    model_reader *reader = package->shared.reader;
    TRY(archive_open(&package->shared.package, &reader->file->source, MODEL_LARGEST_FILE,
                     reader->file->report));
    TRY(parse_entry(package, "_rels/.rels", &(xml_handlers){.open = read_relationship}));
    if (!package->root_path)
        return model_error(reader, "the package names no 3D model");
    const three_mf_part *root;
    TRY(find_part(package, package->root_path, &root));
    for (size_t i = 0; i < package->build.count; i++)
        TRY(place_object(package, root, package->build.items[i], &TRANSFORM3_IDENTITY, 1));
    return TEMPERA_OK;
}

tempera_status three_mf_read(model_reader *reader)
{
    package_reader package = {.shared = {.reader = reader}};
    tempera_status status = read_package(&package);
    archive_close(&package.shared.package);
    ARRAY_FREE(&package.shared.colors);
    ARRAY_FREE(&package.shared.texture_points);
    ARRAY_FREE(&package.shared.layer_indices);
    ARRAY_FREE(&package.components);
    ARRAY_FREE(&package.build);
    buffer_free(&package.foreign_prefixes);
    return status;
}
