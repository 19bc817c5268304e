// Any bytes as a formula, and as a text with markup. Every glyph must have a finite place and lie
// within the text that it shows.
#include <string.h>

#include "fuzz/fuzz.h"
#include "renderer/text/text.h"

static void check_block(const text_block *block)
{
    size_t size = strlen(block->text);
    for (size_t i = 0; i < block->count; i++) {
        const placed_glyph *placed = &block->glyphs[i];
        fuzz_require(isfinite(placed->at.x + placed->at.y + placed->size.x + placed->size.y) &&
                     (size_t)placed->text_start + placed->text_size <= size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    typesetter setter = {0};
    tempera_report *report = fuzz_begin();
    char *text = strndup((const char *)bytes, size);
    if (!text)
        return fuzz_end(TEMPERA_OK, report);
    tempera_status status = tex_check(text, strlen(text), NULL, &(text_reporter){.report = report});
    for (int is_tex = 0; is_tex < 2; is_tex++) {
        text_style style = {.size = 20, .wrap = 100, .is_tex = is_tex};
        text_block block;
        tempera_status own = text_layout(&setter, text, &style, NO_PLACE, &block, report);
        if (own == TEMPERA_OK)
            check_block(&block);
        status = status == TEMPERA_OK ? own : status;
    }
    typesetter_free(&setter);
    free(text);
    return fuzz_end(status, report);
}
