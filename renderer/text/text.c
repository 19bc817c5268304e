#include "renderer/text/text.h"

#include "base/status.h"
#include "renderer/text/font/glyph_loader.h"
#include "renderer/text/line_break.h"

// In ems.
static const double LINE_HEIGHT = 1.25;
static const double DESCENT = 0.21;
static const double FORMULA_GAP = 0.15; ///< The least between a formula and the next line.

/// One call of text_layout.
typedef struct {
    typesetter *setter;
    const text_style *style;
    text_reporter reporter;
    const char *text; ///< Without markup.
    const uint8_t *levels;
} text_job;

static font_choice fonts_of(const text_style *style)
{
    uint32_t usual = style->bold ? WEIGHT_BOLD : WEIGHT_REGULAR;
    return (font_choice){NULL, style->font, {style->weight ? style->weight : usual, style->italic}};
}

static tempera_status read_spans(text_job *job, const char *text, size_t size)
{
    typesetter *setter = job->setter;
    span_reader reader = {&setter->spans, &setter->shaping, setter->macros, &job->reporter};
    span_look look = {fonts_of(job->style), .size = job->style->size};
    // A YAML block ends with a newline, which is not meant as a further line.
    size -= size && text[size - 1] == '\n';
    TRY((job->style->is_tex  ? spans_of_formula
         : job->style->plain ? spans_of_plain_text
                             : spans_of_markup)(&reader, text, size, look));
    job->text = buffer_text(&setter->spans.plain);
    return TEMPERA_OK;
}

/// A formula counts as one word that runs from left to right.
static tempera_status find_levels(text_job *job)
{
    const text_spans *spans = &job->setter->spans;
    buffer *copy = &job->setter->directions;
    if (!bidi_is_needed(job->text, spans->plain.size))
        return TEMPERA_OK;
    buffer_clear(copy);
    buffer_append(copy, job->text, spans->plain.size);
    TRY(buffer_status(copy));
    for (const markup_span *span = spans->list.items; span < spans->list.items + spans->list.count;
         span++)
        if (span->role == SPAN_OF_FORMULA)
            memset(copy->bytes + span->start, 'x', span->end - span->start);
    return bidi_levels(&job->setter->shaping.bidi, copy->bytes, copy->size, &job->levels);
}

/// Spans that differ only in colour or name are shaped together, to keep their kerning and joining.
static bool are_shaped_alike(const markup_span *a, const markup_span *b)
{
    const font_choice *first = &a->look.fonts, *second = &b->look.fonts;
    return b->role == SPAN_OF_WORDS && first->first == second->first &&
           first->style.weight == second->style.weight &&
           first->style.italic == second->style.italic;
}

/// Moves *span on to the last of those that it takes.
static tempera_status shape_words(const text_job *job, const markup_span **span,
                                  const markup_span *end)
{
    const markup_span *own = *span;
    while (*span + 1 < end && are_shaped_alike(own, *span + 1))
        ++*span;
    shaped_text *shaped = &job->setter->shaped;
    size_t first = shaped->count;
    shaping_request request = {job->text,      job->levels,       own->start,
                               (*span)->end,   own->look.fonts,   job->style->language,
                               own->look.size, own->look.baseline};
    TRY(shaper_append(&job->setter->shaping, &request, &job->reporter, shaped));
    for (size_t i = first; i < shaped->count; i++) {
        while (own < *span && shaped->items[i].placed.text_start >= own->end)
            own++;
        shaped->items[i].placed.part = own->look.part;
        shaped->items[i].ink = own->look.ink;
    }
    return TEMPERA_OK;
}

/// Appends a formula's glyphs as one cluster, and then a blank glyph that advances by its width.
static tempera_status add_formula(const text_job *job, const markup_span *span)
{
    shaped_text *shaped = &job->setter->shaped;
    TRY(status_of_memory(ARRAY_RESERVE(shaped, shaped->count + span->glyph_count + 1)));
    uint8_t level = job->levels && span->end > span->start ? job->levels[span->start] : 0;
    for (size_t i = 0; i <= span->glyph_count; i++) {
        shaped_glyph next = {{&glyph_blank, .text_start = (uint32_t)span->end},
                             .advance = span->extent.width};
        if (i < span->glyph_count)
            next = job->setter->spans.formula_glyphs.items[span->first_glyph + i];
        next.placed.at.y += span->look.baseline;
        next.level = level;
        next.in_formula = true;
        next.joins_previous = i > 0;
        shaped->items[shaped->count++] = next;
    }
    return TEMPERA_OK;
}

/// The scripts that are open. A subscript and a superscript that follow each other are stacked.
typedef struct {
    struct {
        size_t first;       ///< Its first glyph.
        double least_width; ///< That of the script over or under it.
    } open[SPANS_DEEPEST];
    size_t depth;
    double last_width; ///< Of the one that ended last.
} script_stack;

static void move_pen(shaped_text *shaped, double distance)
{
    if (shaped->count)
        shaped->items[shaped->count - 1].advance += distance;
}

static void start_script(script_stack *scripts, shaped_text *shaped, bool is_stacked)
{
    double width = is_stacked ? scripts->last_width : 0;
    move_pen(shaped, -width);
    scripts->open[scripts->depth].first = shaped->count;
    scripts->open[scripts->depth++].least_width = width;
}

static void end_script(script_stack *scripts, shaped_text *shaped)
{
    double width = 0;
    for (size_t i = scripts->open[--scripts->depth].first; i < shaped->count; i++)
        width += shaped->items[i].advance;
    scripts->last_width = maths_max(width, scripts->open[scripts->depth].least_width);
    move_pen(shaped, scripts->last_width - width);
}

static tempera_status shape_spans(const text_job *job)
{
    const text_spans *spans = &job->setter->spans;
    shaped_text *shaped = &job->setter->shaped;
    script_stack scripts = {0};
    shaped->count = 0;
    if (!spans->list.count)
        return TEMPERA_OK;
    const markup_span *first = spans->list.items, *end = first + spans->list.count;
    for (const markup_span *span = first; span < end; span++) {
        if (span->role == SPAN_OF_WORDS)
            TRY(shape_words(job, &span, end));
        else if (span->role == SPAN_OF_FORMULA)
            TRY(add_formula(job, span));
        else if (span->role == SPAN_SCRIPT_END)
            end_script(&scripts, shaped);
        else
            start_script(&scripts, shaped,
                         span > first && span[-1].role == SPAN_SCRIPT_END &&
                             span[-1].is_subscript != span->is_subscript);
    }
    return TEMPERA_OK;
}

/// Gives a soft hyphen at the end of a line the look of a real one.
static tempera_status show_hyphen(const text_job *job, shaped_glyph *soft)
{
    font_face *face = job->setter->shaping.fonts.cache.faces;
    while (face && &face->file != soft->placed.shape->font)
        face = face->next;
    uint32_t index = face ? font_glyph_index(face, '-') : 0;
    if (!index)
        return TEMPERA_OK;
    TRY(font_report_failure(&job->reporter, face->source,
                            font_glyph(face, index, &soft->placed.shape)));
    soft->advance = soft->placed.shape->advance * soft->placed.size.x;
    return TEMPERA_OK;
}

static text_line measure_line(const paragraph *text, size_t first, size_t end)
{
    text_line line = {first, end, .end = end};
    while (line.visible_end > first && line_glyph_is_space(text, line.visible_end - 1))
        line.visible_end--;
    for (size_t i = first; i < line.visible_end; i++) {
        line.width += text->glyphs[i].advance;
        if (!text->glyphs[i].in_formula)
            continue;
        box2 ink = placed_glyph_bounds(&text->glyphs[i].placed);
        line.above = maths_max(line.above, -ink.low.y);
        line.below = maths_max(line.below, ink.high.y);
    }
    return line;
}

static tempera_status break_lines(const text_job *job)
{
    typesetter *setter = job->setter;
    paragraph text = {setter->shaped.items, setter->shaped.count, job->text, job->style->wrap};
    setter->lines.count = 0;
    for (size_t first = 0; first < text.count;) {
        line_end end = line_break_after(&text, first);
        if (end.needs_hyphen)
            TRY(show_hyphen(job, &setter->shaped.items[end.next - 1]));
        TRY(status_of_memory(ARRAY_PUSH(&setter->lines, measure_line(&text, first, end.next))));
        first = end.next;
    }
    return TEMPERA_OK;
}

/// Heights about the first baseline.
typedef struct {
    double top, middle, bottom; ///< For text_valign.
    double box_top;
} text_heights;

/// Gives each line its baseline. As in TeX, a tall formula pushes lines apart.
static text_heights stack_lines(const text_job *job, double capitals)
{
    const text_style *style = job->style;
    double spacing = (style->line_height > 0 ? style->line_height : LINE_HEIGHT) * style->size;
    double descent = DESCENT * style->size;
    text_line *lines = job->setter->lines.items, none = {0};
    size_t count = job->setter->lines.count;
    for (size_t i = 1; i < count; i++) {
        double needed = maths_max(lines[i - 1].below, descent) +
                        maths_max(lines[i].above, capitals) + FORMULA_GAP * style->size;
        bool is_tall = lines[i - 1].below > descent || lines[i].above > capitals;
        lines[i].baseline =
            lines[i - 1].baseline + (is_tall ? maths_max(spacing, needed) : spacing);
    }
    const text_line *first = count ? lines : &none, *last = count ? &lines[count - 1] : &none;
    // As much room above the capitals as the descenders take, so that text sits in the middle.
    return (text_heights){-maths_max(capitals, first->above), (last->baseline - capitals) / 2,
                          last->baseline + maths_max(descent, last->below),
                          -maths_max(capitals + descent, first->above)};
}

static tempera_status find_heights(const text_job *job, text_heights *out)
{
    if (job->style->is_tex) {
        tex_extent extent = job->setter->spans.list.items->extent;
        *out = (text_heights){-extent.height, (extent.depth - extent.height) / 2, extent.depth,
                              -extent.height};
        return TEMPERA_OK;
    }
    font_choice fonts = fonts_of(job->style);
    font_face *face;
    TRY(font_finder_primary(&job->setter->shaping.fonts, &fonts, &job->reporter, &face));
    *out = stack_lines(job, face->capital_height * job->style->size);
    return TEMPERA_OK;
}

static tempera_status place_lines(const text_job *job, box2 *box)
{
    typesetter *setter = job->setter;
    text_heights heights;
    TRY(find_heights(job, &heights));
    const double shifts[] = {[TEXT_BASELINE] = 0,
                             [TEXT_TOP] = -heights.top,
                             [TEXT_MIDDLE] = -heights.middle,
                             [TEXT_BOTTOM] = -heights.bottom};
    const double fractions[] = {[TEXT_LEFT] = 0, [TEXT_CENTER] = 0.5, [TEXT_RIGHT] = 1};
    double shift = shifts[job->style->valign];
    *box = (box2){{0, heights.box_top + shift}, {0, heights.bottom + shift}};
    for (size_t i = 0; i < setter->lines.count; i++) {
        const text_line *line = &setter->lines.items[i];
        vec2 start = {0 - fractions[job->style->align] * line->width, line->baseline + shift};
        vec2 end = {start.x + line->width, start.y};
        TRY(bidi_place_line(&setter->shaping.bidi, setter->shaped.items + line->first,
                            line->visible_end - line->first, start));
        for (size_t space = line->visible_end; space < line->end; space++)
            setter->shaped.items[space].placed.at = end;
        box->low.x = maths_min(box->low.x, start.x);
        box->high.x = maths_max(box->high.x, end.x);
    }
    return TEMPERA_OK;
}

tempera_status text_layout(typesetter *setter, const char *text, const text_style *style,
                           source_place place, text_block *out, tempera_report *report)
{
    *out = (text_block){.text = ""};
    size_t size = strlen(text);
    if (size > TEXT_LONGEST)
        return report_error(report, place, "this text is %zu bytes long, past the limit of %d",
                            size, TEXT_LONGEST);
    text_job job = {setter, style, .reporter = {report, .place = place}};
    box2 box;
    TRY(read_spans(&job, text, size));
    TRY(find_levels(&job));
    TRY(shape_spans(&job));
    TRY(break_lines(&job));
    TRY(place_lines(&job, &box));
    size_t count = setter->shaped.count;
    TRY(status_of_memory(ARRAY_RESIZE(&setter->glyphs, count) &&
                         ARRAY_RESIZE(&setter->inks, count)));
    for (size_t i = 0; i < count; i++) {
        setter->glyphs.items[i] = setter->shaped.items[i].placed;
        setter->inks.items[i] = setter->shaped.items[i].ink;
    }
    *out = (text_block){setter->glyphs.items, setter->inks.items, count, job.text, box};
    return TEMPERA_OK;
}

void text_block_outline(const text_block *block, path_builder *out)
{
    for (size_t i = 0; i < block->count; i++) {
        transform2 from_ems = placed_glyph_transform(&block->glyphs[i]);
        if (block->inks[i].transparency < UINT8_MAX)
            path_append(out, block->glyphs[i].shape->outline, &from_ems);
    }
}

void typesetter_free(typesetter *setter)
{
    shaper_free(&setter->shaping);
    text_spans_free(&setter->spans);
    buffer_free(&setter->directions);
    ARRAY_FREE(&setter->shaped);
    ARRAY_FREE(&setter->lines);
    ARRAY_FREE(&setter->glyphs);
    ARRAY_FREE(&setter->inks);
}
