// One picture turning into another. Each is cut into pieces, the pieces are given partners, and
// each pair is blended.
#include "base/fingerprint.h"
#include "base/status.h"
#include "renderer/display/morph_match.h"

/// A piece with no partner fades out during this first fraction of the morph, or fades in during
/// the same fraction at its end.
static const double FADE_TIME = 0.55;

static tempera_status add_glyphs(morph_source *source, const paint_shape *shape, double opacity)
{
    glyph_run run = paint_shape_glyphs(source->list, shape);
    for (const placed_glyph *placed = run.glyphs; placed < run.glyphs + run.count; placed++) {
        morph_piece piece = {shape, .glyph = placed, .opacity = opacity};
        piece.placement = paint_glyph_placement(source->list, shape, placed);
        piece.box = transform2_box(&piece.placement, placed->shape->bounds);
        piece.identity = placed->text_size
                             ? fingerprint_of(run.text + placed->text_start, placed->text_size)
                             : placed->shape->key;
        if (placed->shape->outline.verb_count)
            TRY(status_of_memory(ARRAY_PUSH(&source->pieces, piece)));
    }
    return TEMPERA_OK;
}

static bool boxes_agree(box2 a, box2 b)
{
    const double slack = 0.25; // Pixels: a circle's path only comes close to the circle.
    return vec2_distance(a.low, b.low) < slack && vec2_distance(a.high, b.high) < slack;
}

static tempera_status add_shape(morph_source *source, const paint_shape *shape, double opacity)
{
    if (shape->kind == PAINT_GLYPHS)
        return add_glyphs(source, shape, opacity);
    morph_piece piece = {.box = paint_shape_ink(source->list, shape), .opacity = opacity};
    *(shape->kind == PAINT_STROKE ? &piece.stroke : &piece.fill) = shape;
    morph_piece *last =
        source->pieces.count ? &source->pieces.items[source->pieces.count - 1] : NULL;
    if (!piece.stroke || !last || last->stroke || last->glyph || !boxes_agree(last->box, piece.box))
        return status_of_memory(ARRAY_PUSH(&source->pieces, piece));
    last->stroke = shape;
    return TEMPERA_OK;
}

static void mark_emoji(morph_source *source)
{
    const display_list *list = source->list;
    size_t next = 0;
    for (size_t i = 0; i < source->pieces.count; i++) {
        morph_piece *piece = &source->pieces.items[i];
        size_t shape = (size_t)((piece->fill ? piece->fill : piece->stroke) - list->shapes.items);
        while (next < list->color_glyphs.count && list->color_glyphs.items[next].end_shape <= shape)
            next++;
        if (next < list->color_glyphs.count && list->color_glyphs.items[next].first_shape <= shape)
            piece->emoji = &list->color_glyphs.items[next];
    }
}

static tempera_status cut_into_pieces(morph_source *source, const display_list *list)
{
    double opacities[PAINT_DEEPEST_GROUP + 1] = {1};
    size_t depth = 0;
    source->list = list;
    source->pieces.count = 0;
    for (size_t i = 0; i < list->runs.count; i++) {
        paint_run run = list->runs.items[i];
        if (run.kind == PAINT_RUN_GROUP_BEGIN) {
            opacities[depth + 1] = opacities[depth] * list->groups.items[run.first].opacity;
            depth++;
        }
        depth -= run.kind == PAINT_RUN_GROUP_END && depth > 0;
        for (uint32_t j = 0; run.kind == PAINT_RUN_SHAPES && j < run.count; j++)
            TRY(add_shape(source, &list->shapes.items[run.first + j], opacities[depth]));
    }
    mark_emoji(source);
    return status_of_memory(ARRAY_RESERVE(&source->chosen, source->pieces.count));
}

/// One end of a blend.
typedef struct {
    morph_source *source;
    const morph_piece *piece;
    double opacity;
} blend_end;

static path_view outline_of(blend_end end)
{
    path_builder *outline = &end.source->outline;
    const morph_piece *piece = end.piece;
    path_clear(outline);
    if (piece->glyph)
        path_append(outline, piece->glyph->shape->outline, &piece->placement);
    else
        paint_shape_outline(end.source->list, piece->fill ? piece->fill : piece->stroke, outline);
    return path_of(outline);
}

static tempera_status blend_outlines(display_morpher *work, blend_end from, blend_end to,
                                     double fraction)
{
    const morph_piece *a = from.piece, *b = to.piece;
    path_clear(&work->blended);
    if (a->glyph && b->glyph && a->glyph->shape->key == b->glyph->shape->key) {
        transform2 between = {vec2_mix(a->placement.x, b->placement.x, fraction),
                              vec2_mix(a->placement.y, b->placement.y, fraction),
                              vec2_mix(a->placement.origin, b->placement.origin, fraction)};
        path_append(&work->blended, a->glyph->shape->outline, &between);
        return path_status(&work->blended);
    }
    path_view first = outline_of(from), second = outline_of(to);
    TRY(path_status(&from.source->outline));
    TRY(path_status(&to.source->outline));
    return path_morph(&work->paths, first, second, a->fill || b->fill, fraction, &work->blended);
}

/// A shape's paint, with any gradient stretched from the piece's box to `box`.
static paint_source paint_of(blend_end end, const paint_shape *shape, box2 box)
{
    if (!shape)
        return paint_solid(0);
    paint_source source = paint_shape_faded(end.source->list, shape, end.opacity);
    box2 own = end.piece->box;
    vec2 size = box2_size(own), wanted = box2_size(box);
    vec2 scale = {size.x > 0 ? wanted.x / size.x : 1, size.y > 0 ? wanted.y / size.y : 1};
    transform2 stretch = transform2_place(
        scale, 0, vec2_sub(box.low, (vec2){scale.x * own.low.x, scale.y * own.low.y}));
    source.placement = transform2_compose(&stretch, &source.placement);
    return source;
}

/// Colours are mixed into the first. Gradients are painted one over the other instead.
static void blend_paints(paint_source paints[2], double fraction)
{
    if (paints[0].kind == PAINT_SOLID && paints[1].kind == PAINT_SOLID) {
        paints[0].color = color_mix(paints[0].color, paints[1].color, fraction);
        paints[1].color = 0;
        return;
    }
    // The lower one gives way only as far as the upper one fails to hide it.
    double upper = fraction * color_alpha(paints[1].color) / 255;
    paints[0].color = color_fade(paints[0].color, upper < 1 ? (1 - fraction) / (1 - upper) : 0);
    paints[1].color = color_fade(paints[1].color, fraction);
}

static stroke_pen blend_pens(blend_end from, blend_end to, double fraction)
{
    const paint_shape *a = from.piece->stroke, *b = to.piece->stroke;
    const stroke_pen *first = a ? &from.source->list->pens.items[a->pen] : NULL;
    const stroke_pen *second = b ? &to.source->list->pens.items[b->pen] : first;
    first = first ? first : second;
    if (!first)
        return (stroke_pen){0};
    stroke_pen pen = fraction < 0.5 ? *first : *second;
    pen.width = maths_mix(first->width, second->width, fraction);
    return pen;
}

static bool is_even_odd(const morph_piece *piece)
{
    return piece->fill && piece->fill->kind == PAINT_FILL_EVEN_ODD;
}

static tempera_status paint_blend(display_morpher *work, display_list *out, blend_end from,
                                  blend_end to, double fraction)
{
    const morph_piece *a = from.piece, *b = to.piece;
    TRY(blend_outlines(work, from, to, fraction));
    path_view outline = path_of(&work->blended);
    box2 box = morph_box_between(a, b, fraction);
    paint_source fills[] = {paint_of(from, a->fill, box), paint_of(to, b->fill, box)};
    paint_source strokes[] = {paint_of(from, a->stroke, box), paint_of(to, b->stroke, box)};
    blend_paints(fills, fraction);
    blend_paints(strokes, fraction);
    stroke_pen pen = blend_pens(from, to, fraction);
    // Flatter on top than a parabola, so that it is clear of its neighbours soon after it sets off.
    double low = (1 - 2 * fraction) * (1 - 2 * fraction);
    transform2 hop = {{1, 0}, {0, 1}, {0, (low * low - 1) * a->lift}};
    for (int i = 0; i < 2; i++)
        TRY(paint_fill_with(out, outline, &hop, is_even_odd(a) || is_even_odd(b), &fills[i]));
    for (int i = 0; i < 2; i++)
        TRY(paint_stroke_with(out, outline, &TRANSFORM2_IDENTITY, &pen, &strokes[i]));
    return TEMPERA_OK;
}

/// `gone` is how far the morph has come from the piece's own end.
static tempera_status paint_fading(display_list *out, const morph_source *source,
                                   const morph_piece *piece, double gone)
{
    // A named part must stay in sight all the way.
    double time = piece->is_replaced ? 1 : FADE_TIME;
    double opacity = piece->opacity * maths_clamp(1 - gone / time, 0, 1);
    transform2 shift = TRANSFORM2_IDENTITY;
    if (piece->glyph) {
        shift.origin = vec2_scale(piece->drift, gone);
        transform2 placement = transform2_compose(&shift, &piece->placement), inverse;
        paint_source paint = paint_shape_faded(source->list, piece->fill, opacity);
        if (transform2_invert(&piece->placement, &inverse))
            paint.placement = transform2_compose(&inverse, &paint.placement);
        return paint_fill_with(out, piece->glyph->shape->outline, &placement, false, &paint);
    }
    const paint_shape *const shapes[] = {piece->fill, piece->stroke};
    for (int i = 0; i < 2; i++)
        if (shapes[i])
            TRY(paint_copy_shape(out, source->list, shapes[i], &shift,
                                 color_fade(shapes[i]->color, opacity)));
    return TEMPERA_OK;
}

/// Where several pieces meet in this one, all but one fade over the last such fraction of the way,
/// so that their alpha does not add up. If it is opaque only its edge would, and a longer fade
/// would show as a ghost beside it.
static double merging_time(const morph_source *source, const morph_piece *piece)
{
    const paint_shape *shape = piece->fill ? piece->fill : piece->stroke;
    paint_source paint = paint_shape_faded(source->list, shape, piece->opacity);
    return color_alpha(paint.color) == 255 && gradient_is_opaque(&paint) ? 0.01 : 0.2;
}

/// Paints a piece of one side, unless it and its partner are each other's and this is the second.
static tempera_status paint_piece(display_morpher *work, display_list *out, bool is_from,
                                  size_t index, double fraction)
{
    morph_source *own = is_from ? &work->from : &work->to,
                 *other = is_from ? &work->to : &work->from;
    const morph_piece *piece = &own->pieces.items[index];
    double gone = is_from ? fraction : 1 - fraction;
    if (!piece->partner)
        return paint_fading(out, own, piece, gone);
    const morph_piece *partner = &other->pieces.items[piece->partner - 1];
    bool is_mutual = partner->partner == index + 1;
    if (is_mutual && !is_from)
        return TEMPERA_OK;
    double spare = is_mutual ? 1 : maths_min(1, (1 - gone) / merging_time(other, partner));
    blend_end here = {own, piece, spare * piece->opacity};
    blend_end there = {other, partner, spare * partner->opacity};
    return paint_blend(work, out, is_from ? here : there, is_from ? there : here, fraction);
}

tempera_status display_list_morph(display_morpher *work, display_list *out,
                                  const display_list *from, const display_list *to, double fraction)
{
    TRY(cut_into_pieces(&work->from, from));
    TRY(cut_into_pieces(&work->to, to));
    TRY(morph_match(work));
    // The two sides take turns in proportion, so that what is behind in both stays behind.
    size_t from_count = work->from.pieces.count, to_count = work->to.pieces.count;
    for (size_t i = 0, j = 0; i < from_count || j < to_count;) {
        bool is_from = j == to_count || (i < from_count && i * to_count <= j * from_count);
        TRY(paint_piece(work, out, is_from, is_from ? i++ : j++, fraction));
    }
    return TEMPERA_OK;
}

static void free_source(morph_source *source)
{
    ARRAY_FREE(&source->pieces);
    ARRAY_FREE(&source->chosen);
    path_free(&source->outline);
}

void display_morpher_free(display_morpher *work)
{
    free_source(&work->from);
    free_source(&work->to);
    ARRAY_FREE(&work->lengths);
    path_morpher_free(&work->paths);
    path_free(&work->blended);
}
