#include "tests/renderer/import/models/fixture.h"

#include <string.h>

model read_model;
model_file model_options = {.usual_color = 0xFF112233};

tempera_status parse_model_bytes(const char *name, const char *bytes, size_t size)
{
    model_options.report = empty_report();
    model_free(&read_model);
    model_options.source = (source_text){name, bytes, size};
    return model_read(&model_options, &read_model);
}

tempera_status parse_model(const char *name, const char *text)
{
    return parse_model_bytes(name, text, strlen(text));
}

tempera_status parse_model_seed(const char *path)
{
    size_t size;
    const char *bytes = read_bytes(project_path(format_text("fuzz/seeds/%s", path)), &size);
    return parse_model_bytes(path, bytes, size);
}

const char *model_message(size_t index)
{
    return message_of(model_options.report, index);
}

const model_shape *model_first_shape(void)
{
    cr_assert(read_model.rest.parts.count, "%s", model_message(0));
    return read_model.rest.parts.items[0].shape;
}

void expect_corner(const model_pose *pose, size_t face, size_t corner, vec3 expected)
{
    const model_part *part = &pose->parts.items[0];
    const poly_mesh *mesh = &part->shape->mesh;
    uint32_t vertex = mesh->corners.items[mesh->faces.items[face].first_corner + corner];
    vec3 at = transform3_point(&part->place, mesh->vertices.items[vertex]);
    cr_expect_lt(vec3_distance(at, expected), 1e-5, "corner %zu of face %zu is at %g %g %g", corner,
                 face, at.x, at.y, at.z);
}
