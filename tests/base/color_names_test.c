#include "base/color_names.h"

#include "tests/support/support.h"

Test(color_names, colours_in_every_spelling)
{
    const struct {
        const char *text;
        tempera_color expected;
    } cases[] = {{"RebeccaPurple", 0xFF663399},
                 {"#FC0", 0xFFFFCC00},
                 {"#1234", 0x44112233},
                 {"#0a0b0c80", 0x800A0B0C},
                 {"None", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tempera_color color = 1;
        cr_assert(color_parse(cases[i].text, strlen(cases[i].text), &color));
        cr_assert_eq(color, cases[i].expected);
    }
}
