// A solid or a surface as faces over shared vertices. A zeroed solid is empty. Build one with the
// functions below, finish it, and from then on any number of threads may draw it.
#pragma once
#include "base/array.h"
#include "base/vector.h"

/// Three or more corners, convex or not, flat or warped; anticlockwise as seen from outside.
typedef struct {
    uint32_t first_corner, corner_count;
    tempera_color color; ///< Zero if the face has no colour of its own.
} solid_face;

typedef struct {
    ARRAY(vec3) vertices;
    ARRAY(uint32_t) corners; ///< Indices into `vertices`.
    ARRAY(solid_face) faces;
    box3 bounds; ///< Set by solid_finish.
} solid;

/// Its index is the count of vertices before the call.
tempera_status solid_add_vertex(solid *body, vec3 vertex);
tempera_status solid_add_face(solid *body, const uint32_t *corners, uint32_t count,
                              tempera_color color);

/// Works out, once, what drawing needs to know of the solid.
tempera_status solid_finish(solid *body);

/// Empties the solid but keeps its memory.
void solid_clear(solid *body);
void solid_free(solid *body);
