#include "renderer/text/tex/formula.h"

#include "base/compare.h"
#include "base/status.h"
#include "base/utf8.h"
#include "renderer/text/tex/commands.h"
#include "renderer/text/tex/layout.h"

static tempera_status parse_text(tex_parser *parser, const char *text, size_t size, tex_node **out)
{
    // A formula that is pasted from elsewhere may bring its dollar signs.
    const char *end = text + size;
    while (end > text && ascii_is_space(end[-1]) && (end - text < 2 || end[-2] != '\\'))
        end--;
    while (end - text > 2 && *text == '$' && end[-1] == '$') {
        text++;
        end--;
    }
    parser->stream.start = parser->stream.cursor = text;
    parser->stream.end = end;
    parser->stream.pending.count = 0;
    return tex_parse_formula(parser, out);
}

static tempera_status parse(tex_parser *parser, const char *text, size_t size, const char *macros,
                            tex_node **out)
{
    parser->in_preamble = true;
    tempera_status status = macros ? parse_text(parser, macros, strlen(macros), out) : TEMPERA_OK;
    parser->in_preamble = false;
    if (status == TEMPERA_OK)
        status = parse_text(parser, text, size, out);
    tex_stream_free(&parser->stream);
    return status;
}

static tempera_status check(const char *text, size_t size, const char *macros, bool only_defines,
                            const text_reporter *reporter)
{
    arena pool = {0};
    part_names parts = {0};
    tex_parser parser = {{.reporter = reporter, .pool = &pool}, &parts, .values_are_unknown = true};
    tex_node *list = NULL;
    tempera_status status = parse(&parser, text, size, macros, &list);
    if (status == TEMPERA_OK && only_defines && list)
        status = text_error(reporter, list->at,
                            "only definitions belong here, such as \\newcommand{\\half}{\\frac12}");
    part_names_free(&parts);
    arena_free(&pool);
    return status;
}

tempera_status tex_check(const char *text, size_t size, const char *macros,
                         const text_reporter *reporter)
{
    return check(text, size, macros, false, reporter);
}

tempera_status tex_check_macros(const char *macros, const text_reporter *reporter)
{
    return check(macros, strlen(macros), NULL, true, reporter);
}

static int compare_reading_order(const void *first, const void *second)
{
    const tex_glyph *a = first, *b = second;
    if (a->order != b->order)
        return COMPARE(a->order, b->order);
    return COMPARE(a->index, b->index);
}

static tempera_status hand_over(tex_glyphs *own, double em, shaped_text *glyphs, buffer *text)
{
    TRY(status_of_memory(ARRAY_RESERVE(glyphs, glyphs->count + own->count)));
    ARRAY_SORT(own, compare_reading_order);
    for (size_t i = 0; i < own->count; i++) {
        shaped_glyph next = own->items[i].shaped;
        next.placed.at = vec2_scale(next.placed.at, em);
        next.placed.size = vec2_scale(next.placed.size, em);
        next.placed.text_start = (uint32_t)text->size;
        buffer_append(text, own->items[i].text, next.placed.text_size);
        glyphs->items[glyphs->count++] = next;
    }
    return buffer_status(text);
}

tempera_status tex_typeset(tex_workspace *work, shaper *shaping, const tex_formula *formula,
                           const text_reporter *reporter, shaped_text *glyphs, buffer *text,
                           tex_extent *extent)
{
    arena_reset(&work->pool);
    work->glyphs.count = 0;
    tex_parser parser = {{.reporter = reporter, .pool = &work->pool},
                         &shaping->parts,
                         .scope = {.part = formula->part, .ink = formula->ink}};
    tex_node *list = NULL;
    TRY(parse(&parser, formula->text, formula->size, formula->macros, &list));

    double em = formula->em;
    tex_layout layout = {shaping,
                         reporter,
                         &work->pool,
                         .text_fonts = formula->text_fonts,
                         .text_scale = em > 0 ? formula->text_em / em : 1,
                         .glyphs = &work->glyphs,
                         .words = &work->words};
    TRY(font_cache_face(&shaping->fonts.cache, font_built_in(FONT_MATH)->faces,
                        (font_style){.weight = WEIGHT_REGULAR}, &layout.face));
    tex_style style = {.level = formula->is_display ? TEX_DISPLAY_STYLE : TEX_TEXT_STYLE};
    tex_box box;
    TRY(tex_lay_out_list(&layout, list, style, &box));
    *extent = (tex_extent){box.width * em, box.height * em, box.depth * em};
    return hand_over(&work->glyphs, em, glyphs, text);
}

void tex_workspace_free(tex_workspace *work)
{
    arena_free(&work->pool);
    ARRAY_FREE(&work->glyphs);
    ARRAY_FREE(&work->words);
}
