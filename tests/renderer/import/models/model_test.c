// OBJ, MTL, STL and PLY.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/renderer/import/models/fixture.h"

TestSuite(mesh, .init = enter_scratch_folder);

#define MESH (&model_first_shape()->mesh)

/// The first face must be the triangle that all these files describe.
static void assert_triangle(tempera_status status, tempera_color color)
{
    const vec3 expected[] = {{0, 0, 0}, {1.5, 0, 0}, {0, -2, 3}};
    cr_assert_eq(status, TEMPERA_OK, "%s", model_message(0));
    cr_assert_eq(MESH->faces.items[0].corner_count, 3);
    cr_assert_eq(MESH->faces.items[0].color, color, "%08x", MESH->faces.items[0].color);
    for (size_t i = 0; i < 3; i++)
        expect_corner(&read_model.rest, 0, i, expected[i]);
}

static void expect_corner_colors(tempera_color first, tempera_color last)
{
    const tempera_color *colors = MESH->by_corner.colors.items;
    cr_expect(colors[0] == first && colors[2] == last, "%08x %08x", colors[0], colors[2]);
}

#define VERTICES "v 0 0 0\nv 1.5 0 0\nv 0 -2 3\n"

Test(mesh, obj_as_exporters_write_it)
{
    static const char *const files[] = {
        VERTICES "f 1 2 3",
        "\xEF\xBB\xBFv 0 0 0\r\nv 1,5 0 0 1\r\n\r\n  V 0 -2e0 \\\r\n 3 # far\r\nvn 0 0 1\r\nf "
        "-3//1 -2/1/1\\\r\n-1/1\r\n",
        "# a note \\\rf 1 2 3\rv 0 0 0\rv\t1.5 0 0\rv 0 -2 3\rusemtl none\rl 1 2\r",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_triangle(parse_model("a.OBJ", files[i]), 0);
        cr_assert_eq(tempera_report_count(model_options.report), 0);
    }
    assert_triangle(
        parse_model("a.obj", "v 0 0 0 1 0 0\nv 1.5 0 0 0 255 0\nv 0 -2 3 0 0 9\nf 1 2 3"), 0);
    expect_corner_colors(0xFF010000, 0xFF000009);
}

Test(mesh, obj_takes_colours_from_its_libraries)
{
    write_text("my paints.mtl",
               "newmtl warm red\nKd 1 0.2 0\nd 0.6\nTr 0.9\nnewmtl grey\nKd 0.4\nTr 1\n");
    write_text("more.mtl", "newmtl glass\nTr 0.8\nKd 0 0 1\n");
    write_text("last.mtl", "newmtl glass\nKd 0 1 0\n");
    assert_triangle(
        parse_model("a.obj", "mtllib .\\my paints.mtl\nusemtl warm red \n" VERTICES "f 1 2 3"),
        0x99FF3300);
    assert_triangle(parse_model("a.obj", "mtllib my paints.mtl\nusemtl grey\n" VERTICES "f 1 2 3"),
                    0xFF666666);
    assert_triangle(
        parse_model("a.obj", "mtllib last.mtl more.mtl\nusemtl glass\n" VERTICES "f 1 2 3"),
        0x330000FF);
    assert_triangle(parse_model("a.obj", "mtllib gone.mtl\nusemtl glass\n" VERTICES "f 1 2 3"), 0);
    cr_assert(tempera_report_count(model_options.report) == 1 &&
              tempera_report_is_warning(model_options.report, 0));
    ASSERT_HOLDS(model_message(0),
                 "a.obj:1:8: warning: cannot find the material library 'gone.mtl'");
}

Test(mesh, obj_may_name_its_library_again_for_each_object)
{
    write_text("a.mtl", "newmtl paint\nKd 1 0 0\n");
    write_text("b.mtl", "newmtl paint\nKd 0 1 0\n");
    buffer repeated = {0}, distinct = {0};
    buffer_append_text(&repeated, "mtllib a.mtl\nmtllib b.mtl\n");
    for (int i = 0; i < 65; i++) {
        buffer_append_text(&repeated, "mtllib a.mtl\nusemtl paint\n" VERTICES "f -3 -2 -1\n");
        buffer_format(&distinct, "mtllib %d.mtl\n", 10 + i);
    }
    assert_triangle(parse_model("a.obj", buffer_text(&repeated)), 0xFFFF0000);
    cr_assert_eq(parse_model("a.obj", buffer_text(&distinct)), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(1), "a.obj:65:8: more material libraries");
    buffer_free(&repeated);
    buffer_free(&distinct);
}

#define FACET                                                                                  \
    "facet normal nan nan nan\n outer loop\n vertex 0 0 0\n vertex 1.5 0 0\n VERTEX 0 -2 3\n " \
    "endloop\nendfacet\n"

Test(mesh, stl_as_text_or_binary)
{
    assert_triangle(
        parse_model("a.stl", "solid a part\n" FACET "endsolid a part\nsolid\n" FACET "endsolid"),
        0);
    cr_assert_eq(MESH->faces.count, 2);

    char binary[84 + 50 + 1] = "solid, but binary";
    binary[80] = 1;
    memcpy(binary + 96, (const float[]){0, 0, 0, 1.5f, 0, 0, 0, -2, 3}, 36);
    assert_triangle(parse_model_bytes("a.STL", binary, sizeof binary), 0);
    binary[82] = 1;
    cr_assert_eq(parse_model_bytes("a.stl", binary, sizeof binary), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(0), "a.stl: at offset 80: the header counts 65537 triangles");
}

#define PLY_XYZ "element vertex 3\nproperty float x\nproperty short y\nproperty uchar z\n"
#define PLY_LIST "element face 1\nproperty list uchar int16 vertex_indices\n"
#define PLY_RGB "property uchar red\nproperty uchar green\nproperty uchar blue\n"
#define PLY_TEXT "ply\nformat ascii 1.0\n" PLY_XYZ PLY_LIST "end_header\n0 0 0\n1.5 0 0\n0 -2 3\n"

Test(mesh, ply_as_text_or_in_either_byte_order)
{
    assert_triangle(parse_model("a.ply", PLY_TEXT "\n3 0 1 2"), 0);
    assert_triangle(
        parse_model("a.ply",
                    "ply\nformat ascii 1.0\ncomment x\n" PLY_XYZ
                    "property float nx\n" PLY_RGB PLY_LIST
                    "end_header\n0 0 0 nan 3 0 0\n1.5 0 0 0 6 0 0\n0 -2 3 0 9 0 3\n3 0 1 2\n"),
        0);
    expect_corner_colors(0xFF030000, 0xFF090003);
    static const char little[] =
        "ply\nformat binary_little_endian 1.0\n" PLY_XYZ PLY_LIST PLY_RGB "end_header\r\n"
        "\0\0\0\0\0\0\0"
        "\0\0\xC0\x3F\0\0\0"
        "\0\0\0\0\xFE\xFF\3"
        "\3\0\0\1\0\2\0\1\2\3";
    static const char big[] = "ply\nformat binary_big_endian 1.0\n" PLY_XYZ PLY_LIST "end_header\n"
                              "\0\0\0\0\0\0\0"
                              "\x3F\xC0\0\0\0\0\0"
                              "\0\0\0\0\xFF\xFE\3"
                              "\3\0\0\0\1\0\2";
    assert_triangle(parse_model_bytes("a.ply", little, sizeof little - 1), 0xFF010203);
    assert_triangle(parse_model_bytes("a.ply", big, sizeof big - 1), 0);
    for (size_t size = 0; size < sizeof big - 1; size++)
        cr_assert_eq(parse_model_bytes("a.ply", big, size), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(0), "at offset 194: the file is cut short");
}

Test(mesh, a_broken_file_gives_its_line_and_the_cause)
{
    static const char *const cases[][3] = {
        {"a.obj", VERTICES "f 1 2 9\nf 1 2 3", "a.obj:4:7: there is no vertex 9"},
        {"a.obj", VERTICES "f 1 2 -4", "a.obj:4:7: there is no vertex -4"},
        {"a.obj", VERTICES "f 1 2 x", "a.obj:4:7: expected the number of a vertex"},
        {"a.obj", VERTICES "f 1 2", "a.obj:4:6: a face needs three"},
        {"a.obj", "v 1 2\nv", "a.obj:1:6: the line ends where a number"},
        {"a.obj", VERTICES "v 1 2 1e999\nf 1 2 4", "not a finite number"},
        {"a.obj", "# nothing", "a.obj: the file holds no faces"},
        {"a.obj", "\xFF\xFEv", "UTF-16"},
        {"a.stl", "solid\n" FACET "facet", "a.stl:9:6: the file is cut short"},
        {"a.stl", "<html>", "expected 'solid'"},
        {"a.ply", PLY_TEXT "3 0 1 3", "a.ply:13:7: there is no vertex 3"},
        {"a.ply", PLY_TEXT "3 0 1 2 5", "a.ply:13:9: expected the end of the row"},
        {"a.ply", "ply\nelement other 4000000000\nproperty int a\nend_header\n",
         "a.ply:2:15: the header counts more"},
        {"a.ply", "ply\nelement vertex 1\nproperty int x\nend_header\n1", "lack 'x', 'y' or 'z'"},
        {"a.ply", "ply\nelement vertex 1\nproperty real x\n", "a.ply:3:10: expected a type"},
        {"a.obj", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"a.fbx", "", ".obj, .stl or .ply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_eq(parse_model(cases[i][0], cases[i][1]), TEMPERA_BAD_INPUT, "%s", cases[i][1]);
        ASSERT_HOLDS(model_message(0), cases[i][2]);
    }
}

static tempera_status with_material(const char *lines, const char *faces)
{
    const char *text = format_text("newmtl a\n%s\n", lines);
    write_text("paint.mtl", text);
    text = format_text("mtllib paint.mtl\nusemtl a\n%s", faces);
    return parse_model("a.obj", text);
}

#define TRIANGLE VERTICES "f 1 2 3\n"

Test(mesh, mtl_in_its_rarer_forms)
{
    assert_triangle(with_material("Kd xyz 0.4124 0.2126 0.0193", TRIANGLE), 0xFFFF0000);
    assert_triangle(with_material("Kd spectral lamp.rfl 1", TRIANGLE), 0);
    assert_triangle(with_material("Kd 1 0 0\nd -halo 0.2", TRIANGLE), 0x33FF0000);
    assert_triangle(with_material("d 0.2", TRIANGLE), 0x33112233);
    assert_triangle(with_material("Kd 1 0 0\nKs 0.5\nNs 250", TRIANGLE), 0xFFFF0000);
    cr_expect(MESH->materials.items[0].gloss == 0.5 && MESH->materials.items[0].shininess == 250);
    assert_triangle(
        with_material("Kd 0.8\nd 0.2", "v 0 0 0 1 0 0\nv 1.5 0 0 1 0 0\nv 0 -2 3 0 0 1\nf 1 2 3"),
        0x33FFFFFF);
    expect_corner_colors(0xFFFF0000, 0xFF0000FF);
}

Test(mesh, a_library_is_found_as_other_machines_name_it)
{
    mkdir("Parts", 0777);
    write_text("my paint.mtl", "newmtl a\nKd 1 0 0\n");
    write_text("Parts/b.mtl", "newmtl a\nKd 1 0 0\n");
    static const char *const names[] = {
        "C:\\models\\my paint.mtl", "my\\ paint.mtl", "MY PAINT.MTL",
        "\"my paint.mtl\"",         "my%20paint.mtl", "parts\\B.mtl"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = format_text("usemtl a\n" TRIANGLE "mtllib %s\n", names[i]);
        assert_triangle(parse_model("a.obj", text), 0xFFFF0000);
    }
}

Test(mesh, obj_has_normals_and_textures)
{
    const char *faces = VERTICES "vt 0 0\nvt 1 0.5\nvn 0 0 2\nf 1/1/1 2/-1/1 3/1\n";
    cr_assert_eq(with_material("Kd 0 0 0\nmap_Kd -s 2 4 1 -clamp on my map.png", faces),
                 TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(0), "cannot find the texture 'my map.png'");
    ASSERT_HOLDS(model_message(0), "textures: false");
    copy_from_project("fuzz/seeds/image/linear.png", "my map.png");
    assert_triangle(with_material("Kd 0 0 0\nmap_Kd -s 2 4 1 -clamp on my map.png", faces),
                    0xFFFFFFFF);
    texture_sampler texture = MESH->materials.items[0].texture;
    cr_expect(texture.picture->levels[0].width == 32 && texture.wrap_u == WRAP_CLAMP);
    cr_expect(MESH->by_corner.uvs.items[1].u == 2 && MESH->by_corner.uvs.items[1].v == 2);
    cr_expect_eq(MESH->by_corner.normals.items[1].z, 1);
    model_options.skips_textures = true;
    assert_triangle(with_material("Kd 0 1 0\nmap_Kd gone.png", faces), 0xFF00FF00);
}

Test(mesh, sixteen_bit_colours_may_hold_eight_bit_levels)
{
    static const char *const levels[] = {"255 128 0", "65535 32896 0"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const char *text = format_text(
            "ply\nformat ascii 1.0\n" PLY_XYZ "property ushort red\nproperty ushort green\n"
            "property ushort blue\nend_header\n0 0 0 %s\n1 0 0 0 0 0\n0 1 0 0 0 0\n",
            levels[i]);
        cr_assert_eq(parse_model("a.ply", text), TEMPERA_OK);
        cr_expect_eq(model_first_shape()->dots.items[0].color, 0xFFFF8000);
    }
}

Test(mesh, an_unused_vertex_counts_for_nothing)
{
    assert_triangle(parse_model("a.obj", TRIANGLE "v 50 50 0\nv nan -inf 1.#QNAN\n"), 0);
    cr_expect_eq(read_model.bounds.high.x, 1.5);
}

Test(mesh, lines_and_clouds)
{
    cr_assert_eq(with_material("Kd 1 0 0", VERTICES "l 1 2 3 1\nl 2 3\np 2"), TEMPERA_OK);
    const model_shape *shape = model_first_shape();
    cr_assert(shape->lines.count == 6 && shape->lines.items[4].starts_line &&
              shape->dots.count == 1);
    cr_expect(shape->dots.items[0].at.x == 1.5 && shape->lines.items[5].color == 0xFFFF0000);
    cr_assert_eq(parse_model("a.ply", "ply\nformat ascii 1.0\n" PLY_XYZ PLY_RGB
                                      "end_header\n0 0 0 1 2 3\nnan 0 0 0 0 0\n1 1 1 0 0 0\n"),
                 TEMPERA_OK);
    shape = model_first_shape();
    cr_expect(shape->dots.count == 2 && shape->dots.items[0].color == 0xFF010203);
    cr_assert_eq(parse_model("a.ply",
                             "ply\nformat ascii 1.0\n" PLY_XYZ
                             "element edge 1\nproperty int vertex1\nproperty int vertex2\n" PLY_RGB
                             "end_header\n0 0 0\n1 0 0\n2 0 0\n2 0 4 5 6\n"),
                 TEMPERA_OK);
    shape = model_first_shape();
    cr_expect(!shape->dots.count && shape->lines.items[0].at.x == 2 &&
              shape->lines.items[1].color == 0xFF040506);
}

Test(mesh, ply_strips_colours_and_wide_types)
{
    assert_triangle(parse_model("a.ply",
                                "ply\nformat ascii 1.0\nelement vertex 4\nproperty float64 x\n"
                                "property int64 y\nproperty uint64 z\nproperty float r\n"
                                "property float g\nproperty float b\nelement tristrips 1\n"
                                "property list int int vertex_indices\nend_header\n"
                                "0 0 0 200 60 30\n1.5 0 0 0 0 0\n0 -2 3 1 1 1\n7 7 7 0 0 0\n"
                                "9 0 1 2 3 -1 3 3 1 -1\n"),
                    0);
    expect_corner_colors(0xFFC83C1E, 0xFF010101);
    cr_assert_eq(MESH->faces.count, 2);
    expect_corner(&read_model.rest, 1, 0, (vec3){0, -2, 3});
    static const char wide[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty int64 x\n"
        "property char y\nproperty char z\nend_header\n"
        "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFD\x80\1";
    cr_assert_eq(parse_model_bytes("a.ply", wide, sizeof wide - 1), TEMPERA_OK);
    cr_expect(read_model.bounds.low.x == -3 && read_model.bounds.low.y == -128);
}

Test(mesh, stl_as_careless_exporters_end_and_count_it)
{
    assert_triangle(parse_model("a.stl", "solid part\n" FACET "end solid part\n"), 0);
    assert_triangle(parse_model("a.stl", "solidpart\n" FACET "ENDSOLIDpart\n\x1A"), 0);
    assert_triangle(parse_model("a.stl", "solid part\n" FACET), 0);
    ASSERT_HOLDS(model_message(0), "warning: the file has no 'endsolid'");
    char binary[84 + 2 * 50] = {0};
    memcpy(binary + 96, (const float[]){0, 0, 0, 1.5f, 0, 0, 0, -2, 3}, 36);
    for (char count = 0; count < 4; count += 3) {
        binary[80] = count;
        assert_triangle(parse_model_bytes("a.stl", binary, 84 + 50), 0);
    }
    binary[80] = 1;
    binary[133] = (char)0xFC; // The flag, and the highest of three channels.
    assert_triangle(parse_model_bytes("a.stl", binary, sizeof binary), 0xFFFF0000);
    cr_expect_eq(MESH->faces.count, 1);
    strcpy(binary, "COLOR=\1\2\3\xFF");
    assert_triangle(parse_model_bytes("a.stl", binary, sizeof binary), 0xFF010203);
    binary[133] = 0x7C;
    assert_triangle(parse_model_bytes("a.stl", binary, sizeof binary), 0xFF0000FF);
}
