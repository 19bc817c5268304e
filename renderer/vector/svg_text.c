#include "renderer/vector/svg_path.h"

#include <string.h>

/// Whether a run goes on with the text of the one before it.
static bool continues_text(const display_list *list, size_t index)
{
    if (index == 0 || index >= list->glyph_runs.count)
        return false;
    const paint_glyph_run *run = &list->glyph_runs.items[index], *before = run - 1;
    return run->text == before->text &&
           vec2_distance(run->placement.origin, before->placement.origin) == 0 &&
           list->glyphs.items[run->first].text_start > list->glyphs.items[before->first].text_start;
}

/// Writes the glyphs from `first` that share a baseline and a size. Returns the one after them.
static const placed_glyph *append_span(buffer *out, buffer *words, const char *text,
                                       const placed_glyph *first, const placed_glyph *end)
{
    double left = HUGE_VAL, right = -HUGE_VAL;
    const placed_glyph *next = first;
    buffer_clear(words);
    for (; next < end; next++) {
        if (!next->text_size)
            continue;
        if (next->shape->font && (next->at.y != first->at.y || next->size.y != first->size.y))
            break;
        buffer_append(words, text + next->text_start, next->text_size);
        left = maths_min(left, next->at.x);
        right = maths_max(right, next->at.x + next->shape->advance * next->size.x);
    }
    buffer_format(out, "<tspan x=\"%.6g\" y=\"%.6g\" font-size=\"%.5g\"", left, first->at.y,
                  first->size.y);
    if (right > left)
        buffer_format(out, " textLength=\"%.6g\" lengthAdjust=\"spacingAndGlyphs\"", right - left);
    buffer_append_text(out, ">");
    buffer_append_escaped(out, buffer_text(words));
    buffer_append_text(out, "</tspan>");
    out->failed |= words->failed;
    return next;
}

void svg_text_append(buffer *out, const display_list *list, const paint_shape *shape)
{
    size_t last = shape->glyph_run;
    if (continues_text(list, last))
        return;
    while (continues_text(list, last + 1))
        last++;
    glyph_run run = paint_shape_glyphs(list, shape);
    const paint_glyph_run *final = &list->glyph_runs.items[last];
    const placed_glyph *end = list->glyphs.items + final->first + final->count;
    buffer words = {0};
    buffer_append_text(out, "<text");
    svg_matrix_append(out, "transform", &final->placement);
    buffer_append_text(out,
                       " fill-opacity=\"0\" font-family=\"sans-serif\" xml:space=\"preserve\">");
    for (const placed_glyph *next = run.glyphs; next < end;)
        next = next->text_size ? append_span(out, &words, run.text, next, end) : next + 1;
    buffer_append_text(out, "</text>\n");
    buffer_free(&words);
}
