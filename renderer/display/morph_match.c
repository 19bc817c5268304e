#include "renderer/display/morph_match.h"

#include <string.h>

#include "base/status.h"
#include "renderer/display/morph_routes.h"

static bool is_image(const morph_piece *piece)
{
    return piece->fill && piece->fill->kind == PAINT_IMAGE;
}

/// Which of the pieces with no partner a pass considers.
typedef struct {
    bool glyphs, shapes;
    const char *part; ///< If not NULL, only the glyphs whose innermost part has this name.
} piece_filter;

static const char *innermost_part(const morph_piece *piece)
{
    return piece->glyph ? placed_glyph_part(piece->glyph) : NULL;
}

static size_t choose_from(morph_source *source, piece_filter filter)
{
    source->chosen.count = 0;
    for (uint32_t i = 0; i < source->pieces.count; i++) {
        const morph_piece *piece = &source->pieces.items[i];
        const char *part = innermost_part(piece);
        if (!piece->partner && !piece->is_replaced && !is_image(piece) && !piece->emoji &&
            (piece->glyph ? filter.glyphs : filter.shapes) &&
            (!filter.part || (part && strcmp(part, filter.part) == 0)))
            source->chosen.items[source->chosen.count++] = i;
    }
    return source->chosen.count;
}

/// Whether both sides have any.
static bool choose(display_morpher *work, piece_filter filter)
{
    return choose_from(&work->from, filter) && choose_from(&work->to, filter);
}

static morph_piece *chosen_piece(const morph_source *source, size_t index)
{
    return &source->pieces.items[source->chosen.items[index]];
}

/// A piece keeps its first partner, though several may have it as theirs.
static void join(display_morpher *work, size_t from, size_t to)
{
    morph_piece *first = chosen_piece(&work->from, from), *second = chosen_piece(&work->to, to);
    first->partner = first->partner ? first->partner : work->to.chosen.items[to] + 1;
    second->partner = second->partner ? second->partner : work->from.chosen.items[from] + 1;
}

static bool are_alike(const display_morpher *work, size_t from, size_t to)
{
    return chosen_piece(&work->from, from)->identity == chosen_piece(&work->to, to)->identity;
}

/// Joins the longest common subsequence, by the usual table, so that glyphs keep their order.
static tempera_status join_in_order(display_morpher *work)
{
    size_t rows = work->from.chosen.count, columns = work->to.chosen.count, stride = columns + 1;
    TRY(status_of_memory(ARRAY_RESIZE(&work->lengths, (rows + 1) * stride)));
    uint16_t *lengths = work->lengths.items;
    memset(lengths, 0, work->lengths.count * sizeof *lengths);
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint16_t *cell = &lengths[i * stride + j];
            *cell = are_alike(work, i, j)    ? (uint16_t)(cell[stride + 1] + 1)
                    : cell[stride] > cell[1] ? cell[stride]
                                             : cell[1];
        }
    }
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        if (are_alike(work, i, j))
            join(work, i++, j++);
        else if (lengths[(i + 1) * stride + j] >= lengths[i * stride + j + 1])
            i++;
        else
            j++;
    }
    return TEMPERA_OK;
}

static double distance_between(const morph_piece *a, const morph_piece *b)
{
    return vec2_distance(box2_center(a->box), box2_center(b->box));
}

/// Joins each glyph that is left to the nearest of its like, for terms that change places.
static void join_nearest(display_morpher *work)
{
    for (size_t i = 0; i < work->from.chosen.count; i++) {
        const morph_piece *piece = chosen_piece(&work->from, i);
        size_t best = 0;
        double nearest = HUGE_VAL;
        for (size_t j = 0; j < work->to.chosen.count && !piece->partner; j++) {
            const morph_piece *other = chosen_piece(&work->to, j);
            if (!other->partner && are_alike(work, i, j) &&
                distance_between(piece, other) < nearest) {
                nearest = distance_between(piece, other);
                best = j;
            }
        }
        if (nearest < HUGE_VAL)
            join(work, i, best);
    }
}

static tempera_status join_alike(display_morpher *work, const char *part)
{
    if (!choose(work, (piece_filter){.glyphs = true, .part = part}) ||
        work->from.chosen.count * work->to.chosen.count > MORPH_MAX_COMPARISONS)
        return TEMPERA_OK;
    TRY(join_in_order(work));
    join_nearest(work);
    return TEMPERA_OK;
}

/// Joins pieces by their order. Those of the side with fewer split among several.
static void join_evenly(display_morpher *work, piece_filter filter)
{
    if (!choose(work, filter))
        return;
    size_t from = work->from.chosen.count, to = work->to.chosen.count,
           pairs = from > to ? from : to;
    for (size_t i = 0; i < pairs; i++)
        join(work, i * from / pairs, i * to / pairs);
}

static vec2 center_of_chosen(const morph_source *source)
{
    box2 whole = BOX2_EMPTY;
    for (size_t i = 0; i < source->chosen.count; i++)
        whole = box2_union(whole, chosen_piece(source, i)->box);
    return box2_center(whole);
}

static void replace_chosen(morph_source *source, vec2 drift)
{
    for (size_t i = 0; i < source->chosen.count; i++) {
        chosen_piece(source, i)->is_replaced = true;
        chosen_piece(source, i)->drift = drift;
    }
}

/// What is left of a part turns into the other side's glyph for glyph. Where their numbers differ,
/// one fades into the other on the way, since a glyph that splits in several is a blot.
static void join_rest_of_part(display_morpher *work, const char *part)
{
    const piece_filter rest = {.glyphs = true, .part = part};
    if (!choose(work, rest))
        return;
    if (work->from.chosen.count == work->to.chosen.count) {
        join_evenly(work, rest);
        return;
    }
    vec2 travel = vec2_sub(center_of_chosen(&work->to), center_of_chosen(&work->from));
    replace_chosen(&work->from, travel);
    replace_chosen(&work->to, vec2_scale(travel, -1));
}

static tempera_status join_parts(display_morpher *work)
{
    const char *last = "";
    for (size_t i = 0; i < work->from.pieces.count; i++) {
        const char *part = innermost_part(&work->from.pieces.items[i]);
        if (!part || strcmp(part, last) == 0)
            continue;
        last = part;
        TRY(join_alike(work, part));
        join_rest_of_part(work, part);
    }
    return TEMPERA_OK;
}

static size_t layer_count(const morph_piece *piece)
{
    return piece->emoji ? piece->emoji->end_shape - piece->emoji->first_shape : 1;
}

/// An emoji travels, layer for layer, to the first of its like that is free. Any other fades.
static void join_emoji(display_morpher *work)
{
    morph_piece *from = work->from.pieces.items, *to = work->to.pieces.items;
    for (size_t i = 0; i < work->from.pieces.count; i += layer_count(&from[i])) {
        size_t layers = layer_count(&from[i]);
        for (size_t j = 0; from[i].emoji && !from[i].partner && j < work->to.pieces.count;
             j += layer_count(&to[j])) {
            bool is_like = to[j].emoji && !to[j].partner &&
                           to[j].emoji->shape == from[i].emoji->shape &&
                           layer_count(&to[j]) == layers;
            for (size_t k = 0; is_like && k < layers; k++) {
                from[i + k].partner = (uint32_t)(j + k + 1);
                to[j + k].partner = (uint32_t)(i + k + 1);
            }
        }
    }
}

static void forget_partners(morph_source *source)
{
    for (size_t i = 0; i < source->pieces.count; i++)
        source->pieces.items[i].partner = 0;
}

tempera_status morph_match(display_morpher *work)
{
    const piece_filter glyphs = {.glyphs = true};
    size_t from = choose_from(&work->from, glyphs), to = choose_from(&work->to, glyphs);
    if (from * to <= MORPH_MAX_COMPARISONS)
        TRY(join_parts(work));
    bool shares_parts = choose_from(&work->from, glyphs) < from;
    TRY(join_alike(work, NULL));
    // Two texts that share under half of the shorter one's glyphs do so by chance.
    size_t shared = from - choose_from(&work->from, glyphs);
    bool is_related = shares_parts || (shared && 2 * shared >= (from < to ? from : to));
    if (!is_related) {
        forget_partners(&work->from);
        forget_partners(&work->to);
    }
    if (work->from.list->color_glyphs.count * work->to.pieces.count <= MORPH_MAX_COMPARISONS)
        join_emoji(work);
    if (from && to)
        join_evenly(work, (piece_filter){.shapes = true});
    if (!is_related) {
        join_evenly(work, (piece_filter){.glyphs = true, .shapes = true});
        return TEMPERA_OK;
    }
    morph_find_routes(work);
    return TEMPERA_OK;
}
