// Laying text out for a test.
#pragma once
#include <criterion/criterion.h>

#include "renderer/text/text.h"
#include "tests/support/support.h"

static typesetter setter;
static tempera_report *report;
static arena pool;

static void begin_typesetting(void)
{
    report = empty_report();
}

static void end_typesetting(void)
{
    typesetter_free(&setter);
    arena_free(&pool);
}

static inline text_block lay_out(const char *text, text_style style)
{
    text_block block;
    tempera_status status = text_layout(&setter, text, &style, NO_PLACE, &block, report);
    cr_assert_eq(status, TEMPERA_OK, "%s: %s", text, tempera_report_message(report, 0));
    return block;
}

/// The message with which the text is refused.
static inline const char *refusal_of(const char *text, text_style style)
{
    text_block block;
    tempera_report_clear(report);
    cr_assert_eq(text_layout(&setter, text, &style, NO_PLACE, &block, report), TEMPERA_BAD_INPUT,
                 "%.60s", text);
    cr_assert_eq(tempera_report_count(report), 1);
    return tempera_report_message(report, 0);
}

static inline double block_width(text_block block)
{
    return block.box.high.x - block.box.low.x;
}

static inline box2 block_ink(text_block block)
{
    box2 ink = BOX2_EMPTY;
    for (size_t i = 0; i < block.count; i++)
        if (!glyph_is_blank(block.glyphs[i].shape))
            ink = box2_union(ink, placed_glyph_bounds(&block.glyphs[i]));
    return ink;
}

/// The first glyph whose text starts with `text`.
static inline const placed_glyph *glyph_of(text_block block, const char *text)
{
    for (size_t i = 0; i < block.count; i++)
        if (block.glyphs[i].text_size &&
            strncmp(block.text + block.glyphs[i].text_start, text, strlen(text)) == 0)
            return &block.glyphs[i];
    cr_assert_fail("no glyph shows '%s' in '%s'", text, block.text);
    return NULL;
}
