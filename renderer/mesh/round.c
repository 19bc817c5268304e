// Solids made by turning a profile about the y axis.
#include <assert.h>

#include "base/status.h"
#include "renderer/mesh/primitives.h"

/// A point of a profile, in the half plane of +x.
typedef struct {
    double radius, y;
    vec2 normal; ///< Away from the axis, and up.
    double v;    ///< Its texture coordinate.
} profile_point;

/// The vertices that a point of a profile sweeps out: just one, if it is on the axis. They start at
/// +z and go toward +x.
typedef struct {
    profile_point source;
    uint32_t first, count;
} ring;

// n sides stray r (pi / n)^2 / 2 from the circle. A sixth of a pixel looks round.
uint32_t primitive_smooth_sides_for(double pixel_radius)
{
    return 8 * (uint32_t)ceil(maths_clamp(MATHS_PI * sqrt(3 * pixel_radius), 16, 256) / 8);
}

// Flat sides show unless that is under a twentieth of a pixel, or they are under 4 pixels long.
uint32_t primitive_sides_for(double pixel_radius)
{
    double short_sides = maths_max(2 * pixel_radius / 4, sqrt(3 * pixel_radius));
    double needed = MATHS_PI * maths_min(sqrt(10 * pixel_radius), short_sides);
    static const uint32_t ladder[] = {16, 24, 32, 48, 64, 96, 128, 192, 256};
    size_t rung = 0;
    while (rung + 1 < COUNT_OF(ladder) && ladder[rung] < needed)
        rung++;
    return ladder[rung];
}

static sin_cos fraction_of_turn(double part, uint32_t parts)
{
    return maths_sin_cos_degrees(360.0 * part / parts);
}

static tempera_status add_ring(poly_mesh *mesh, uint32_t sides, profile_point point, ring *out)
{
    *out = (ring){point, (uint32_t)mesh->vertices.count, point.radius == 0 ? 1 : sides};
    for (uint32_t i = 0; i < out->count; i++) {
        sin_cos angle = fraction_of_turn(i, sides);
        TRY(mesh_add_vertex(mesh,
                            (vec3){point.radius * angle.sin, point.y, point.radius * angle.cos}));
    }
    return TEMPERA_OK;
}

/// One face of a band.
typedef struct {
    uint32_t corners[4], count;
    mesh_normal normals[4];
    mesh_uv uvs[4];
} band_face;

/// For the face that starts at `side`, between `angles`; `step` is 0 or 1. A point on the axis lies
/// midway.
static void add_corner(band_face *face, const ring *on, uint32_t sides, uint32_t side,
                       const sin_cos angles[2], uint32_t step)
{
    assert(on->count > 0);
    double part = side + (on->count > 1 ? step : 0.5);
    sin_cos angle = on->count > 1 ? angles[step] : fraction_of_turn(part, sides);
    vec2 normal = on->source.normal;
    // The picture's middle faces +z, and its seam is at the back.
    double u = part / sides + (2 * side + 1 < sides ? 0.5 : -0.5);
    face->corners[face->count] = on->first + (side + step) % on->count;
    face->normals[face->count] =
        mesh_normal_along((vec3){normal.x * angle.sin, normal.y, normal.x * angle.cos});
    face->uvs[face->count++] = (mesh_uv){(float)u, (float)on->source.v};
}

/// The outside is on the right of a profile that runs from `from` to `to`, as seen from +z.
static tempera_status add_band(poly_mesh *mesh, const ring *from, const ring *to)
{
    uint32_t sides = from->count > to->count ? from->count : to->count;
    sin_cos angles[2] = {[1] = fraction_of_turn(0, sides)};
    for (uint32_t i = 0; i < sides && sides > 1; i++) {
        angles[0] = angles[1];
        angles[1] = fraction_of_turn(i + 1, sides);
        band_face face = {0};
        add_corner(&face, from, sides, i, angles, 0);
        if (from->count > 1)
            add_corner(&face, from, sides, i, angles, 1);
        if (to->count > 1)
            add_corner(&face, to, sides, i, angles, 1);
        add_corner(&face, to, sides, i, angles, 0);
        TRY(mesh_add_face_def(mesh,
                              &(mesh_face_def){face.corners, face.count, .normals = face.normals,
                                               .uvs = mesh->textured ? face.uvs : NULL}));
    }
    return TEMPERA_OK;
}

/// Adds a ring and the band that leads to it from *last.
static tempera_status extend(poly_mesh *mesh, uint32_t sides, profile_point point, ring *last)
{
    ring from = *last;
    TRY(add_ring(mesh, sides, point, last));
    return add_band(mesh, &from, last);
}

/// Closes a ring with one face, which maps to the disc inscribed in the texture.
static tempera_status add_cap(poly_mesh *mesh, const ring *border, bool faces_up)
{
    uint32_t count = border->count;
    if (count < 3)
        return TEMPERA_OK;
    uint32_t *corners = calloc(count, sizeof *corners + sizeof(mesh_uv));
    TRY(status_of_memory(corners));
    mesh_uv *uvs = (mesh_uv *)(corners + count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = faces_up ? i : count - 1 - i;
        sin_cos angle = fraction_of_turn(side, count);
        corners[i] = border->first + side;
        uvs[i] =
            (mesh_uv){(float)(0.5 + angle.sin / 2), (float)(0.5 + angle.cos / (faces_up ? -2 : 2))};
    }
    tempera_status status = mesh_add_face_def(
        mesh, &(mesh_face_def){corners, count, .uvs = mesh->textured ? uvs : NULL});
    free(corners);
    return status;
}

tempera_status primitive_sphere(poly_mesh *out, uint32_t sides)
{
    uint32_t bands = (sides + 1) / 2;
    ring last;
    TRY(add_ring(out, sides, (profile_point){0, -1, {0, -1}, 0}, &last));
    for (uint32_t i = 1; i <= bands; i++) {
        sin_cos angle = fraction_of_turn(i, 2 * bands);
        TRY(extend(
            out, sides,
            (profile_point){angle.sin, -angle.cos, {angle.sin, -angle.cos}, (double)i / bands},
            &last));
    }
    return mesh_finish(out);
}

tempera_status primitive_frustum(poly_mesh *out, uint32_t sides, double bottom_radius,
                                 double top_radius)
{
    vec2 normal = {1, bottom_radius - top_radius};
    ring last;
    TRY(add_ring(out, sides, (profile_point){bottom_radius, -0.5, normal, 0}, &last));
    TRY(add_cap(out, &last, false));
    TRY(extend(out, sides, (profile_point){top_radius, 0.5, normal, 1}, &last));
    TRY(add_cap(out, &last, true));
    return mesh_finish(out);
}

tempera_status primitive_torus(poly_mesh *out, uint32_t sides, uint32_t tube_sides,
                               double tube_radius)
{
    // The middle of a texture runs round the outside, and its seam is inside.
    ring first;
    TRY(add_ring(out, sides, (profile_point){1 + tube_radius, 0, {1, 0}, 0.5}, &first));
    ring last = first;
    for (uint32_t i = 1; i < tube_sides; i++) {
        sin_cos angle = fraction_of_turn(i, tube_sides);
        double v = last.source.v + 1.0 / tube_sides;
        TRY(extend(
            out, sides,
            (profile_point){
                1 + tube_radius * angle.cos, tube_radius * angle.sin, {angle.cos, angle.sin}, v},
            &last));
        if (i == tube_sides / 2)
            last.source.v -= 1;
    }
    TRY(add_band(out, &last, &first));
    return mesh_finish(out);
}

tempera_status primitive_round(poly_mesh *out, const round_recipe *recipe)
{
    out->textured = recipe->textured;
    out->team = recipe->team;
    if (recipe->form == ROUND_SPHERE)
        return primitive_sphere(out, recipe->sides);
    if (recipe->form == ROUND_FRUSTUM)
        return primitive_frustum(out, recipe->sides, recipe->radius, recipe->top_radius);
    return primitive_torus(out, recipe->sides, recipe->tube_sides, recipe->radius);
}
