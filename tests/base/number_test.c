#include "base/number.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#include "base/random.h"

Test(number, reads_as_strtod_does_and_prints_to_read_back)
{
    random_stream random = {2};
    buffer text = {0};
    for (int i = 0; i < 5000; i++) {
        double number = random_between(&random, -1e4, 1e4), parsed;
        buffer_clear(&text);
        buffer_format(&text, i % 2 ? "%.*f" : "%.*e", i % 19, number);
        cr_assert_eq(number_parse(text.bytes, text.size, &parsed), text.size);
        cr_assert_eq(parsed, strtod(text.bytes, NULL));
        buffer_clear(&text);
        number_append(&text, number);
        cr_assert_eq(strtod(text.bytes, NULL), number);
    }
    buffer_free(&text);
    double parsed;
    cr_assert_eq(number_parse("2em", 3, &parsed), 1);
    cr_assert_eq(number_parse("-.", 2, &parsed), 0);
}
