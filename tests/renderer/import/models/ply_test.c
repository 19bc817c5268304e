#include "tests/renderer/import/models/triangle.h"

TestSuite(ply, .init = enter_scratch_folder);

Test(ply, as_text_or_in_either_byte_order)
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

Test(ply, sixteen_bit_colours_may_hold_eight_bit_levels)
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

Test(ply, has_clouds_and_edges)
{
    cr_assert_eq(parse_model("a.ply", "ply\nformat ascii 1.0\n" PLY_XYZ PLY_RGB
                                      "end_header\n0 0 0 1 2 3\nnan 0 0 0 0 0\n1 1 1 0 0 0\n"),
                 TEMPERA_OK);
    const model_shape *shape = model_first_shape();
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

Test(ply, strips_colours_and_wide_types)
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
