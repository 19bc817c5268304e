// The separating-axis test. Each axis is a line that stands off from the pair, and carries the
// shadow of each shape. The one that decides the test is drawn in full, and the others faintly.
#include <assert.h>

#include "collision/shapes/round.h"
#include "scenes/items/collide/marks.h"
#include "scenes/items/collide/steps.h"

enum {
    MAX_AXES_SHOWN = 8, ///< With more, only the deciding one is.
    MAX_PROJECTIONS = 100000000,
};

#define PARALLEL 1e-9

// In units.
#define STAND_OFF 22
#define BETWEEN_RINGS 26
#define SHADOW_WIDTH 5
#define OVERHANG 14
#define LABEL_ROOM 46 ///< Beyond the line of an axis.
#define EDGE_ROOM 8   ///< Between a shadow's end and the picture's edge.

typedef struct {
    double low, high;
    vec2 lowest, highest; ///< The points that cast its ends.
} shadow;

typedef struct {
    vec2 direction;
    size_t owner; ///< Which of the two shapes gave it.
    shadow shadows[2];
    double gap;       ///< Negative where the shadows overlap.
    const edge *side; ///< Whose normal it is, if any.
    vec2 outward;     ///< Unit, from the pair toward where its line is drawn.
    double stand_off; ///< Of that line, from the centre.
} test_axis;

typedef struct {
    const marker *pen;
    const body *forms[2];
    tempera_color colors[2];
    vec2 normal; ///< Of their contact, if either is round.
    vec2 center;
    double reach;              ///< Of a circle about the centre that holds both shapes.
    test_axis *axes, deciding; ///< The first `room` axes, and the one with the widest gap.
    size_t count, room;
} axis_test;

static shadow shadow_of(const body *form, vec2 direction)
{
    vec2 lowest = body_support(form, vec2_scale(direction, -1)),
         highest = body_support(form, direction);
    return (shadow){vec2_dot(lowest, direction), vec2_dot(highest, direction), lowest, highest};
}

static void try_axis(axis_test *test, size_t owner, vec2 direction, const edge *side)
{
    for (size_t i = 0; i < test->count && i < test->room; i++)
        if (fabs(vec2_cross(test->axes[i].direction, direction)) < PARALLEL)
            return;
    shadow a = shadow_of(test->forms[0], direction), b = shadow_of(test->forms[1], direction);
    test_axis axis = {
        direction, owner, {a, b}, maths_max(b.low - a.high, a.low - b.high), .side = side};
    if (test->count == 0 || axis.gap > test->deciding.gap)
        test->deciding = axis;
    if (test->count < test->room)
        test->axes[test->count] = axis;
    test->count++;
}

static vec2 toward_nearest_corner(vec2 from, const body *form)
{
    vec2 nearest = body_edges(form)->from;
    for (uint32_t i = 1; i < form->count; i++)
        if (vec2_distance(from, body_edges(form)[i].from) < vec2_distance(from, nearest))
            nearest = body_edges(form)[i].from;
    return edge_between(from, from, nearest).along;
}

static void try_axes_of(axis_test *test, size_t owner)
{
    const body *form = test->forms[owner];
    const edge *edges = body_edges(form);
    if (form->count == 1 && test->forms[1 - owner]->arc_count == 0) {
        try_axis(test, owner, toward_nearest_corner(edges->from, test->forms[1 - owner]), NULL);
        return;
    }
    // A curve has no end of normals; the one that matters is that of the contact.
    if (body_is_round(form))
        try_axis(test, owner, test->normal, NULL);
    for (uint32_t i = 0; i < form->count && form->count > 1 && form->arc_count == 0; i++)
        try_axis(test, owner, edge_outward(&edges[i]), &edges[i]);
    if (form->count == 2)
        try_axis(test, owner, edges->along, NULL);
}

static void find_reach(axis_test *test)
{
    test->center = vec2_mix(body_middle(test->forms[0]), body_middle(test->forms[1]), 0.5);
    for (size_t owner = 0; owner < 2; owner++) {
        const body *form = test->forms[owner];
        for (uint32_t i = 0; i < form->count; i++)
            test->reach = maths_max(
                test->reach, vec2_distance(body_edges(form)[i].from, test->center) + form->radius);
    }
}

/// How far a point can go in a unit direction before it comes within `margin` of the picture's
/// edge.
static double room_from(const marker *pen, vec2 point, vec2 way, double margin)
{
    box2 view = figure_visible_box(pen->context);
    double across = (way.x > 0 ? view.high.x - point.x : point.x - view.low.x) - margin * pen->unit;
    double down = (way.y > 0 ? view.high.y - point.y : point.y - view.low.y) - margin * pen->unit;
    // An edge that it runs nearly along is no limit: no move would help there.
    return maths_min(fabs(way.x) > 0.1 ? across / fabs(way.x) : HUGE_VAL,
                     fabs(way.y) > 0.1 ? down / fabs(way.y) : HUGE_VAL);
}

/// How far from the centre the axis can stand, on one side, with its shadows and label in view.
static double room_for(const axis_test *test, const test_axis *axis, vec2 outward)
{
    const shadow *a = &axis->shadows[0], *b = &axis->shadows[1];
    double from_center = vec2_dot(test->center, axis->direction);
    const double places[] = {maths_min(a->low, b->low), maths_max(a->high, b->high),
                             (maths_max(a->low, b->low) + maths_min(a->high, b->high)) / 2};
    double room = HUGE_VAL;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        vec2 point = vec2_step(test->center, axis->direction, places[i] - from_center);
        // A label can move by itself, so it is not worth drawing the axis over the shapes.
        room = maths_min(room, i < 2 ? room_from(test->pen, point, outward, EDGE_ROOM)
                                     : maths_max(room_from(test->pen, point, outward, LABEL_ROOM),
                                                 test->reach + STAND_OFF / 2.0 * test->pen->unit));
    }
    return room;
}

/// An axis stands clear of the pair, on a side that turns with its shape and so never jumps. Where
/// that is out of the picture it moves in, or takes the other side if that has much more room.
static void lay_out(const axis_test *test, test_axis *axis)
{
    double wanted =
        test->reach + (STAND_OFF + BETWEEN_RINGS * (double)axis->owner) * test->pen->unit;
    vec2 usual = vec2_scale(vec2_perpendicular(axis->direction), axis->owner ? -1 : 1),
         other = vec2_scale(usual, -1);
    double room = room_for(test, axis, usual), other_room = room_for(test, axis, other);
    bool swaps = room < test->reach && other_room > room + test->reach / 2;
    axis->outward = swaps ? other : usual;
    axis->stand_off = maths_clamp(swaps ? other_room : room, 0, wanted);
}

/// The point at `place` along the axis, `offset` units further out than its line.
static vec2 on_axis(const axis_test *test, const test_axis *axis, double place, double offset)
{
    vec2 middle =
        vec2_step(test->center, axis->outward, axis->stand_off + offset * test->pen->unit);
    return vec2_step(middle, axis->direction, place - vec2_dot(middle, axis->direction));
}

static double offset_of(size_t shape)
{
    return (shape ? 1 : -1) * (SHADOW_WIDTH / 2.0 + 1);
}

static void paint_shadows(const axis_test *test, const test_axis *axis, double strength)
{
    const marker *pen = test->pen;
    const shadow *shadows = axis->shadows;
    double low = maths_min(shadows[0].low, shadows[1].low) - OVERHANG * pen->unit;
    double high = maths_max(shadows[0].high, shadows[1].high) + OVERHANG * pen->unit;
    marker_line(pen, on_axis(test, axis, low, 0), on_axis(test, axis, high, 0),
                color_fade(pen->ink, strength), 1, LINE_SOLID);
    for (size_t i = 0; i < 2; i++) {
        // A point's shadow must be seen too.
        double spread = maths_max(pen->unit - (shadows[i].high - shadows[i].low) / 2, 0);
        marker_line(pen, on_axis(test, axis, shadows[i].low - spread, offset_of(i)),
                    on_axis(test, axis, shadows[i].high + spread, offset_of(i)),
                    color_fade(test->colors[i], strength), SHADOW_WIDTH, LINE_BUTT);
    }
}

static void paint_guides(const axis_test *test, const test_axis *axis)
{
    for (size_t i = 0; i < 2; i++) {
        const shadow *cast = &axis->shadows[i];
        marker_line(test->pen, cast->lowest, on_axis(test, axis, cast->low, offset_of(i)),
                    test->colors[i], 1, LINE_DASHED);
        marker_line(test->pen, cast->highest, on_axis(test, axis, cast->high, offset_of(i)),
                    test->colors[i], 1, LINE_DASHED);
    }
}

/// The shadows, with their overlap, or their gap as a strip that runs between the shapes.
static void paint_verdict(const axis_test *test, const test_axis *axis)
{
    const marker *pen = test->pen;
    const shadow *a = &axis->shadows[0], *b = &axis->shadows[1];
    double from = b->low - a->high >= a->low - b->high ? a->high : b->high, to = from + axis->gap;
    double offset = 2.5 * SHADOW_WIDTH + 2;
    double far_offset = -(axis->stand_off + test->reach) / pen->unit - STAND_OFF;
    double back = axis->gap > 0 ? far_offset : -offset;
    const vec2 strip[] = {on_axis(test, axis, from, offset), on_axis(test, axis, to, offset),
                          on_axis(test, axis, to, back), on_axis(test, axis, from, back)};
    path_polyline(pen->path, strip, COUNT_OF(strip), true, 0);
    marker_paint(pen, axis->gap > 0 ? color_fade(pen->clear, 0.16) : color_fade(pen->overlap, 0.6),
                 0, 0, LINE_SOLID);
    marker_span(pen, strip[0], strip[1], pen->ink);
    // Before the label, which the picture's edge may push onto them.
    paint_shadows(test, axis, 1);
    marker_label(pen, vec2_mix(strip[0], strip[1], 0.5), axis->outward, "%s %.1f",
                 axis->gap >= 0 ? "gap" : "overlap", fabs(axis->gap));
}

/// Keeps the first `room` axes, for the frame.
static tempera_status run_test(const shape_list *shapes, index_pair pair, size_t room,
                               axis_test *test)
{
    *test = (axis_test){.forms = {&shapes->bodies[pair.a], &shapes->bodies[pair.b]}, .room = room};
    uint64_t corners = (uint64_t)test->forms[0]->count + test->forms[1]->count;
    if (corners * corners > MAX_PROJECTIONS)
        return figure_explain(shapes->context, shapes->place, TEMPERA_BAD_INPUT);
    tempera_contact contact = {0};
    if (body_is_round(test->forms[0]) || body_is_round(test->forms[1]))
        TRY(shape_list_contact(shapes, pair, &contact));
    test->normal = contact.normal;
    test->axes = item_take(shapes->context, room, sizeof *test->axes);
    TRY(item_status(shapes->context));
    find_reach(test);
    try_axes_of(test, 0);
    try_axes_of(test, 1);
    return TEMPERA_OK;
}

/// Paints the first `faint` axes faintly, and `chosen` in full.
static void paint_axes(axis_test *test, const shape_list *shapes, index_pair pair, size_t faint,
                       test_axis chosen)
{
    test->colors[0] = marker_color_of(test->pen, &shapes->figures[pair.a], test->pen->contact);
    test->colors[1] = marker_color_of(test->pen, &shapes->figures[pair.b], test->pen->hit);
    for (size_t i = 0; i < faint && faint <= MAX_AXES_SHOWN; i++) {
        lay_out(test, &test->axes[i]);
        if (!vec2_equal(test->axes[i].direction, chosen.direction))
            paint_shadows(test, &test->axes[i], 0.35);
    }
    lay_out(test, &chosen);
    paint_guides(test, &chosen);
    paint_verdict(test, &chosen);
}

static tempera_status paint_test(const shape_list *shapes, index_pair pair, void *user)
{
    axis_test test;
    TRY(run_test(shapes, pair, MAX_AXES_SHOWN, &test));
    test.pen = user;
    paint_axes(&test, shapes, pair, test.count, test.deciding);
    return item_status(shapes->context);
}

tempera_status mark_axes(collide_figure *shown)
{
    return shape_list_visit_all_pairs(shown->shapes, paint_test, &shown->pen);
}

// The `separating_axes` item tries them in turn, and stops at the first that shows a gap.

typedef struct {
    shape_list pair;
    axis_test test;
    progress so_far;
    test_axis latest; ///< Zeroed before the first step.
    bool overlap;
} axis_search;

static tempera_status search_axes(item_context *context, axis_search *out)
{
    *out = (axis_search){0};
    TRY(steps_read_pair(context, &out->pair));
    if (out->pair.count == 0)
        return TEMPERA_OK;
    // Each shape has an axis for each side, and up to two more.
    TRY(run_test(&out->pair, (index_pair){0, 1},
                 (size_t)out->pair.bodies[0].count + out->pair.bodies[1].count + 4, &out->test));
    assert(out->test.axes); // A test that had no room for them has failed.
    uint32_t steps = 1;
    while (steps < out->test.count && out->test.axes[steps - 1].gap < 0)
        steps++;
    out->overlap = out->test.axes[steps - 1].gap < 0;
    out->so_far = steps_read(context, steps);
    if (out->so_far.done > 0)
        out->latest = out->overlap && out->so_far.done == steps
                          ? out->test.deciding
                          : out->test.axes[out->so_far.done - 1];
    return item_status(context);
}

/// Marks the side whose normal an axis is.
static void paint_side(const axis_test *test, const test_axis *axis, double strength)
{
    if (!axis->side)
        return;
    vec2 lift = vec2_scale(axis->direction, test->forms[axis->owner]->radius);
    vec2 from = vec2_add(axis->side->from, lift), to = vec2_add(axis->side->to, lift),
         middle = vec2_mix(from, to, 0.5);
    marker_line(test->pen, vec2_mix(middle, from, strength), vec2_mix(middle, to, strength),
                test->pen->ink, 3, LINE_SOLID);
    marker_line(test->pen, middle,
                vec2_step(middle, axis->direction, 30 * strength * test->pen->unit), test->pen->ink,
                2, LINE_ARROW);
}

static tempera_status draw_search(item_context *context)
{
    axis_search self;
    marker pen;
    TRY(search_axes(context, &self));
    TRY(marker_begin(context, &pen));
    self.test.pen = &pen;
    if (self.so_far.done > 0) {
        paint_axes(&self.test, &self.pair, (index_pair){0, 1}, self.so_far.done, self.latest);
        paint_side(&self.test, &self.latest, 1);
    }
    // The next axis is announced in the last third of the step.
    if (3 * self.so_far.fraction > 2)
        paint_side(&self.test, &self.test.axes[self.so_far.done], 3 * self.so_far.fraction - 2);
    return item_status(context);
}

static value caption_of(item_context *context, const axis_search *self)
{
    uint32_t done = self->so_far.done;
    if (self->pair.count == 0)
        return record_text(context, "%s", "");
    if (done == 0)
        return record_text(context, "Look for an axis on which the shadows leave a gap");
    if (done < self->so_far.total)
        return record_text(context, "The shadows overlap on axis %u: try the next", done);
    if (self->latest.gap > 0)
        return record_text(context, "Axis %u shows a gap: the shapes are apart", done);
    if (!self->overlap)
        return record_text(context, "The shadows only touch on axis %u: the shapes do not overlap",
                           done);
    if (!steps_pair_is_convex(&self->pair))
        return record_text(context, "No axis shows a gap, but concave shapes may still be apart");
    return record_text(context, "No axis shows a gap: the shapes overlap by %.1f",
                       -self->latest.gap);
}

static tempera_status read_search(item_context *context, value *out)
{
    axis_search self;
    TRY(search_axes(context, &self));
    const value_field fields[] = {STEPS_FIELDS(self.so_far),
                                  {"axis", record_vector(context, self.latest.direction)},
                                  {"gap", value_number(self.latest.gap)},
                                  {"overlap", value_number(self.overlap)},
                                  {"caption", caption_of(context, &self)}};
    return record_make(context, fields, COUNT_OF(fields), out);
}

const item_kind separating_axes_kind = {
    .name = "separating_axes",
    .help = "The separating-axis test on two convex shapes, one axis at each step, until one shows "
            "a gap. If none does, it ends on "
            "the axis of least overlap. Its id gives `steps`, `step`, `done`, `axis`, `gap`, "
            "`overlap` and `caption`.",
    .example = "{between: [a, b], step: 1}",
    .keys = KEYS(&steps_pair_key, &steps_step_key, MARKER_KEYS),
    .draw = draw_search,
    .properties = read_search};
