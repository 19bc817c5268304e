// One triangle, as OBJ, STL and PLY write it.
#pragma once
#include "tests/renderer/import/models/fixture.h"

#define OBJ_VERTICES "v 0 0 0\nv 1.5 0 0\nv 0 -2 3\n"
#define OBJ_TRIANGLE OBJ_VERTICES "f 1 2 3\n"

#define STL_FACET                                                                              \
    "facet normal nan nan nan\n outer loop\n vertex 0 0 0\n vertex 1.5 0 0\n VERTEX 0 -2 3\n " \
    "endloop\nendfacet\n"

#define PLY_XYZ "element vertex 3\nproperty float x\nproperty short y\nproperty uchar z\n"
#define PLY_LIST "element face 1\nproperty list uchar int16 vertex_indices\n"
#define PLY_RGB "property uchar red\nproperty uchar green\nproperty uchar blue\n"
#define PLY_TEXT "ply\nformat ascii 1.0\n" PLY_XYZ PLY_LIST "end_header\n0 0 0\n1.5 0 0\n0 -2 3\n"

#define MESH (&model_first_shape()->mesh)

/// The first face must be the triangle that all these files describe.
static inline void assert_triangle(tempera_status status, tempera_color color)
{
    const vec3 expected[] = {{0, 0, 0}, {1.5, 0, 0}, {0, -2, 3}};
    cr_assert_eq(status, TEMPERA_OK, "%s", model_message(0));
    cr_assert_eq(MESH->faces.items[0].corner_count, 3);
    cr_assert_eq(MESH->faces.items[0].color, color, "%08x", MESH->faces.items[0].color);
    for (size_t i = 0; i < 3; i++)
        expect_corner(&read_model.rest, 0, i, expected[i]);
}

static inline void expect_corner_colors(tempera_color first, tempera_color last)
{
    const tempera_color *colors = MESH->by_corner.colors.items;
    cr_expect(colors[0] == first && colors[2] == last, "%08x %08x", colors[0], colors[2]);
}
