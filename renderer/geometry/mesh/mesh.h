// Reading OBJ, STL and PLY files.
#pragma once
#include "base/report.h"
#include "renderer/geometry/solid.h"

enum {
    MESH_LARGEST_FILE = 768 << 20,
    MESH_MOST_FACES = 4000000,
    MESH_MOST_VERTICES = 3 * MESH_MOST_FACES,
    MESH_MOST_CORNERS = 10000, ///< Of one face.
};

typedef struct {
    source_text source; ///< Its name is its path, and gives its format.
    tempera_report *report;
    /// Told of each further file, such as an MTL, before it is read. May be NULL.
    tempera_status (*note_input)(void *context, const char *path);
    void *context;
} mesh_file;

/// A fault at `named_at` unless the extension is one that we read.
tempera_status mesh_check_name(const char *path, source_place named_at, tempera_report *report);

/// Fills an empty solid, and does not finish it. The caller frees it, on failure too.
tempera_status mesh_parse(const mesh_file *file, solid *out);
