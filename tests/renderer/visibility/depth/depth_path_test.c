// The depth path, against the painter's picture of the same world and against a ray caster.
#include <criterion/criterion.h>

#include "renderer/draw/surfaces.h"
#include "renderer/image/pixels.h"
#include "renderer/mesh/primitives.h"
#include "renderer/raster/rasterizer.h"
#include "tests/renderer/visibility/stage.h"
#include "tests/support/failing.h"
#include "tests/support/paintings.h"

static stage test;
static poly_mesh ring, box;
static random_stream chance;

static void set_up(void)
{
    cr_assert_eq(primitive_torus(&ring, 48, 24, 0.4), TEMPERA_OK);
    cr_assert_eq(primitive_box(&box), TEMPERA_OK);
}

static void clean_up(void)
{
    stage_free(&test);
    mesh_free(&ring);
    mesh_free(&box);
}

TestSuite(depth_path, .init = set_up, .fini = clean_up);

/// Crosses the borders of tiles both ways. Odd seeds have no perspective.
static world_view view_from(vec3 at, uint64_t seed)
{
    chance = (random_stream){seed};
    world_view view =
        stage_view((camera){.at = at, .fov = 40, .orthographic = seed % 2, .height = 6});
    view.light.kind = WORLD_LIGHT_SOFT;
    return view;
}

static void begin_list(bool allows_depth_test)
{
    test.list.allows_depth_test = allows_depth_test;
    display_list_begin(&test.list, test.list.width, test.list.height, 0);
}

static bitmap by_painter(void)
{
    begin_list(false);
    stage_paint(&test);
    return painting_of(&test.list);
}

static bitmap by_depth_test(void)
{
    begin_list(true);
    cr_assert_eq(draw_list_prepare_shading(&test.world), TEMPERA_OK);
    cr_assert_eq(depth_path_paint(&test.stages.depth, &test.world, &test.list), TEMPERA_OK);
    return painting_of(&test.list);
}

/// Frees them. An unmarked pixel may err by half of a low contrast, and a sample that rounding
/// gives to the other side of an edge by 8 levels.
static void assert_alike(bitmap expected, bitmap found)
{
    int covered = 0, unlike = 0;
    for (int32_t y = 0; y < expected.height; y++)
        for (int32_t x = 0; x < expected.width; x++) {
            double distance =
                exact_distance(exact_of_pixel(&expected, x, y), exact_of_pixel(&found, x, y));
            if (distance > 32)
                cr_assert_fail("off by %g at (%d, %d)", distance, x, y);
            covered += bitmap_at(&expected, x, y)[3] > 0;
            unlike += distance > 9;
        }
    cr_assert_gt(covered, 500);
    cr_assert_leq(unlike, covered / 200);
    free(expected.pixels);
    free(found.pixels);
}

static void assert_paths_agree(void)
{
    assert_alike(by_painter(), by_depth_test());
}

static void add_random_triangles(int count, bool has_glass)
{
    for (int i = 0; i < count; i++) {
        vec3 corners[] = {random_point(&chance, 2.5), random_point(&chance, 2.5),
                          random_point(&chance, 2.5)};
        stage_add_face(
            &test, corners, 3, &TRANSFORM3_IDENTITY,
            &(material){.fill = random_color(&chance, has_glass), .one_sided = i % 5 == 0});
    }
}

/// Turned, stretched and often mirrored.
static void add_random_meshes(const poly_mesh *mesh, int count, material look)
{
    for (int i = 0; i < count; i++) {
        transform3 turn = random_turn(&chance),
                   stretch = transform3_scaling(
                       (vec3){i % 2 ? -1 : 1, random_between(&chance, 0.5, 1.5), 1});
        transform3 place = transform3_compose(&turn, &stretch);
        place.origin = random_point(&chance, 1.2);
        material own = look;
        own.fill = (look.fill & 0xFF000000) | (random_color(&chance, false) & 0xFFFFFF);
        stage_add_mesh(&test, mesh, &place, &own);
    }
}

Test(depth_path, crossing_faces_and_glass_show_what_rays_meet)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        world_view view = view_from((vec3){3, 2, 9}, seed);
        view.light.kind = WORLD_LIGHT_NONE;
        stage_begin(&test, view);
        for (int i = 0; i < 12; i++)
            stage_add_face(&test,
                           (vec3[]){random_point(&chance, 3), random_point(&chance, 3),
                                    random_point(&chance, 3)},
                           3, &TRANSFORM3_IDENTITY,
                           &(material){.fill = random_color(&chance, true)});
        bitmap found = by_depth_test();
        int wrong = 0;
        for (int i = 0; i < 400; i++) {
            int32_t x = (int32_t)random_below(&chance, 200),
                    y = (int32_t)random_below(&chance, 150);
            layers met = stage_cast_at(&test, (vec2){x + 0.5, y + 0.5}, HUGE_VAL);
            exact_color expected = {0};
            while (met.count)
                expected = exact_over(exact_of_color(met.colors[--met.count]), 1, expected);
            wrong += exact_distance(expected, exact_of_pixel(&found, x, y)) > 2;
        }
        cr_assert_lt(wrong, 60, "more than the pixels on edges are wrong: %d", wrong);
        free(found.pixels);
    }
}

Test(depth_path, crossing_faces_have_the_painters_edges)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        stage_begin(&test, view_from((vec3){3, 2, 9}, seed));
        add_random_triangles(16, seed > 3);
        assert_paths_agree();
    }
}

Test(depth_path, meshes_are_shaded_as_the_painter_shades_them)
{
    const material looks[] = {{.fill = 0xFF000000, .shading = SHADING_SMOOTH},
                              {.fill = 0xFF000000},
                              {.fill = 0xFF000000, .shading = SHADING_SMOOTH, .gloss = 0.5},
                              {.fill = 0x80000000, .shading = SHADING_SMOOTH},
                              {.fill = 0xFF000000, .shading = SHADING_CORNERS},
                              {.fill = 0xFF000000, .unlit = true}};
    for (uint64_t seed = 0; seed < 2 * COUNT_OF(looks); seed++) {
        stage_begin(&test, view_from((vec3){2, 3, 8}, seed));
        add_random_meshes(&ring, 2, looks[seed / 2]);
        add_random_meshes(&box, 2, (material){.fill = 0xFF000000});
        assert_paths_agree();
    }
}

typedef enum {
    SHEET_COLORS,
    SHEET_TEXTURE,
    SHEET_MAP,
    SHEET_MATERIALS,
    SHEET_KINDS
} sheet_kind;

/// A bumpy square of triangles. With materials, its faces take turns to be glass or one-sided.
static void make_sheet(poly_mesh *sheet, sheet_kind kind)
{
    enum {
        SIDE = 14
    };
    mesh_uv uvs[SIDE * SIDE];
    tempera_color colors[SIDE * SIDE];
    uint32_t one_sided;
    cr_assert_eq(
        mesh_add_material(sheet, &(mesh_material){.one_sided = true, .gloss = 0.5f, .shininess = 9},
                          &one_sided),
        TEMPERA_OK);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        double u = i % SIDE / (SIDE - 1.0), v = row / (SIDE - 1.0);
        mesh_add_vertex(sheet, (vec3){4 * u - 2, 0.4 * sin(6 * u) * cos(5 * v), 4 * v - 2});
        uvs[i] = (mesh_uv){(float)u, (float)v};
        colors[i] = color_from_levels(255 * u, 255 * v, 90, 255);
    }
    for (uint32_t i = 0; i < 2 * (SIDE - 1) * (SIDE - 1); i++) {
        uint32_t first = i / 2 / (SIDE - 1) * SIDE + i / 2 % (SIDE - 1),
                 a = first + (i % 2 ? SIDE + 1 : SIDE), b = first + (i % 2 ? 1 : SIDE + 1);
        mesh_face_def face = {(uint32_t[]){first, a, b}, 3,
                              .uvs = (mesh_uv[]){uvs[first], uvs[a], uvs[b]}};
        tempera_color own[] = {colors[first], colors[a], colors[b]};
        face.colors = kind == SHEET_COLORS ? own : NULL;
        face.color = kind != SHEET_MATERIALS ? 0 : i / 52 % 3 ? 0xFFD04020 : 0x802040D0;
        face.material = kind == SHEET_MATERIALS && i / 52 % 2 ? one_sided : 0;
        cr_assert_eq(mesh_add_face_def(sheet, &face), TEMPERA_OK);
    }
    for (int i = 0; kind == SHEET_MAP && i < 256; i++)
        cr_assert(ARRAY_PUSH(&sheet->color_map, color_from_levels(i, 255 - i, 60, 255)));
    sheet->smooth = true;
    cr_assert_eq(mesh_finish(sheet), TEMPERA_OK);
}

Test(depth_path, colours_textures_and_materials_vary_as_for_the_painter)
{
    bitmap picture = random_bitmap(&chance, 4, 4, false);
    mipmap *texture;
    cr_assert_eq(mipmap_create(&picture, false, &texture), TEMPERA_OK);
    for (uint64_t seed = 0; seed < 4 * SHEET_KINDS; seed++) {
        poly_mesh sheet = {0};
        sheet_kind kind = (sheet_kind)(seed / 4);
        make_sheet(&sheet, kind);
        stage_begin(&test, view_from((vec3){2, seed & 2 ? -4 : 4, 5}, seed));
        material look = {.fill = 0xFFFFFFFF,
                         .own_colors = kind != SHEET_TEXTURE,
                         .opacity = 1,
                         .shading = SHADING_SMOOTH,
                         .unlit = seed % 4 == 3,
                         .texture.picture = kind == SHEET_TEXTURE ? texture : NULL};
        stage_add_mesh(&test, &sheet, &TRANSFORM3_IDENTITY, &look);
        assert_paths_agree();
        mesh_free(&sheet);
    }
    free(texture);
    free(picture.pixels);
}

Test(depth_path, what_passes_the_camera_is_clipped)
{
    for (uint64_t seed = 0; seed < 8; seed += 2) {
        stage_begin(&test, view_from((vec3){0.3, 0.2, 1.1}, seed));
        add_random_meshes(&ring, 2, (material){.fill = 0xFF000000, .shading = SHADING_SMOOTH});
        stage_add_face(&test,
                       (vec3[]){{-1e5, -1, -1e5}, {-1e5, -1, 1e5}, {1e5, -1, 1e5}, {1e5, -1, -1e5}},
                       4, &TRANSFORM3_IDENTITY, &(material){.fill = 0xFF208040});
        assert_paths_agree();
    }
}

/// Stripes, long and thin among them, that overlap in one plane far from the origin.
Test(depth_path, faces_in_one_plane_keep_the_order_of_the_file)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        world_view view = view_from((vec3){1003, 2, 8}, seed);
        view.camera.look_at.x = 1000;
        stage_begin(&test, view);
        transform3 place = random_turn(&chance);
        place.origin.x = 1000;
        for (int i = 0; i < 14; i++) {
            double width = i % 3 ? 0.6 : 0.02;
            vec3 from = {-3, random_between(&chance, -2, 2), 0},
                 to = {3, random_between(&chance, -2, 2), 0};
            stage_add_face(&test,
                           (vec3[]){from, to, {to.x, to.y + width, 0}, {from.x, from.y + width, 0}},
                           4, &place, &(material){.fill = random_color(&chance, seed > 3)});
        }
        assert_paths_agree();
    }
}

Test(depth_path, a_mesh_drawn_twice_shows_only_the_second)
{
    stage_begin(&test, view_from((vec3){2, 3, 5}, 0));
    stage_add_mesh(&test, &ring, &TRANSFORM3_IDENTITY,
                   &(material){.fill = 0xFFFF0000, .unlit = true});
    stage_add_mesh(&test, &ring, &TRANSFORM3_IDENTITY,
                   &(material){.fill = 0xFF0000FF, .unlit = true});
    bitmap found = by_depth_test();
    size_t red = 0, blue = 0;
    for (size_t i = 0; i < bitmap_size(&found); i += 4) {
        red += found.pixels[i];
        blue += found.pixels[i + 2];
    }
    cr_assert(red == 0 && blue > 0);
    free(found.pixels);
}

Test(depth_path, things_and_gaps_thinner_than_a_pixel_are_not_lost)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        stage_begin(&test, view_from((vec3){0, 0, 9}, seed));
        for (int i = 0; i < 12; i++) {
            transform3 place =
                transform3_scaling(i < 6 ? (vec3){0.008, 4, 0.008} : (vec3){0.49, 4, 0.001});
            place.origin.x = 0.5 * i - 3 + random_between(&chance, 0, 0.004);
            stage_add_mesh(&test, &box, &place, &(material){.fill = 0xFF000000});
        }
        assert_paths_agree();
    }
}

Test(depth_path, decals_lie_on_their_face)
{
    static const vec3 square[] = {{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}, {-2, 2, 0}},
                      patch[] = {{-1, -1, 0}, {-1, 1.5, 0}, {1, 1, 0}, {1, -1, 0}};
    static const decal decals[] = {{patch, 4, 0xFFFFD000}, {patch, 3, 0x800000FF}};
    for (uint64_t seed = 0; seed < 4; seed++) {
        stage_begin(&test, view_from((vec3){3, 2, seed < 2 ? 8 : -8}, seed));
        instance face = {.place = TRANSFORM3_IDENTITY,
                         .material.fill = 0xFF202020,
                         .decals = decals,
                         .decal_count = 2};
        cr_assert_eq(draw_list_make_polygon(&test.world, square, 4, &face.mesh), TEMPERA_OK);
        cr_assert_eq(draw_list_add_instance(&test.world, &face), TEMPERA_OK);
        assert_paths_agree();
    }
}

Test(depth_path, dense_meshes_take_it_and_keep_their_outlines_and_lines)
{
    stage_begin(&test, view_from((vec3){2, 3, 8}, 0));
    add_random_meshes(&ring, 4,
                      (material){.fill = 0xFF000000,
                                 .shading = SHADING_SMOOTH,
                                 .stroke = 0xFF000000,
                                 .stroke_width = 1,
                                 .edges = OUTLINE_CREASES});
    line_style style = {.color = 0xFFFF0000, .pen.width = 2, .hidden = HIDDEN_LINES_DASHED};
    cr_assert_eq(draw_list_add_line(&test.world, (vec3[]){{-3, 0, 1}, {3, 0.5, -1}}, 2,
                                    &TRANSFORM3_IDENTITY, &style),
                 TEMPERA_OK);
    bitmap expected = by_painter();
    cr_assert_eq(test.list.depth.layers.count, 0);
    begin_list(true);
    stage_paint(&test);
    cr_assert(test.list.depth.layers.count == 1 && test.list.faces.count == 0);
    assert_alike(expected, painting_of(&test.list));
}

Test(depth_path, a_few_faces_are_sorted_and_a_tangle_of_them_is_not)
{
    for (int count = 10; count <= 300; count += 290) {
        stage_begin(&test, view_from((vec3){3, 2, 9}, 0));
        add_random_triangles(count, false);
        begin_list(true);
        stage_paint(&test);
        cr_assert_eq(test.list.depth.layers.count, count > 10);
    }
}

/// More fragments than a tile may hold at once. Between the two outermost panes, the colours
/// cannot be told apart, so the answer is known.
Test(depth_path, any_depth_of_glass_fits_in_memory)
{
    world_view view = view_from((vec3){0, 0, 9}, 1);
    view.size = (vec2){120, 64};
    stage_begin(&test, view);
    enum {
        PANES = 72
    };
    for (int i = 0; i < PANES; i++)
        stage_add_face(&test,
                       (vec3[]){{-40, -20, i * 0.01}, {40, -20, i * 0.01}, {0, 40, i * 0.01}}, 3,
                       &TRANSFORM3_IDENTITY, &(material){.fill = 0x032060A0, .unlit = true});
    bitmap found = by_depth_test();
    uint32_t expected = 0xA06020 | (uint32_t)(255 * (1 - pow(1 - 3 / 255.0, PANES)) + 0.5) << 24;
    for (size_t i = 0; i < bitmap_size(&found); i += 4)
        if (pixel_load(found.pixels + i) != expected)
            cr_assert_fail("pixel %zu is %08x", i / 4, pixel_load(found.pixels + i));
    free(found.pixels);
}

static void add_a_bit_of_everything(void)
{
    stage_begin(&test, view_from((vec3){1, 1, 4}, 0));
    add_random_meshes(&ring, 2,
                      (material){.fill = 0xFF000000, .shading = SHADING_SMOOTH, .gloss = 0.4});
    add_random_meshes(&ring, 1, (material){.fill = 0x60000000});
    add_random_triangles(5, true);
}

Test(depth_path, every_kernel_and_any_choice_of_rows_give_the_same_bytes)
{
    add_a_bit_of_everything();
    bitmap whole = by_depth_test();
    uint8_t *rows = malloc(bitmap_size(&whole));
    for (size_t i = 0; i < COUNT_OF(kernel_settings); i++) {
        setenv("TEMPERA_SIMD", kernel_settings[i], 1);
        rasterizer *painter;
        cr_assert_eq(rasterizer_create(&painter), TEMPERA_OK);
        for (int32_t first = 100; first >= 0; first -= 50) {
            raster_target target = {rows + first * 4 * whole.width, 4 * whole.width, first, 50};
            cr_assert_eq(rasterizer_paint(painter, &test.list, &target), TEMPERA_OK);
        }
        cr_assert(!memcmp(rows, whole.pixels, bitmap_size(&whole)), "%s", kernel_settings[i]);
        rasterizer_destroy(painter);
    }
    free(rows);
    free(whole.pixels);
}

/// Too many smooth faces for a vector file to put in order. Most lie outside the picture.
static void add_a_crowd(void)
{
    add_a_bit_of_everything();
    transform3 far_off = TRANSFORM3_IDENTITY;
    far_off.origin.x = 1000;
    while (test.world.face_count <= 410000)
        cr_assert_eq(draw_list_add_mesh(&test.world, &ring, &far_off,
                                        &(material){.fill = 0xFF000000, .shading = SHADING_SMOOTH}),
                     TEMPERA_OK);
}

Test(depth_path, gives_a_vector_file_one_enlarged_image_of_a_crowd)
{
    add_a_crowd();
    bitmap found = by_painter();
    cr_assert(!test.list.faces.count && !test.list.depth.layers.count);
    cr_assert_eq(test.list.shapes.count, 1);
    const paint_source *source = paint_shape_source(&test.list, test.list.shapes.items);
    cr_assert_float_eq(source->placement.x.x, 1.0 / 3, 1e-9);
    bitmap expected = by_depth_test();
    double error = 0;
    for (int32_t y = 0; y < found.height; y++)
        for (int32_t x = 0; x < found.width; x++)
            error += exact_distance(exact_of_pixel(&expected, x, y), exact_of_pixel(&found, x, y));
    cr_assert_lt(error / found.width / found.height, 1.5);
    free(expected.pixels);
    free(found.pixels);
}

static int polls_left;

static bool count_down(const void *context)
{
    (void)context;
    return polls_left-- > 0;
}

Test(depth_path, the_sort_and_the_bands_can_be_cancelled)
{
    stage_begin(&test, view_from((vec3){1, 1, 4}, 0));
    add_random_triangles(150, true);
    test.list.cancel = (cancel_poll){count_down};
    polls_left = 2;
    cr_assert_eq(pipeline_paint(&test.stages, &test.world, &test.list), TEMPERA_CANCELLED);
    cr_assert_eq(test.list.faces.count, 0);
    add_a_crowd();
    polls_left = 2;
    cr_assert_eq(pipeline_paint(&test.stages, &test.world, &test.list), TEMPERA_CANCELLED);
}

/// With a path, a list and a rasterizer that have no memory yet.
static tempera_status draw_afresh(void *picture)
{
    const bitmap *into = picture;
    depth_path path = {0};
    display_list list = {.allows_depth_test = true};
    display_list_begin(&list, into->width, into->height, 0);
    rasterizer *painter;
    tempera_status status = rasterizer_create(&painter);
    if (status == TEMPERA_OK)
        status = depth_path_paint(&path, &test.world, &list);
    if (status == TEMPERA_OK)
        status = rasterizer_paint(painter, &list,
                                  &(raster_target){into->pixels, 4 * into->width, 0, into->height});
    rasterizer_destroy(painter);
    display_list_free(&list);
    depth_path_free(&path);
    return status;
}

Test(depth_path, any_allocation_may_fail)
{
    add_a_bit_of_everything();
    bitmap expected = by_depth_test(), found = by_depth_test();
    memset(found.pixels, 0, bitmap_size(&found));
    fail_each_allocation(draw_afresh, &found);
    cr_assert(!memcmp(expected.pixels, found.pixels, bitmap_size(&found)));
    free(expected.pixels);
    free(found.pixels);
}
