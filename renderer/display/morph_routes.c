#include "renderer/display/morph_routes.h"

enum {
    MAX_NEIGHBOR = 16, ///< How many pieces away a fading one looks for another to drift with.
};

// In ems.
static const double TALL_GLYPH = 1.5; ///< No letter or plain bracket is as tall.
static const double CLEARANCE = 0.15, MAX_LIFT = 2;

static vec2 center_of(const morph_piece *piece)
{
    return box2_center(piece->box);
}

static bool travels(const morph_piece *piece)
{
    return piece->partner && piece->glyph;
}

static morph_piece *partner_in(const morph_source *other, const morph_piece *piece)
{
    return &other->pieces.items[piece->partner - 1];
}

static vec2 travel_of(const morph_source *other, const morph_piece *piece)
{
    return vec2_sub(center_of(partner_in(other, piece)), center_of(piece));
}

/// Whether two glyphs of one line change places.
static bool cross(const display_morpher *work, const morph_piece *a, const morph_piece *b,
                  double em)
{
    if (!travels(a) || !travels(b))
        return false;
    vec2 before = vec2_sub(center_of(b), center_of(a));
    vec2 after = vec2_sub(center_of(partner_in(&work->to, b)), center_of(partner_in(&work->to, a)));
    return before.x * after.x < 0 && fabs(before.y) < em && fabs(after.y) < em;
}

/// Whether the first must pass through the second to reach its place, and goes the further.
static bool overtakes(const display_morpher *work, const morph_piece *a, const morph_piece *b,
                      double em)
{
    if (!cross(work, a, b, em))
        return false;
    // Of two that simply change places, the one that goes to the right is lifted.
    double own = travel_of(&work->to, a).x;
    return fabs(own) + (own > 0 ? em : -em) / 4 > fabs(travel_of(&work->to, b).x);
}

/// A matrix's bracket is too tall to hop, or for a named part to hop over. It fades where it is,
/// and in again at its new place.
static void ground_brackets(display_morpher *work, double em)
{
    morph_piece *pieces = work->from.pieces.items, *end = pieces + work->from.pieces.count;
    for (morph_piece *tall = pieces; tall < end; tall++) {
        if (tall->box.high.y - tall->box.low.y < TALL_GLYPH * em)
            continue;
        for (const morph_piece *other = pieces; other < end && travels(tall); other++) {
            if (!cross(work, tall, other, em))
                continue;
            if (other->glyph->part || overtakes(work, tall, other, em)) {
                partner_in(&work->to, tall)->partner = 0;
                tall->partner = 0;
            }
        }
    }
}

static box2 box_half_way(const display_morpher *work, const morph_piece *piece)
{
    return morph_box_between(piece, partner_in(&work->to, piece), 0.5);
}

/// A glyph passes on the side to which it is bound, as under for a denominator; or else over if it
/// goes right, and under if left. It goes as far as clears all that it overtakes.
static double lift_of(const display_morpher *work, const morph_piece *piece, double em)
{
    vec2 travel = travel_of(&work->to, piece);
    bool goes_over = fabs(travel.y) > em / 4 ? travel.y < 0 : travel.x > 0;
    box2 own = box_half_way(work, piece);
    double height = 0;
    for (size_t i = 0; i < work->from.pieces.count; i++) {
        if (!overtakes(work, piece, &work->from.pieces.items[i], em))
            continue;
        box2 other = box_half_way(work, &work->from.pieces.items[i]);
        double overlap = goes_over ? own.high.y - other.low.y : other.high.y - own.low.y;
        height = maths_max(height, maths_clamp(overlap / em + CLEARANCE, CLEARANCE, MAX_LIFT) * em);
    }
    return goes_over ? height : -height;
}

/// The glyphs of one term, such as a letter and its exponent, hop together.
static void keep_up_with(const display_morpher *work, morph_piece *piece,
                         const morph_piece *neighbor, double em)
{
    if (piece->lift * neighbor->lift > 0 && fabs(neighbor->lift) > fabs(piece->lift) &&
        vec2_distance(travel_of(&work->to, piece), travel_of(&work->to, neighbor)) < em / 2)
        piece->lift = neighbor->lift;
}

static void find_lifts(display_morpher *work)
{
    morph_piece *pieces = work->from.pieces.items;
    size_t count = work->from.pieces.count;
    if (count * count > MORPH_MAX_COMPARISONS)
        return;
    double em = 0;
    for (size_t i = 0; i < count; i++)
        if (pieces[i].glyph && pieces[i].glyph->shape->font)
            em = maths_max(em, vec2_length(pieces[i].placement.y));
    ground_brackets(work, em);
    for (size_t i = 0; i < count; i++)
        pieces[i].lift = travels(&pieces[i]) ? lift_of(work, &pieces[i], em) : 0;
    for (size_t i = 1; i < count; i++)
        keep_up_with(work, &pieces[i], &pieces[i - 1], em);
    for (size_t i = count; i-- > 1;)
        keep_up_with(work, &pieces[i - 1], &pieces[i], em);
}

/// The nearest glyph in reading order, forward or back, that goes straight to its partner; or NULL.
static const morph_piece *nearest_steady(const morph_source *source, const morph_source *other,
                                         size_t index, bool forward)
{
    for (size_t step = 1; step <= MAX_NEIGHBOR; step++) {
        size_t near = forward ? index + step : index - step;
        if (near >= source->pieces.count)
            break;
        const morph_piece *piece = &source->pieces.items[near];
        if (travels(piece) && piece->lift == 0 && partner_in(other, piece)->lift == 0)
            return piece;
    }
    return NULL;
}

/// Glyphs that fade stay between their neighbours, and so a radical keeps its bar.
static void find_drifts(morph_source *source, const morph_source *other)
{
    for (size_t i = 0; i < source->pieces.count; i++) {
        morph_piece *piece = &source->pieces.items[i];
        if (piece->partner || piece->is_replaced)
            continue;
        const morph_piece *before = nearest_steady(source, other, i, false);
        const morph_piece *after = nearest_steady(source, other, i, true);
        if (before || after)
            piece->drift = vec2_mix(travel_of(other, before ? before : after),
                                    travel_of(other, after ? after : before), 0.5);
    }
}

void morph_find_routes(display_morpher *work)
{
    find_lifts(work);
    find_drifts(&work->from, &work->to);
    find_drifts(&work->to, &work->from);
}
