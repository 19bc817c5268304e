// A model from arrays in memory, as a scene's lists or a program give them.
#pragma once
#include "renderer/import/models/model.h"

/// Only `vertices` is required. Every index must be below `vertex_count`.
typedef struct {
    const vec3 *vertices;
    uint32_t vertex_count;
    // For each vertex.
    const vec3 *normals;
    const vec2 *uvs;
    const tempera_color *colors;

    const uint32_t *indices; ///< The corners of each face in turn. If NULL, each vertex is a dot.
    const uint32_t *face_sizes; ///< From 2, a line, to MODEL_MAX_CORNERS. If NULL, each is 3.
    uint32_t face_count;
    const tempera_color *face_colors; ///< Instead of `colors`.

    double crease_degrees;
} model_arrays;

/// Fills an empty model, which the caller frees, on failure too. On bad input, *cause is the
/// message.
tempera_status model_from_arrays(const model_arrays *arrays, model *out, const char **cause);
