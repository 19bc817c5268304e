// The shapes of the ready-made solids. Each function fills an empty mesh and finishes it. All are
// centred on the origin, and the round ones stand along y and have true normals.
#pragma once
#include "renderer/mesh/mesh.h"

/// The sides that a circle of so many pixels' radius needs to look round with flat shading. They
/// come from a short ladder, so that meshes can be kept from frame to frame.
uint32_t primitive_sides_for(double pixel_radius);

/// The fewer that it needs with smooth shading, where only its outline can show them.
uint32_t primitive_smooth_sides_for(double pixel_radius);

/// With edges of length 1. Its faces look toward +x, -x, +y, -y, +z and -z.
tempera_status primitive_box(poly_mesh *out);

/// Of radius 1.
tempera_status primitive_sphere(poly_mesh *out, uint32_t sides);

/// Of height 1. A cylinder has equal radii, and a cone has one of zero.
tempera_status primitive_frustum(poly_mesh *out, uint32_t sides, double bottom_radius,
                                 double top_radius);

/// The middle of its tube has radius 1.
tempera_status primitive_torus(poly_mesh *out, uint32_t sides, uint32_t tube_sides,
                               double tube_radius);

typedef enum {
    POLYHEDRON_TETRA,
    POLYHEDRON_HEXA,
    POLYHEDRON_OCTA,
    POLYHEDRON_DODECA,
    POLYHEDRON_ICOSA,
} polyhedron;

/// Its corners lie at distance 1.
tempera_status primitive_polyhedron(poly_mesh *out, polyhedron which);

/// A polygon of either winding in x and y, drawn out along z from -1/2 to 1/2.
tempera_status primitive_prism(poly_mesh *out, const vec2 *outline, uint32_t count);

enum {
    PRIMITIVE_MAX_SIDES = 1024 ///< That a user may ask for.
};

#define PRIMITIVE_TUBE_FRACTION 0.35 ///< Of a torus's radius, by default.

typedef enum {
    ROUND_SPHERE,
    ROUND_FRUSTUM,
    ROUND_TORUS,
} round_form;

/// The arguments for one of the round solids, by which its mesh can be kept and found again.
typedef struct {
    round_form form;
    uint32_t sides, tube_sides;
    double radius, top_radius; ///< Of a frustum; or the first, of a torus's tube.
    bool textured;
    thread_team team; ///< May help to build it, and changes nothing.
} round_recipe;

tempera_status primitive_round(poly_mesh *out, const round_recipe *recipe);
