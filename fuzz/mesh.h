// Any bytes as a mesh file, whose name gives its format.
#pragma once
#include "fuzz/fuzz.h"
#include "renderer/geometry/mesh/mesh.h"

static inline int fuzz_mesh(const char *name, const uint8_t *bytes, size_t size)
{
    mesh_file file = {{name, (const char *)bytes, size, 0}, .report = fuzz_begin()};
    solid body = {0};
    tempera_status status = mesh_parse(&file, &body);
    if (status == TEMPERA_OK)
        status = solid_finish(&body);
    solid_free(&body);
    return fuzz_end(status, file.report);
}
