// A canvas gives the very files of the scene that says the same.
#include <tempera/jobs.h>

#include "tests/renderer/canvas/fixture.h"

static void begin(void)
{
    enter_scratch_folder();
    report = empty_report();
    tempera_canvas_create(TEMPERA_DEF(canvas_def, 120, 90, 0xFFFFFFFF), &canvas, NULL);
    tempera_canvas_set_view(canvas, VIEW(.at = {3, 4, 9}));
}

TestSuite(canvas_as_scene, .init = begin, .fini = destroy);

PRINTF_LIKE(1) static void assert_same_as(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text("size: [120, 90]\ncamera: {at: [3, 4, 9]}\n%s",
                                   vformat_text(format, arguments));
    va_end(arguments);
    const char *theirs[] = {"scene.png", "scene.svg", "scene.pdf"};
    const char *ours[] = {"canvas.png", "canvas.svg", "canvas.pdf"};
    ASSERT_OK(tempera_render(LOAD_SCENE(text), TEMPERA_DEF(render_def, theirs, 3, .threads = 1),
                             NULL, report));
    for (int i = 0; i < 3; i++) {

        ASSERT_OK(tempera_canvas_write(canvas, ours[i], report));
        cr_expect(files_are_equal(theirs[i], ours[i]), "%s of\n%s", ours[i], text);
    }

    tempera_canvas_clear(canvas);
}

Test(canvas_as_scene, each_solid)
{
    const tempera_vec2 bent[] = {{0, 0}, {2, 0}, {1, 1}, {2, 2}, {0, 2}};
    const char *items[] = {"box: {size: [1, 2, 3]",
                           "sphere: {radius: 1.5",
                           "cylinder: {radius: 1.5, height: 3",
                           "cone: {radius: 1.5, height: 3, top_radius: 0.5",
                           "torus: {radius: 1.5",
                           "prism: {points: [[0, 0], [2, 0], [1, 1], [2, 2], [0, 2]], depth: 3",
                           "tetrahedron: {radius: 1.5",
                           "hexahedron: {radius: 1.5",
                           "octahedron: {radius: 1.5",
                           "dodecahedron: {radius: 1.5",
                           "icosahedron: {radius: 1.5"};
    for (int kind = 0; kind <= TEMPERA_SOLID_ICOSAHEDRON; kind++) {
        tempera_canvas_add_solid(canvas,
                                 SOLID(kind, {0.5, 0, 0}, {1, 2, 3}, 1.5, 3, 0.5, 0, bent, 5),
                                 LOOK(.stroke = 0xFF000000));
        assert_same_as("world:\n- %s, at: [0.5, 0, 0], stroke: '#000000', stroke_width: 1}",
                       items[kind]);
    }
}

Test(canvas_as_scene, materials)
{
    const char *map = project_path("scenes/gallery/badge.png");
    tempera_picture *texture = make_picture(TEMPERA_DEF(picture_def, map));
    const struct {
        const char *keys;
        tempera_material *look;
    } cases[] = {
        {"fill: '#ff8000', gloss: 0.5, shininess: 9", LOOK(0xFFFF8000, .gloss = 0.5, 9)},
        {"opacity: 0.5, lit: false", LOOK(.transparency = 0.5, .unlit = true)},
        {"shading: flat", LOOK(.shading = TEMPERA_SHADING_FLAT)},
        {"shading: corners", LOOK(.shading = TEMPERA_SHADING_CORNERS)},
        {"show: normals", LOOK(.show = TEMPERA_SHOW_NORMALS)},
        {"fill: none, stroke: '#000000', stroke_width: 2, edges: all",
         LOOK(0, 0xFF000000, 2, .show = TEMPERA_SHOW_EDGES, .edges = TEMPERA_EDGES_ALL)},
        {"stroke: '#000000', stroke_width: 1, behind: dash",
         LOOK(0, 0xFF000000, .behind = TEMPERA_BEHIND_DASH)},
        {"texture: '{map}', tiles: [3, 2], wrap: mirror, filter: nearest",
         LOOK(.texture = texture, {3, 2}, TEMPERA_EXTEND_MIRROR, true)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tempera_canvas_add_solid(canvas, SOLID(TEMPERA_SOLID_CYLINDER, .radius = 1, 2),
                                 cases[i].look);
        assert_same_as("vars: {map: '%s'}\nworld:\n- cylinder: {%s}", map, cases[i].keys);
    }
    tempera_picture_destroy(texture);
}

Test(canvas_as_scene, lights_and_shadows_on_the_depth_path_under_an_overlay)
{
    const tempera_light_source lights[] = {
        {sizeof *lights, {1, 3, 1}, .color = 0xFFFFE0C0, .shadows = true, .softness = 8},
        {sizeof *lights, {-3, 1, 3}, true, .strength = 0.5, .reach = 6}};
    tempera_canvas_set_view(canvas, VIEW(.at = {3, 4, 9}, .ambient = 0.3, .lights = lights, 2));
    tempera_canvas_add_solid(canvas, SOLID(.center = {0, -2, 0}, {6, 0.5, 6}),
                             LOOK(.show = TEMPERA_SHOW_SHADOWS));
    tempera_canvas_add_solid(canvas, SOLID(.size = {0.5, 3, 0.5}), LOOK(.casts_no_shadow = true));
    tempera_canvas_rotate(canvas, XYZ(1, 0, 0), 30);
    tempera_canvas_scale(canvas, XYZ(1, 2, 1));
    tempera_canvas_add_solid(
        canvas, SOLID(TEMPERA_SOLID_TORUS, .radius = 1.5, .tube_radius = 0.25, .sides = 64), NULL);
    assert_same_as(
        "light: {ambient: 0.3, sources: [{from: [1, 3, 1], color: '#ffe0c0', softness: 8},"
        " {at: [-3, 1, 3], strength: 0.5, reach: 6}]}\nworld:\n"
        "- box: {at: [0, -2, 0], size: [6, 0.5, 6], show: shadows}\n"
        "- box: {size: [0.5, 3, 0.5], casts_shadow: false}\n"
        "- torus: {radius: 1.5, tube_radius: 0.25, sides: 64, rotate: {x: 30}, scale: [1, 2, 1]}");
}

Test(canvas_as_scene, lines_dots_and_labels_among_dense_faces)
{
    const tempera_vec3 ends[] = {{-3, 0, -1}, {3, 0.5, 0}};
    tempera_canvas_add_solid(canvas, SOLID(TEMPERA_SOLID_SPHERE, .radius = 1.5, .sides = 64), NULL);
    tempera_canvas_add_line3(canvas, ends, 2,
                             STYLE(0, 0x80FF0000, 3, TEMPERA_JOIN_ROUND, TEMPERA_CAP_ROUND,
                                   .head = TEMPERA_HEAD_BOTH, .behind = TEMPERA_BEHIND_DASH));
    tempera_canvas_add_dot(canvas, XYZ(0, 2, 0), 4, STYLE(0xFF008000));
    tempera_canvas_add_dot(canvas, XYZ(0, 0, 0), 4, STYLE(0xFF008000));
    tempera_canvas_add_label(canvas, "P_{1}", XYZ(0, 0, 0), TEXT(.offset = {4, -4}));
    tempera_canvas_add_label(canvas, "hidden", XYZ(0, 0, 0), TEXT(.hides = true));
    tempera_canvas_add_circle(canvas, XY(50, 50), 6, STYLE(0x8000FF00));
    assert_same_as("world:\n- sphere: {radius: 1.5, sides: 64}\n"
                   "- arrow: {from: [-3, 0, -1], to: [3, 0.5, 0], stroke: '#ff000080', "
                   "stroke_width: 3, head: both, behind: dash}\n"
                   "- dot: {at: [0, 2, 0], fill: '#008000'}\n- dot: {fill: '#008000'}\n"
                   "- label: {text: 'P_{1}', offset: [4, -4], align: left, valign: baseline, fill: "
                   "'#000000'}\n"
                   "- label: {text: hidden, behind: hide}\n"
                   "overlay:\n- circle: {at: [50, 50], radius: 6, fill: '#00ff0080'}");
}

Test(canvas_as_scene, model_files)
{
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 4 2\n");
    copy_from_project("fuzz/seeds/stl/text", "a.stl");
    const char *paths[] = {"a.obj", "a.stl", project_path("scenes/gallery/rocket.ply"),
                           project_path("fuzz/seeds/gltf/textured.glb"),
                           project_path("fuzz/seeds/3mf/parts.3mf")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        add_mesh(TEMPERA_DEF(mesh_def, paths[i], .fit = 4), NULL);
        assert_same_as("world:\n- mesh: {file: '%s', fit: 4}", paths[i]);
    }
}

Test(canvas_as_scene, a_pose_outlives_its_mesh)
{
    const char *path = project_path("fuzz/seeds/gltf/rigged.glb");
    tempera_mesh *mesh = make_mesh(TEMPERA_DEF(mesh_def, path, .fit = 2)), *pose;
    double seconds;
    cr_assert(tempera_mesh_animation(mesh, 0, &seconds) && seconds > 0.5);
    ASSERT_OK(tempera_mesh_pose(mesh, 0, 0.5, &pose, report));
    tempera_mesh_destroy(mesh);
    tempera_canvas_add_mesh(canvas, pose, NULL);
    tempera_mesh_destroy(pose);
    assert_same_as("world:\n- mesh: {file: '%s', fit: 2, time: 0.5}", path);
}

Test(canvas_as_scene, meshes_from_arrays)
{
    const tempera_vec3 at[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}, {-2, 0, 1}};
    const tempera_color colors[] = {0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFF000000, 0xFF808080};
    const uint32_t indices[] = {0, 1, 2, 3, 0, 3, 4, 4, 1}, sizes[] = {4, 3, 2};
    const char *mesh =
        "world:\n- mesh: {vertices: [[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0], [-2, 0, 1]]";
    const char *faces = "faces: [[0, 1, 2, 3], [0, 3, 4], [4, 1]]";
    const char *three = "'#ff0000', '#00ff00', '#0000ff'";
    add_mesh(TEMPERA_DEF(mesh_def, NULL, at, 5, indices, 9, sizes, 3, .colors = colors), NULL);
    assert_same_as("%s, %s, colors: [%s, '#000000', '#808080']}", mesh, faces, three);
    add_mesh(TEMPERA_DEF(mesh_def, NULL, at, 5, indices, 9, sizes, 3, .face_colors = colors,
                         .crease = 5),
             NULL);
    assert_same_as("%s, %s, face_colors: [%s], crease: 5}", mesh, faces, three);
    add_mesh(TEMPERA_DEF(mesh_def, NULL, at, 5), LOOK(.dot_radius = 5));
    assert_same_as("%s, dot_radius: 5}", mesh);
}

Test(canvas_as_scene, pictures_text_and_formulas)
{
    const char *files[] = {"scenes/gallery/badge.png", "fuzz/seeds/image/baseline.jpg",
                           "fuzz/seeds/svg/paints.svg"};
    for (int i = 0; i < 3; i++) {
        add_picture(TEMPERA_DEF(picture_def, project_path(files[i])), XY(60, 40), XY(64, 0));
        assert_same_as("overlay:\n- image: {file: '%s', at: [60, 40], width: 64}",
                       project_path(files[i]));
    }
    tempera_canvas_add_text(canvas, "One $x^2$ two three", XY(60, 30),
                            TEXT(0xFF0000FF, 16, .italic = true, TEMPERA_ALIGN_CENTER, .wrap = 90,
                                 .font = "serif", .weight = 700, .line_height = 2,
                                 .halo = 0xFFFFFF00));
    assert_same_as(
        "overlay:\n- text: {text: 'One $x^2$ two three', at: [60, 30], fill: '#0000ff', size: 16,"
        " italic: true, align: center, wrap: 90, font: serif, weight: 700, line_height: 2, halo: "
        "'#ffff00'}");
    tempera_canvas_add_text(canvas, "\\frac{a}{b}", XY(20, 50),
                            TEXT(.size = 24, .syntax = TEMPERA_SYNTAX_TEX));
    assert_same_as("overlay:\n- math: {tex: '\\frac{a}{b}', at: [20, 50], size: 24, fill: "
                   "'#000000', align: left, valign: baseline}");
}
