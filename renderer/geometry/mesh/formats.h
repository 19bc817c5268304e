// The reader of each format, and the checks that they share.
#pragma once
#include "renderer/geometry/mesh/mesh.h"
#include "renderer/geometry/mesh/words.h"

typedef ARRAY(uint32_t) index_list;

tempera_status obj_parse(const mesh_file *file, solid *out);
tempera_status stl_parse(const mesh_file *file, solid *out);
tempera_status ply_parse(const mesh_file *file, solid *out);

// These blame the reader's latest word or bytes.
tempera_status mesh_add_vertex(const word_reader *reader, solid *body, vec3 vertex);
tempera_status mesh_add_corner(const word_reader *reader, index_list *corners, uint32_t index);
tempera_status mesh_add_face(const word_reader *reader, solid *body, const index_list *corners,
                             tempera_color color);

/// Gives each face that has no colour the mean of its vertices', if they all have one.
void mesh_color_by_vertices(solid *body, const tempera_color *colors);
