// OBJ and MTL.
#include <sys/stat.h>

#include "tests/renderer/import/models/triangle.h"

TestSuite(obj, .init = enter_scratch_folder);

Test(obj, as_exporters_write_it)
{
    static const char *const files[] = {
        OBJ_VERTICES "f 1 2 3",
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

Test(obj, takes_colours_from_its_libraries)
{
    write_text("my paints.mtl",
               "newmtl warm red\nKd 1 0.2 0\nd 0.6\nTr 0.9\nnewmtl grey\nKd 0.4\nTr 1\n");
    write_text("more.mtl", "newmtl glass\nTr 0.8\nKd 0 0 1\n");
    write_text("last.mtl", "newmtl glass\nKd 0 1 0\n");
    assert_triangle(
        parse_model("a.obj", "mtllib .\\my paints.mtl\nusemtl warm red \n" OBJ_VERTICES "f 1 2 3"),
        0x99FF3300);
    assert_triangle(
        parse_model("a.obj", "mtllib my paints.mtl\nusemtl grey\n" OBJ_VERTICES "f 1 2 3"),
        0xFF666666);
    assert_triangle(
        parse_model("a.obj", "mtllib last.mtl more.mtl\nusemtl glass\n" OBJ_VERTICES "f 1 2 3"),
        0x330000FF);
    assert_triangle(parse_model("a.obj", "mtllib gone.mtl\nusemtl glass\n" OBJ_VERTICES "f 1 2 3"),
                    0);
    cr_assert(tempera_report_count(model_options.report) == 1 &&
              tempera_report_is_warning(model_options.report, 0));
    ASSERT_HOLDS(model_message(0),
                 "a.obj:1:8: warning: cannot find the material library 'gone.mtl'");
}

Test(obj, may_name_its_library_again_for_each_object)
{
    write_text("a.mtl", "newmtl paint\nKd 1 0 0\n");
    write_text("b.mtl", "newmtl paint\nKd 0 1 0\n");
    buffer repeated = {0}, distinct = {0};
    buffer_append_text(&repeated, "mtllib a.mtl\nmtllib b.mtl\n");
    for (int i = 0; i < 65; i++) {
        buffer_append_text(&repeated, "mtllib a.mtl\nusemtl paint\n" OBJ_VERTICES "f -3 -2 -1\n");
        buffer_format(&distinct, "mtllib %d.mtl\n", 10 + i);
    }
    assert_triangle(parse_model("a.obj", buffer_text(&repeated)), 0xFFFF0000);
    cr_assert_eq(parse_model("a.obj", buffer_text(&distinct)), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(1), "a.obj:65:8: more material libraries");
    buffer_free(&repeated);
    buffer_free(&distinct);
}

static tempera_status with_material(const char *lines, const char *faces)
{
    const char *text = format_text("newmtl a\n%s\n", lines);
    write_text("paint.mtl", text);
    text = format_text("mtllib paint.mtl\nusemtl a\n%s", faces);
    return parse_model("a.obj", text);
}

Test(obj, mtl_in_its_rarer_forms)
{
    assert_triangle(with_material("Kd xyz 0.4124 0.2126 0.0193", OBJ_TRIANGLE), 0xFFFF0000);
    assert_triangle(with_material("Kd spectral lamp.rfl 1", OBJ_TRIANGLE), 0);
    assert_triangle(with_material("Kd 1 0 0\nd -halo 0.2", OBJ_TRIANGLE), 0x33FF0000);
    assert_triangle(with_material("d 0.2", OBJ_TRIANGLE), 0x33112233);
    assert_triangle(with_material("Kd 1 0 0\nKs 0.5\nNs 250", OBJ_TRIANGLE), 0xFFFF0000);
    cr_expect(MESH->materials.items[0].gloss == 0.5 && MESH->materials.items[0].shininess == 250);
    assert_triangle(
        with_material("Kd 0.8\nd 0.2", "v 0 0 0 1 0 0\nv 1.5 0 0 1 0 0\nv 0 -2 3 0 0 1\nf 1 2 3"),
        0x33FFFFFF);
    expect_corner_colors(0xFFFF0000, 0xFF0000FF);
}

Test(obj, a_library_is_found_as_other_machines_name_it)
{
    mkdir("Parts", 0777);
    write_text("my paint.mtl", "newmtl a\nKd 1 0 0\n");
    write_text("Parts/b.mtl", "newmtl a\nKd 1 0 0\n");
    static const char *const names[] = {
        "C:\\models\\my paint.mtl", "my\\ paint.mtl", "MY PAINT.MTL",
        "\"my paint.mtl\"",         "my%20paint.mtl", "parts\\B.mtl"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = format_text("usemtl a\n" OBJ_TRIANGLE "mtllib %s\n", names[i]);
        assert_triangle(parse_model("a.obj", text), 0xFFFF0000);
    }
}

Test(obj, has_normals_and_textures)
{
    const char *faces = OBJ_VERTICES "vt 0 0\nvt 1 0.5\nvn 0 0 2\nf 1/1/1 2/-1/1 3/1\n";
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

Test(obj, an_unused_vertex_counts_for_nothing)
{
    assert_triangle(parse_model("a.obj", OBJ_TRIANGLE "v 50 50 0\nv nan -inf 1.#QNAN\n"), 0);
    cr_expect_eq(read_model.bounds.high.x, 1.5);
}

Test(obj, has_lines_and_dots)
{
    cr_assert_eq(with_material("Kd 1 0 0", OBJ_VERTICES "l 1 2 3 1\nl 2 3\np 2"), TEMPERA_OK);
    const model_shape *shape = model_first_shape();
    cr_assert(shape->lines.count == 6 && shape->lines.items[4].starts_line &&
              shape->dots.count == 1);
    cr_expect(shape->dots.items[0].at.x == 1.5 && shape->lines.items[5].color == 0xFFFF0000);
}
