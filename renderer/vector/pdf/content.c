// Content streams: the operators that set the graphics state and build paths.
#include <string.h>

#include "base/compare.h"
#include "renderer/path/cubic.h"
#include "renderer/vector/fixed_point.h"
#include "renderer/vector/pdf/page.h"

void pdf_use(pdf_page *page, pdf_ref resource)
{
    page->objects.failed |= !ARRAY_PUSH(&page->content->resources, resource);
    buffer_format(pdf_operators(page), "/R%u ", resource);
}

void pdf_set_alpha(pdf_page *page, uint8_t alpha)
{
    if (!page->alphas[alpha]) {
        buffer_format(&page->objects.entries, "/ca %.4f/CA %.4f", alpha / 255.0, alpha / 255.0);
        page->alphas[alpha] = pdf_add(&page->objects, PDF_EXT_G_STATE);
    }
    if (page->content->state.alpha == page->alphas[alpha])
        return;
    pdf_use(page, page->content->state.alpha = page->alphas[alpha]);
    buffer_append_text(pdf_operators(page), "gs\n");
}

static void set_color(pdf_page *page, tempera_color *current, tempera_color color,
                      const char *command)
{
    pdf_set_alpha(page, color_alpha(color));
    if (*current == (color | 0xFF000000))
        return;
    *current = color | 0xFF000000;
    pdf_append_color(pdf_operators(page), color);
    buffer_append_text(pdf_operators(page), command);
}

void pdf_set_fill(pdf_page *page, tempera_color color)
{
    set_color(page, &page->content->state.fill, color, "rg\n");
}

static bool is_same_solid_pen(const stroke_pen *a, const stroke_pen *b)
{
    return a->width == b->width && a->join == b->join && a->cap == b->cap &&
           a->miter_limit == b->miter_limit && !a->dash_count && !b->dash_count;
}

static void set_stroke(pdf_page *page, tempera_color color, const stroke_pen *pen)
{
    // A width of zero would mean the device's thinnest line, which is far from invisible.
    const double thinnest = 1e-6;
    set_color(page, &page->content->state.stroke, color, "RG\n");
    if (is_same_solid_pen(&page->content->state.pen, pen))
        return;
    page->content->state.pen = *pen;
    buffer *out = pdf_operators(page);
    pdf_append_number(out, maths_max(pen->width, thinnest));
    // PDF numbers joins and caps in our order.
    buffer_format(out, "w %d j %d J ", pen->join, pen->cap);
    pdf_append_number(out, stroke_pen_miter_limit(pen));
    buffer_append_text(out, "M[");
    double period = stroke_pen_period(pen);
    bool is_dashed = period >= STROKE_FINEST_PERIOD;
    pdf_append_numbers(out, pen->dashes, is_dashed ? pen->dash_count : 0);
    buffer_append_text(out, "]");
    // Readers disagree about a phase below zero.
    pdf_append_number(out, is_dashed ? maths_mod(pen->dash_offset, period) : 0);
    buffer_append_text(out, "d\n");
}

void pdf_set_colors(pdf_page *page, const vector_path *path)
{
    static const stroke_pen hairline = {.width = VECTOR_HAIRLINE, .join = STROKE_JOIN_ROUND};
    if (path->pen || path->has_hairline)
        set_stroke(page, path->color, path->pen ? path->pen : &hairline);
    if (!path->pen)
        pdf_set_fill(page, path->color);
}

static void append_point(buffer *out, vec2 point)
{
    char text[2 * HUNDREDTHS_TEXT_SIZE], *end = text + sizeof text, *first = end;
    *--first = ' ';
    first = hundredths_text(hundredths(point.y), first);
    *--first = ' ';
    first = hundredths_text(hundredths(point.x), first);
    buffer_append(out, first, (size_t)(end - first));
}

static void append_path(buffer *out, path_view outline)
{
    static const char *const operators[] = {
        [PATH_MOVE] = "m ", [PATH_LINE] = "l ", [PATH_CUBIC] = "c ", [PATH_CLOSE] = "h "};
    for (path_reader reader = {.outline = outline}; path_read(&reader);) {
        if (reader.verb == PATH_CUBIC) {
            append_point(out, reader.step.first_control);
            append_point(out, reader.step.second_control);
        }
        if (reader.verb != PATH_CLOSE)
            append_point(out, reader.step.to);
        buffer_append(out, operators[reader.verb], 2);
    }
}

void pdf_paint_path(pdf_page *page, const vector_path *path)
{
    const char *fill = path->has_hairline ? "B\n" : path->even_odd ? "f*\n" : "f\n";
    append_path(pdf_operators(page), path->outline);
    buffer_append_text(pdf_operators(page), path->pen ? "S\n" : fill);
}

void pdf_save_and_clip(pdf_page *page, path_view outline, bool even_odd)
{
    buffer *out = pdf_operators(page);
    // A clip with no area may still let a pixel through, so an empty one lies outside the picture.
    buffer_append_text(out, outline.verb_count ? "q " : "q -999 -999 1 1 re ");
    append_path(out, outline);
    buffer_append_text(out, even_odd ? "W* n\n" : "W n\n");
}

void pdf_restore(pdf_page *page)
{
    buffer_append_text(pdf_operators(page), "Q\n");
    page->content->state = (pdf_state){0};
}

void pdf_push_content(pdf_page *page)
{
    pdf_content *content = page->content = page->content ? page->content + 1 : page->contents;
    buffer_clear(&content->operators);
    content->resources.count = 0;
    content->state = (pdf_state){0};
}

static int compare_refs(const void *first, const void *second)
{
    pdf_ref a = *(const pdf_ref *)first, b = *(const pdf_ref *)second;
    return COMPARE(a, b);
}

static void append_resources(pdf_page *page, buffer *out)
{
    static const char *const names[] = {[PDF_EXT_G_STATE] = "ExtGState",
                                        [PDF_FONT] = "Font",
                                        [PDF_PATTERN] = "Pattern",
                                        [PDF_SHADING] = "Shading",
                                        [PDF_X_OBJECT] = "XObject"};
    pdf_ref *refs = page->content->resources.items;
    size_t count = page->objects.failed ? 0 : page->content->resources.count;
    if (count)
        qsort(refs, count, sizeof *refs, compare_refs);
    buffer_append_text(out, "/Resources<<");
    for (pdf_resource kind = PDF_EXT_G_STATE; kind <= PDF_X_OBJECT; kind++) {
        bool is_open = false;
        for (size_t i = 0; i < count; i++) {
            if (page->objects.all.items[refs[i] - 1].resource != kind ||
                (i && refs[i] == refs[i - 1]))
                continue;
            if (!is_open)
                buffer_format(out, "/%s<<", names[kind]);
            is_open = true;
            buffer_format(out, "/R%u " PDF_REF, refs[i], refs[i]);
        }
        buffer_append_text(out, is_open ? ">>" : "");
    }
    buffer_append_text(out, ">>");
}

void pdf_take_content(pdf_page *page, buffer *entries)
{
    append_resources(page, entries);
    // An empty stream would be taken for no stream.
    buffer_append_text(pdf_operators(page), "\n");
    buffer spare = page->objects.stream;
    page->objects.stream = page->content->operators;
    page->content->operators = spare;
}

pdf_ref pdf_pop_form(pdf_page *page, box2 bounds, bool is_mask)
{
    buffer *entries = &page->objects.entries;
    bounds = box2_is_empty(bounds) ? (box2){0} : bounds;
    buffer_format(entries, "/Subtype/Form/Group<</S/Transparency/I true/CS/Device%s>>/BBox[",
                  is_mask ? "Gray" : "RGB");
    // A pixel's margin keeps the box from trimming an antialiased edge.
    PDF_APPEND_NUMBERS(entries, floor(bounds.low.x) - 1, floor(bounds.low.y) - 1,
                       ceil(bounds.high.x) + 1, ceil(bounds.high.y) + 1);
    buffer_append_text(entries, "]");
    pdf_take_content(page, entries);
    page->content--;
    return pdf_add(&page->objects, PDF_X_OBJECT);
}
