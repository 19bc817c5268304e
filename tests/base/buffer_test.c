#include "base/buffer.h"

#include <criterion/criterion.h>

static buffer text;

Test(buffer, markup_and_stray_bytes_are_escaped)
{
    buffer_append_escaped(&text, "<a b='\u00E9'>&\x01\xC0\xAF\U0001F600");
    cr_assert_str_eq(text.bytes, "&#60;a b=&#39;\u00E9&#39;&#62;&#38;\uFFFD\uFFFD\uFFFD\U0001F600");
}

Test(buffer, base64_matches_rfc_4648)
{
    static const char *const expected[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg=="};
    for (size_t size = 0; size < 5; size++) {
        buffer_clear(&text);
        buffer_append_base64(&text, "foobar", size);
        cr_assert_str_eq(buffer_text(&text), expected[size]);
    }
}
