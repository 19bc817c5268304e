// Exact order against a ray caster, on seeded random scenes. At each point tried, the colours that
// are painted must be those that the ray meets, in the same order.
#include <criterion/criterion.h>

#include "renderer/mesh/primitives.h"
#include "tests/renderer/visibility/stage.h"

enum {
    POINTS = 300
};

typedef struct {
    stage test;
    random_stream random;
    transform3 whole; ///< Scales, moves and sometimes turns the scene.
    double glass;     ///< The fraction of faces that are translucent.
} trial;

static tempera_color random_color(trial *run)
{
    tempera_color alpha = random_between(&run->random, 0, 1) < run->glass ? 0x80 : 0xFF;
    return alpha << 24 | random_below(&run->random, 1 << 24);
}

static void add_face(trial *run, const vec3 *corners, size_t count, const transform3 *place)
{
    transform3 placed = transform3_compose(&run->whole, place);
    stage_add_face(&run->test, corners, count, &placed, &(material){.fill = random_color(run)});
}

/// Colours each face differently, and empties the solid.
static void add_solid(trial *run, poly_mesh *mesh, const transform3 *place)
{
    for (size_t i = 0; i < mesh->faces.count; i++)
        mesh->faces.items[i].color = random_color(run);
    mesh->has_glass = run->glass > 0;
    transform3 placed = transform3_compose(&run->whole, place);
    stage_add_mesh(&run->test, mesh, &placed,
                   &(material){.fill = 0xFF000000, .own_colors = true, .opacity = 1});
    mesh_free(mesh);
}

static transform3 random_place(trial *run, double reach)
{
    transform3 place = random_turn(&run->random);
    place.origin = random_point(&run->random, reach);
    return place;
}

/// A third of the cameras are orthographic, and a third stand in the thick of things.
static camera random_camera(trial *run, int seed, double scale)
{
    vec3 toward = vec3_unit(random_point(&run->random, 1));
    double distance = seed % 3 == 2 ? random_between(&run->random, 0.2, 2) : 8;
    return (camera){.at = vec3_step(run->whole.origin, toward, distance * scale),
                    .look_at = run->whole.origin,
                    .orthographic = seed % 3 == 0,
                    .fov = seed % 3 == 2 ? 100 : 30,
                    .height = 4 * scale};
}

static void try_scenes(void (*fill)(trial *run), int count)
{
    static const double scales[] = {1, 1e-6, 1e6, 1e-3, 37};
    trial run = {0};
    for (int seed = 0; seed < count; seed++) {
        double scale = scales[seed % COUNT_OF(scales)];
        run.random = (random_stream){(uint64_t)seed};
        run.glass = seed % 4 < 2 ? 0 : seed % 4 == 2 ? 0.6 : 1;
        run.whole = transform3_scaling((vec3){scale, scale, seed % 7 ? scale : -scale});
        run.whole.origin = random_point(&run.random, seed % 2 ? 0 : 100 * scale);
        stage_begin(&run.test, stage_view(random_camera(&run, seed, scale)));
        fill(&run);
        stage_paint(&run.test);
        int wrong = stage_count_wrong(&run.test, &run.random, POINTS);
        cr_expect_eq(wrong, 0, "seed %d: %d points are wrong", seed, wrong);
    }
    stage_free(&run.test);
}

static void fill_with_triangles(trial *run)
{
    for (uint32_t left = 2 + random_below(&run->random, 40); left--;) {
        vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = random_point(&run->random, 2);
        add_face(run, corners, 3, &TRANSFORM3_IDENTITY);
    }
}

Test(face_order, crossing_triangles)
{
    try_scenes(fill_with_triangles, 90);
}

/// Rings of sticks, each resting on the next.
static void fill_with_cycles(trial *run)
{
    static const vec3 stick[] = {{-2, -1, -0.3}, {2, -1, 0.3}, {2, -0.5, 0.3}, {-2, -0.5, -0.3}};
    for (int ring = 0; ring < 3; ring++) {
        transform3 place = random_place(run, 0.5);
        uint32_t sticks = 3 + random_below(&run->random, 4);
        for (uint32_t i = 0; i < sticks; i++) {
            transform3 turn = transform3_rotation((vec3){0, 0, 1}, 360.0 * i / sticks);
            turn = transform3_compose(&place, &turn);
            add_face(run, stick, COUNT_OF(stick), &turn);
        }
    }
}

Test(face_order, cycles)
{
    try_scenes(fill_with_cycles, 90);
}

static void add_star(trial *run, const transform3 *place, double least_radius)
{
    vec3 corners[70], center = random_point(&run->random, 1);
    uint32_t count = 4 + random_below(&run->random, least_radius < 1.5 ? 14 : 66);
    for (uint32_t i = 0; i < count; i++) {
        double angle = 2 * MATHS_PI * i / count;
        double radius = random_between(&run->random, least_radius, 1.5);
        corners[i] = (vec3){center.x + radius * cos(angle), center.y + radius * sin(angle), 0};
    }
    add_face(run, corners, count, place);
}

static void fill_with_stars(trial *run)
{
    for (int i = 0; i < 8; i++) {
        transform3 place = random_place(run, 1);
        add_star(run, &place, i % 3 ? 0.2 : 1.5);
    }
}

Test(face_order, concave_and_many_sided_faces)
{
    try_scenes(fill_with_stars, 90);
}

static void fill_three_planes(trial *run)
{
    transform3 places[3];
    for (int i = 0; i < 3; i++)
        places[i] = random_place(run, 0.5);
    for (int i = 0; i < 12; i++)
        add_star(run, &places[random_below(&run->random, 3)], i % 2 ? 0.5 : 1.5);
}

Test(face_order, the_later_of_faces_in_one_plane_is_on_top)
{
    try_scenes(fill_three_planes, 90);
}

/// Boxes on a lattice share planes, edges and corners.
static void fill_with_aligned_boxes(trial *run)
{
    for (int i = 0; i < 14; i++) {
        double numbers[6];
        for (int j = 0; j < 6; j++)
            numbers[j] = random_below(&run->random, 3);
        transform3 place =
            transform3_scaling((vec3){1 + numbers[0], 1 + numbers[1], 1 + numbers[2]});
        place.origin = vec3_scale((vec3){numbers[3] - 1, numbers[4] - 1, numbers[5] - 1}, 0.5);
        poly_mesh mesh = {0};
        primitive_box(&mesh);
        add_solid(run, &mesh, &place);
    }
}

Test(face_order, boxes_that_touch_and_overlap)
{
    try_scenes(fill_with_aligned_boxes, 90);
}

static void fill_with_solids(trial *run)
{
    static const vec2 ell[] = {{-1, -1}, {1, -1}, {1, 0}, {0, 0}, {0, 1}, {-1, 1}};
    poly_mesh bodies[5] = {0};
    primitive_sphere(&bodies[0], 12);
    primitive_torus(&bodies[1], 16, 8, random_between(&run->random, 0.2, 1.4));
    primitive_frustum(&bodies[2], 40, 0.8, 0);
    primitive_polyhedron(&bodies[3], (polyhedron)random_below(&run->random, 5));
    primitive_prism(&bodies[4], ell, COUNT_OF(ell));
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        transform3 place = random_place(run, 1);
        add_solid(run, &bodies[i], &place);
    }
}

Test(face_order, solids_that_pass_through_each_other)
{
    try_scenes(fill_with_solids, 60);
}

/// A sheet of warped quads, so crumpled that it passes through itself.
static void fill_with_a_sheet(trial *run)
{
    const uint32_t side = 14;
    double crumple = random_between(&run->random, 0.02, 0.4);
    double turns = random_between(&run->random, 0.5, 3);
    poly_mesh mesh = {0};
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double angle = 2 * MATHS_PI * turns * column / side;
            vec3 smooth = {cos(angle), 3.0 * row / side - 1.5, sin(2 * angle)};
            mesh_add_vertex(&mesh, vec3_add(smooth, random_point(&run->random, crumple)));
            uint32_t at = row * side + column;
            if (row && column)
                mesh_add_face(&mesh, (uint32_t[]){at, at - 1, at - side - 1, at - side}, 4, 0);
        }
    }
    mesh_finish(&mesh);
    add_solid(run, &mesh, &TRANSFORM3_IDENTITY);
}

Test(face_order, warped_quads)
{
    try_scenes(fill_with_a_sheet, 60);
}

static void fill_with_a_knot(trial *run)
{
    poly_mesh mesh = {0};
    primitive_torus(&mesh, 48, 12, 0.4);
    double twist = random_between(&run->random, 0, 1.5);
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        vec3 *vertex = &mesh.vertices.items[i];
        vertex->y += sin(3 * twist * vertex->x) * vertex->z;
    }
    mesh_finish(&mesh);
    add_solid(run, &mesh, &TRANSFORM3_IDENTITY);
}

Test(face_order, a_mesh_that_hides_itself)
{
    try_scenes(fill_with_a_knot, 36);
}

static void fill_a_vast_floor(trial *run)
{
    static const vec3 floor[] = {{-1e4, 0, -1e4}, {1e4, 0, -1e4}, {1e4, 0, 1e4}, {-1e4, 0, 1e4}};
    transform3 place = random_place(run, 0.1);
    add_face(run, floor, COUNT_OF(floor), &place);
    add_star(run, &place, 0.5);
    fill_with_triangles(run);
}

Test(face_order, a_floor_that_reaches_behind_the_camera)
{
    try_scenes(fill_a_vast_floor, 90);
}

/// Cutting them all against each other would pass the limits.
static void fill_with_a_thicket(trial *run)
{
    run->glass = 0;
    for (int i = 0; i < 4; i++)
        fill_with_cycles(run);
    while (run->test.polygons.count < 250)
        fill_with_triangles(run);
}

Test(face_order, hundreds_of_opaque_faces_that_all_cross)
{
    try_scenes(fill_with_a_thicket, 3);
}

Test(face_order, a_mesh_with_no_conflict_is_not_cut)
{
    stage test = {0};
    poly_mesh mesh = {0};
    primitive_torus(&mesh, 96, 48, 0.4);
    stage_begin(&test, stage_view((camera){.at = {1, 2, 6}, .fov = 30}));
    stage_add_mesh(&test, &mesh, &TRANSFORM3_IDENTITY, &(material){.fill = 0x80FF0000});
    stage_paint(&test);
    cr_assert_eq(test.list.faces.count, mesh.faces.count);
    mesh_free(&mesh);
    stage_free(&test);
}
