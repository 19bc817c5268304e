#include "scenes/items/collide/marks.h"

enum {
    SPIN_GHOSTS = 6
};

// In units.
#define BOUNCE_LENGTH 64
#define MIRROR_REACH 30

tempera_status collide_look_ahead(collide_figure *shown)
{
    forecast *out = &shown->ahead;
    const shape_list *shapes = shown->shapes;
    out->first_of = item_take(shapes->context, shapes->count, sizeof *out->first_of);
    TRY(item_status(shapes->context));
    TRY(figure_explain(
        shapes->context, shapes->place,
        all_pairs_find_collisions(shapes->bodies, shapes->count, shown->interval, &out->firsts)));
    size_t kept = 0;
    for (size_t i = 0; i < out->firsts.count; i++) {
        pair_collision *next = &out->firsts.items[kept];
        *next = out->firsts.items[i];
        const figure *a = &shapes->figures[next->pair.a], *b = &shapes->figures[next->pair.b];
        next->collision.a = &a->shape;
        next->collision.b = &b->shape;
        bool stops_a = figure_moves(a) && !out->first_of[next->pair.a];
        bool stops_b = figure_moves(b) && !out->first_of[next->pair.b];
        if (figures_are_one(a, b) || !(stops_a || stops_b))
            continue;
        out->first_of[next->pair.a] = stops_a ? next : out->first_of[next->pair.a];
        out->first_of[next->pair.b] = stops_b ? next : out->first_of[next->pair.b];
        kept++;
    }
    out->firsts.count = kept;
    return TEMPERA_OK;
}

static vec2 middle_at(const body *form, double time)
{
    return vec2_step(body_middle(form), form->velocity, time);
}

static void add_ghost(const marker *pen, const body *form, double time)
{
    effort work = {0};
    body flat = form->arc_count ? marker_flatten(pen, form, &work) : *form;
    body turned = body_turned(&flat, time, &work);
    marker_outline(pen, &turned, vec2_scale(form->velocity, time));
    body_free_turned(&turned, &flat);
    if (form->arc_count)
        body_free(&flat);
    item_fail(pen->context, effort_status(&work));
}

/// The ground that the leading edges pass over.
static void paint_wake(const marker *pen, const body *form, double time, tempera_color color)
{
    effort work = {0};
    body flat = marker_flatten(pen, form, &work);
    vec2 move = vec2_scale(form->velocity, time);
    for (const edge *side = body_edges(&flat); side < body_edges(&flat) + flat.count; side++) {
        const vec2 strip[] = {side->from, vec2_add(side->from, move), vec2_add(side->to, move),
                              side->to};
        if (side->length > 0 && vec2_dot(edge_outward(side), move) > 0)
            path_polyline(pen->path, strip, COUNT_OF(strip), true, 0);
    }
    marker_paint(pen, color_fade(color, 0.13), 0, 0, LINE_SOLID);
    body_free(&flat);
    item_fail(pen->context, effort_status(&work));
}

static void paint_course(const marker *pen, const figure *mover, double time, bool hits)
{
    const body *form = &mover->form;
    tempera_color color = marker_color_of(pen, mover, pen->ink);
    if (form->spin == 0)
        paint_wake(pen, form, time, color);
    for (int i = 1; i < SPIN_GHOSTS && form->spin != 0; i++) {
        add_ghost(pen, form, time * i / SPIN_GHOSTS);
        marker_paint(pen, color_fade(color, 0.06), color_fade(color, 0.3), 1, LINE_SOLID);
    }
    if (!hits) {
        add_ghost(pen, form, time);
        marker_paint(pen, 0, color_fade(color, 0.7), 1.25, LINE_DASHED);
    }
    marker_line(pen, middle_at(form, 0), middle_at(form, time), pen->clear, 1.5, LINE_DASHED);
}

/// Of the two shapes, the one that is shown to bounce: the first, unless it stands still.
static bool second_bounces(const shape_list *shapes, index_pair pair)
{
    const body *a = &shapes->bodies[pair.a], *b = &shapes->bodies[pair.b];
    return vec2_length(a->velocity) == 0 && (vec2_length(b->velocity) > 0 || a->spin != 0);
}

static void paint_impact(const collide_figure *shown, const pair_collision *impact)
{
    const marker *pen = &shown->pen;
    const tempera_collision *collision = &impact->collision;
    for (size_t i = 0; i < 2; i++) {
        const figure *party = &shown->shapes->figures[i ? impact->pair.b : impact->pair.a];
        if (!figure_moves(party))
            continue;
        tempera_color color = marker_color_of(pen, party, pen->ink);
        add_ghost(pen, &party->form, collision->time);
        marker_paint(pen, color_fade(color, 0.25), color, 1.75, LINE_SOLID);
    }
}

/// The time goes on the far side of the point of contact from the ghost, past any normal.
static void paint_time(const collide_figure *shown, const pair_collision *impact)
{
    const tempera_collision *collision = &impact->collision;
    bool only_b_moves = !figure_moves(&shown->shapes->figures[impact->pair.a]);
    marker_contact(&shown->pen, collision->point);
    double clearance = shown->shows_normal && !only_b_moves ? MARKER_NORMAL_UNITS : 0;
    marker_label(&shown->pen,
                 vec2_step(collision->point, collision->normal, clearance * shown->pen.unit),
                 vec2_scale(collision->normal, only_b_moves ? -1 : 1),
                 collision->time > 0 && collision->time < 0.1 ? "t = %.2g s" : "t = %.2f s",
                 collision->time);
}

tempera_status mark_sweep(collide_figure *shown)
{
    const forecast *ahead = &shown->ahead;
    for (uint32_t i = 0; i < shown->shapes->count; i++) {
        const pair_collision *first = ahead->first_of[i];
        if (figure_moves(&shown->shapes->figures[i]))
            paint_course(&shown->pen, &shown->shapes->figures[i],
                         first ? first->collision.time : shown->interval, first);
    }
    for (size_t i = 0; i < ahead->firsts.count; i++)
        paint_impact(shown, &ahead->firsts.items[i]);
    for (size_t i = 0; i < ahead->firsts.count; i++)
        paint_time(shown, &ahead->firsts.items[i]);
    return item_status(shown->shapes->context);
}

/// The arrow has its full length if no speed is lost.
static void paint_bounce(const collide_figure *shown, const pair_collision *impact)
{
    const marker *pen = &shown->pen;
    tempera_collision collision = impact->collision;
    bool is_second = second_bounces(shown->shapes, impact->pair);
    const body *form = &shown->shapes->bodies[is_second ? impact->pair.b : impact->pair.a];
    if (is_second)
        tempera_collision_invert(&collision);

    vec2 mirror = vec2_scale(vec2_perpendicular(collision.normal), MIRROR_REACH * pen->unit);
    marker_line(pen, vec2_sub(collision.point, mirror), vec2_add(collision.point, mirror), pen->ink,
                1.25, LINE_SOLID);
    vec2 after = tempera_collision_bounce(&collision, shown->elasticity);
    double fastest = maths_max(vec2_length(after), vec2_length(form->velocity));
    vec2 start = middle_at(form, collision.time);
    double length = BOUNCE_LENGTH * pen->unit + vec2_distance(start, collision.point);
    if (fastest > 0)
        marker_line(pen, start, vec2_step(start, after, length / fastest), pen->ink, 2.25,
                    LINE_ARROW);
    marker_contact(pen, collision.point);
}

tempera_status mark_bounce(collide_figure *shown)
{
    const forecast *ahead = &shown->ahead;
    for (size_t i = 0; i < ahead->firsts.count && !shown->shows_sweep; i++)
        paint_impact(shown, &ahead->firsts.items[i]);
    for (size_t i = 0; i < ahead->firsts.count; i++)
        paint_bounce(shown, &ahead->firsts.items[i]);
    return item_status(shown->shapes->context);
}

/// Shapes that touch already have their normals from the marks at rest.
tempera_status mark_impact_normals(collide_figure *shown)
{
    const forecast *ahead = &shown->ahead;
    for (size_t i = 0; i < ahead->firsts.count; i++) {
        const tempera_collision *collision = &ahead->firsts.items[i].collision;
        if (collision->time > 0)
            marker_normal(&shown->pen, collision->point, collision->normal);
    }
    return item_status(shown->shapes->context);
}
