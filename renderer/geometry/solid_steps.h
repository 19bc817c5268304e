// The steps of solid_finish, in their order.
#pragma once
#include "renderer/geometry/solid.h"

/// Gives each face its normal and its facets. Edges within faces are marked; the rest are creases.
tempera_status solid_split_faces(solid *body);

/// Finds each facet's neighbours, and which creases are really smooth.
tempera_status solid_link_facets(solid *body);

/// Sets `shows`.
tempera_status solid_find_outside(solid *body);

static inline vec3 solid_facet_point(const solid *body, const solid_facet *facet, uint32_t corner)
{
    return body->vertices.items[body->facet_corners.items[facet->first_corner + corner]];
}
