#include "tests/renderer/import/models/triangle.h"

TestSuite(stl, .init = enter_scratch_folder);

Test(stl, as_text_or_binary)
{
    assert_triangle(parse_model("a.stl", "solid a part\n" STL_FACET
                                         "endsolid a part\nsolid\n" STL_FACET "endsolid"),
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

Test(stl, as_careless_exporters_end_and_count_it)
{
    assert_triangle(parse_model("a.stl", "solid part\n" STL_FACET "end solid part\n"), 0);
    assert_triangle(parse_model("a.stl", "solidpart\n" STL_FACET "ENDSOLIDpart\n\x1A"), 0);
    assert_triangle(parse_model("a.stl", "solid part\n" STL_FACET), 0);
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
