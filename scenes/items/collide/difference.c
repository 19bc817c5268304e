// The items that draw in the space of the Minkowski difference: `minkowski`, `gjk` and `epa`.
#include "collision/algorithms/gjk.h"
#include "collision/algorithms/minkowski.h"
#include "collision/shapes/round.h"
#include "scenes/items/collide/steps.h"

#define FLATNESS 0.05 ///< Pixels.

// In units.
#define ORIGIN_REACH 9
#define ARROW_LENGTH 52
#define SUPPORT_LINE_REACH 70

static const tempera_color DIFFERENCE_COLOR = 0xFF8E5CD9, SIMPLEX_COLOR = 0xFF12A594;

static const key_spec origin_key = {
    "origin", KEY_VEC2,
    .help = "Where the difference's origin lies; by default, in the middle of the picture."};
static const key_spec zoom_key = {"zoom", KEY_NUMBER, KEY_POSITIVE, "1",
                                  .help = "Magnifies the difference about its origin."};

#define DIFFERENCE_KEYS &steps_pair_key, &origin_key, &zoom_key, MARKER_KEYS

typedef struct {
    marker pen;
    shape_list pair;
    vec2 origin;
    double zoom;
} diagram;

static vec2 placed(const diagram *self, vec2 point)
{
    return vec2_step(self->origin, point, self->zoom);
}

static tempera_status begin_diagram(item_context *context, diagram *out)
{
    TRY(steps_read_pair(context, &out->pair));
    box2 picture = figure_picture(context);
    out->origin =
        key_given(context, &origin_key) ? key_vec2(context, &origin_key) : box2_center(picture);
    out->zoom = key_number(context, &zoom_key);
    return marker_begin(context, &out->pen);
}

static body hull_of(const body *shape, effort *work)
{
    point_list corners = {0};
    round_corners(shape, FLATNESS, &corners, work);
    reduce_to_hull(&corners, work);
    body hull = round_body_of_points(&corners, shape, work);
    ARRAY_FREE(&corners);
    return hull;
}

/// Of the shapes, or of their hulls, which is all that a support function knows of them.
static tempera_status find_difference(const shape_list *pair, bool of_hulls, body *out)
{
    effort work = {0};
    body hulls[2] = {{0}, {0}};
    for (int i = 0; i < 2 && of_hulls; i++)
        hulls[i] = hull_of(&pair->bodies[i], &work);
    const body *both = of_hulls ? hulls : pair->bodies;
    body made = minkowski_difference(&both[0], &both[1], FLATNESS, &work);
    body_free(&hulls[0]);
    body_free(&hulls[1]);
    TRY(figure_keep(pair->context, &made, out));
    TRY(figure_explain(pair->context, pair->place, effort_status(&work)));
    return out->count ? TEMPERA_OK
                      : key_error(pair->context, &steps_pair_key,
                                  "a shape here has a hole, or a part with no width");
}

static void paint_difference(const diagram *self, const body *difference, double strength)
{
    item_style style = item_style_of(self->pen.context);
    tempera_color color = style.fill_source ? style.fill : DIFFERENCE_COLOR;
    marker_outline(&self->pen, difference, (vec2){0, 0});
    for (size_t i = 0; i < self->pen.path->points.count; i++)
        self->pen.path->points.items[i] = placed(self, self->pen.path->points.items[i]);
    marker_paint(&self->pen, color_fade(color, 0.25 * strength),
                 color_fade(color, 0.4 + 0.6 * strength), 1 + strength, LINE_SOLID);
}

static void paint_origin(const diagram *self)
{
    const marker *pen = &self->pen;
    for (int i = 0; i < 2; i++) {
        vec2 arm = {i ? 0 : ORIGIN_REACH * pen->unit, i ? ORIGIN_REACH * pen->unit : 0};
        path_move(pen->path, vec2_sub(self->origin, arm));
        path_line(pen->path, vec2_add(self->origin, arm));
    }
    marker_paint(pen, 0, pen->ink, 2, LINE_CASED);
}

/// From the origin to a point of the difference, with its length written beyond the origin.
static void paint_measure(const diagram *self, vec2 point, const char *what)
{
    if (vec2_length(point) == 0)
        return;
    marker_line(&self->pen, self->origin, placed(self, point), self->pen.ink, 2, LINE_CASED);
    marker_dot(&self->pen, placed(self, point), 3, self->pen.ink, self->pen.ground);
    marker_label(&self->pen, self->origin, vec2_scale(vec2_unit(point), -1), "%s %.1f", what,
                 vec2_length(point));
}

static tempera_status draw_minkowski(item_context *context)
{
    diagram self;
    body difference;
    tempera_contact contact;
    TRY(begin_diagram(context, &self));
    if (self.pair.count == 0)
        return TEMPERA_OK;
    TRY(find_difference(&self.pair, false, &difference));
    TRY(shape_list_contact(&self.pair, (index_pair){0, 1}, &contact));
    paint_difference(&self, &difference, 1);
    paint_measure(&self, vec2_sub(contact.on_a, contact.on_b),
                  contact.overlap ? "depth" : "distance");
    paint_origin(&self);
    return item_status(context);
}

static tempera_status read_minkowski(item_context *context, value *out)
{
    shape_list pair;
    body difference = {0};
    tempera_contact contact = {0};
    TRY(steps_read_pair(context, &pair));
    if (pair.count) {
        TRY(find_difference(&pair, false, &difference));
        TRY(shape_list_contact(&pair, (index_pair){0, 1}, &contact));
    }
    vec2 *corners = item_take(context, difference.count + 1, sizeof *corners);
    TRY(item_status(context));
    for (uint32_t i = 0; i < difference.count; i++)
        corners[i] = body_edges(&difference)[i].from;
    const value_field fields[] = {
        {"points", record_points(context, corners, difference.count)},
        {"closest", record_vector(context, vec2_sub(contact.on_a, contact.on_b))},
        {"overlap", value_number(contact.overlap)},
        {"distance", value_number(contact.distance)},
        {"depth", value_number(contact.depth)},
        {"caption",
         record_text(context, "%s",
                     pair.count == 0   ? ""
                     : contact.overlap ? "The difference holds the origin: the shapes overlap"
                     : contact.distance > 0
                         ? "The origin lies outside the difference: the shapes are apart"
                         : "The origin lies on the outline: the shapes touch")}};
    return record_make(context, fields, COUNT_OF(fields), out);
}

static bool is_epa(const item_context *context)
{
    return item_kind_of(context->item) == &epa_kind;
}

/// Records the steps of GJK or EPA in the frame's memory; none if a shape is absent. NULL on
/// failure.
static const gjk_run *record_run(const shape_list *pair)
{
    gjk_run *runs = item_take(pair->context, 1 + is_epa(pair->context), sizeof *runs);
    if (!runs || pair->count == 0)
        return runs;
    gjk_record(&pair->bodies[0], &pair->bodies[1], runs);
    if (!is_epa(pair->context))
        return runs;
    epa_record(&pair->bodies[0], &pair->bodies[1], runs, runs + 1);
    return runs + 1;
}

static void paint_polygon(const diagram *self, const gjk_state *state, double strength)
{
    const marker *pen = &self->pen;
    for (uint32_t i = 0; i < state->count; i++)
        path_line(pen->path, placed(self, state->corners[i]));
    if (state->count > 0)
        path_close(pen->path);
    marker_paint(pen, color_fade(SIMPLEX_COLOR, 0.28 * strength),
                 color_fade(SIMPLEX_COLOR, strength), 2.25, LINE_SOLID);
    for (uint32_t i = 0; i < state->count; i++)
        marker_dot(pen, placed(self, state->corners[i]), 3.5, color_fade(SIMPLEX_COLOR, strength),
                   color_fade(pen->ground, strength));
}

/// A line across `direction` through a point, with a dot on it once it is there.
static void paint_support_line(const marker *pen, vec2 at, vec2 direction, double reach,
                               tempera_color color, bool has_arrived)
{
    vec2 arm = vec2_scale(vec2_perpendicular(direction), reach * pen->unit);
    marker_line(pen, vec2_sub(at, arm), vec2_add(at, arm), color, 1.5, LINE_DASHED);
    if (has_arrived)
        marker_dot(pen, at, 4.5, color, pen->ground);
}

/// The search of a step, in the difference and on both shapes. `sweep` goes from 0 to 1.
static void paint_search(const diagram *self, vec2 start, const gjk_state *found, double sweep)
{
    const marker *pen = &self->pen;
    paint_support_line(pen,
                       placed(self, vec2_mix(start, vec2_sub(found->on_a, found->on_b), sweep)),
                       found->searched, SUPPORT_LINE_REACH, pen->hit, sweep == 1);
    for (int i = 0; i < 2; i++) {
        vec2 middle = body_middle(&self->pair.bodies[i]),
             way = vec2_scale(found->searched, i ? -1 : 1);
        paint_support_line(pen, vec2_mix(middle, i ? found->on_b : found->on_a, sweep), way,
                           SUPPORT_LINE_REACH / 2.0, pen->hit, sweep == 1);
        marker_line(pen, middle, vec2_step(middle, way, ARROW_LENGTH / 2.0 * pen->unit), pen->ink,
                    1.75, LINE_ARROW);
    }
}

/// The first half of a step looks for the support point, and the second grows the polygon to it.
static void paint_step_under_way(const diagram *self, const gjk_state *last, const gjk_state *next,
                                 double fraction)
{
    double growth = maths_max(2 * fraction - 1, 0);
    gjk_state growing = *next;
    if (next->newest < next->count && last->count > 0)
        growing.corners[next->newest] =
            vec2_mix(last->closest, next->corners[next->newest], growth);
    paint_polygon(self, last, 1 - growth);
    if (growth > 0)
        paint_polygon(self, &growing, maths_min(2 * growth, 1));
    paint_search(self, last->closest, next, maths_min(2 * fraction, 1));
}

static tempera_status draw_run(item_context *context)
{
    diagram self;
    body difference;
    TRY(begin_diagram(context, &self));
    const gjk_run *run = record_run(&self.pair);
    if (!run || self.pair.count == 0)
        return item_status(context);
    TRY(find_difference(&self.pair, true, &difference));
    progress so_far = steps_read(context, run->steps);
    const gjk_state *now = &run->states[so_far.done];
    paint_difference(&self, &difference, 0.4);
    if (so_far.fraction > 0)
        paint_step_under_way(&self, now, now + 1, so_far.fraction);
    else
        paint_polygon(&self, now, 1);
    if (so_far.fraction == 0 && so_far.done > 0)
        paint_search(&self, now->closest, now, 1);
    vec2 tail = placed(&self, now->closest);
    if (so_far.done < so_far.total)
        marker_line(&self.pen, tail, vec2_step(tail, now->direction, ARROW_LENGTH * self.pen.unit),
                    self.pen.ink, 2.25, LINE_ARROW);
    else
        paint_measure(&self, now->closest, run->overlap ? "depth" : "distance");
    paint_origin(&self);
    return item_status(context);
}

/// The last words of a run. `touch` says that the origin is on the difference's outline.
static value verdict_of(const shape_list *pair, const gjk_run *run, bool touch)
{
    item_context *context = pair->context;
    double length = vec2_length(run->states[run->steps].closest);
    bool is_convex = steps_pair_is_convex(pair);
    const char *shapes = is_convex ? "shapes" : "convex hulls",
               *whose = is_convex ? "the" : "the hulls'";
    if (touch)
        return record_text(context, "The origin lies on the outline: the shapes touch");
    if (run->steps == GJK_MAX_STEPS)
        return record_text(context, "After %d steps, %s %s %.1f", GJK_MAX_STEPS, whose,
                           is_epa(context) ? "depth is at least" : "distance is at most", length);
    if (is_epa(context))
        return run->overlap
                   ? record_text(context, "The nearest side can go no further: %s depth is %.1f",
                                 whose, length)
                   : record_text(context, "The shapes are apart, so there is no depth to find");
    return run->overlap
               ? record_text(context, "The simplex holds the origin: the %s overlap", shapes)
               : record_text(context, "No support point comes any closer: %s distance is %.1f",
                             whose, length);
}

static value caption_of(const shape_list *pair, const gjk_run *run, progress so_far, bool touch)
{
    item_context *context = pair->context;
    double length = vec2_length(run->states[so_far.done].closest);
    if (pair->count == 0)
        return record_text(context, "%s", "");
    if (so_far.done == so_far.total)
        return verdict_of(pair, run, touch);
    if (is_epa(context))
        return record_text(context, "The nearest side is %.1f from the origin: push it outward",
                           length);
    return so_far.done == 0
               ? record_text(context, "Start with the support point in any direction")
               : record_text(context, "The simplex is %.1f from the origin: search toward it",
                             length);
}

static tempera_status read_run(item_context *context, value *out)
{
    shape_list pair;
    TRY(steps_read_pair(context, &pair));
    const gjk_run *run = record_run(&pair);
    if (!run)
        return item_status(context);
    progress so_far = steps_read(context, run->steps);
    const gjk_state *now = &run->states[so_far.done];
    // A simplex that reaches the origin cannot tell a touch from an overlap.
    tempera_contact contact = {.overlap = true};
    if (run->overlap && steps_pair_is_convex(&pair))
        TRY(shape_list_contact(&pair, (index_pair){0, 1}, &contact));
    const value_field fields[] = {
        STEPS_FIELDS(so_far),
        {is_epa(context) ? "polygon" : "simplex", record_points(context, now->corners, now->count)},
        {is_epa(context) ? "depth" : "distance",
         value_number(is_epa(context) && !run->overlap ? 0 : vec2_length(now->closest))},
        {"closest", record_vector(context, now->closest)},
        {"direction", record_vector(context, now->direction)},
        {"support", record_vector(context, vec2_sub(now->on_a, now->on_b))},
        {"overlap", value_number(run->overlap && contact.overlap)},
        {"caption", caption_of(&pair, run, so_far, !contact.overlap)}};
    return record_make(context, fields, COUNT_OF(fields), out);
}

const item_kind minkowski_kind = {
    .name = "minkowski",
    .help = "The Minkowski difference a - b of two shapes, concave too, with its origin. Its id "
            "gives `points`, `closest`, `overlap`, `distance`, `depth` and `caption`.",
    .example = "{between: [a, b]}",
    .keys = KEYS(DIFFERENCE_KEYS),
    .draw = draw_minkowski,
    .properties = read_minkowski};

const item_kind gjk_kind = {
    .name = "gjk",
    .help = "GJK on the hulls of two shapes: each step's support points and simplex. Its id gives "
            "`steps`, `step`, `done`, `simplex`, `distance`, `closest`, `direction`, `support`, "
            "`overlap` and `caption`.",
    .example = "{between: [a, b], step: 2}",
    .keys = KEYS(DIFFERENCE_KEYS, &steps_step_key),
    .draw = draw_run,
    .properties = read_run};

const item_kind epa_kind = {.name = "epa",
                            .help = "EPA, which grows GJK's last simplex until it finds the depth. "
                                    "Its id gives what a `gjk`'s does, with `polygon` and `depth`.",
                            .example = "{between: [a, b], step: 1}",
                            .keys = KEYS(DIFFERENCE_KEYS, &steps_step_key),
                            .draw = draw_run,
                            .properties = read_run};
