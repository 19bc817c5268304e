#include "base/encoding.h"

#include <criterion/criterion.h>

static void expect_decoded(const char *bytes, size_t size, tempera_status status, const char *text)
{
    arena pool = {0};
    source_text source = {"a.txt", bytes, size, 0};
    cr_expect_eq(source_decode(&source, NULL, &pool, NULL), status);
    cr_expect_str_eq(source.text, text);
    arena_free(&pool);
}

Test(encoding, utf16_of_either_byte_order_becomes_utf8)
{
    expect_decoded("\xFF\xFEz\0\xE9\0\x3D\xD8\0\xDE", 10, TEMPERA_OK, "z\u00E9\U0001F600");
    expect_decoded("\xFE\xFF\x20\xAC\xDB\xFF\xDF\xFF", 8, TEMPERA_OK, "\u20AC\U0010FFFF");
}

Test(encoding, broken_utf16_is_converted_up_to_the_error)
{
    for (size_t cut = 5; cut <= 8; cut++)
        expect_decoded("\xFF\xFEz\0\x3D\xD8z\0", cut, TEMPERA_BAD_INPUT, "z");
    expect_decoded("\xFF\xFE\0\xDC\0\xDC", 6, TEMPERA_BAD_INPUT, "");
}
