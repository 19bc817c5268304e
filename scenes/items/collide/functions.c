// What expressions can ask about shapes, by their ids.
#include "collision/algorithms/minkowski.h"
#include "collision/shapes/round.h"
#include "collision/shapes/shape.h"
#include "scenes/items/collide/marks.h"
#include "scenes/items/common/records.h"

/// Pixels. The corners of a round shape are those of chords this close to it.
#define CORNER_FLATNESS 0.05

/// Either id may stand for many shapes. The answer is that of the pair that ranks lowest.
typedef struct pair_question {
    item_context *asker;
    const expression_call *call;
    shape_list sides[2];
    double interval;
    /// Leaves *rank alone for a pair that is of no interest.
    tempera_status (*rank)(struct pair_question *asked, const body *a, const body *b, double *rank);
    double lowest;
    uint32_t best[2]; ///< If `lowest` is finite.
} pair_question;

static tempera_status shapes_named(item_context *asker, const expression_call *call, size_t index,
                                   shape_list *out)
{
    value id = call->arguments[index];
    if (id.type != VALUE_STRING) {
        report_error(item_report(asker), call->place, "this needs the id of a shape, not %s",
                     value_type_name(id.type));
        return report_hint(item_report(asker), "give each shape an id, as in overlap(a, b)");
    }
    const item *source = item_find(asker, id.text, call->place);
    TRY(item_status(asker));
    return shape_list_of_items(asker, (item_list){&source, 1}, call->place, false, out);
}

static tempera_status find_best_pair(pair_question *asked)
{
    const shape_list *a = &asked->sides[0], *b = &asked->sides[1];
    TRY(shapes_named(asked->asker, asked->call, 0, &asked->sides[0]));
    TRY(shapes_named(asked->asker, asked->call, 1, &asked->sides[1]));
    // Most pairs cost one comparison of boxes.
    tempera_status status =
        (uint64_t)a->count * b->count > EFFORT_MAX_STEPS / 8 ? TEMPERA_BAD_INPUT : TEMPERA_OK;
    bool is_one_pair = a->count == 1 && b->count == 1;
    asked->lowest = HUGE_VAL;
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count && status == TEMPERA_OK; j++) {
            double rank = HUGE_VAL;
            if (is_one_pair || !figures_are_one(&a->figures[i], &b->figures[j]))
                status = asked->rank(asked, &a->bodies[i], &b->bodies[j], &rank);
            if (rank < asked->lowest) {
                asked->lowest = rank;
                asked->best[0] = i;
                asked->best[1] = j;
            }
        }
    return figure_explain(asked->asker, asked->call->place, status);
}

static tempera_status rank_by_boxes(pair_question *asked, const body *a, const body *b,
                                    double *rank)
{
    if (box2_meets(body_swept_bounds(a, asked->interval), body_swept_bounds(b, asked->interval)))
        *rank = 0;
    return TEMPERA_OK;
}

static tempera_status rank_by_overlap(pair_question *asked, const body *a, const body *b,
                                      double *rank)
{
    bool overlap = false;
    if (asked->lowest > 0 && box2_meets(body_bounds(a), body_bounds(b)))
        TRY(bodies_overlap(a, b, &overlap));
    *rank = overlap ? 0 : HUGE_VAL;
    return TEMPERA_OK;
}

static tempera_status rank_by_separation(pair_question *asked, const body *a, const body *b,
                                         double *rank)
{
    if (!box2_meets(box2_widen(body_bounds(a), maths_max(asked->lowest, 0)), body_bounds(b)))
        return TEMPERA_OK;
    tempera_contact contact;
    TRY(bodies_contact(a, b, &contact));
    *rank = contact.distance - contact.depth;
    return TEMPERA_OK;
}

static tempera_status rank_by_time(pair_question *asked, const body *a, const body *b, double *rank)
{
    tempera_collision collision = {0};
    double boxes = HUGE_VAL;
    TRY(rank_by_boxes(asked, a, b, &boxes));
    if (boxes == 0)
        TRY(bodies_sweep(a, b, asked->interval, &collision));
    *rank = collision.hit ? collision.time : HUGE_VAL;
    return TEMPERA_OK;
}

static tempera_status make_vector(arena *pool, vec2 v, value *out)
{
    return value_make_vector(pool, (const double[]){v.x, v.y}, 2, out);
}

static tempera_status ask_whether(pair_question asked, value *out)
{
    TRY(find_best_pair(&asked));
    *out = value_number(asked.lowest == 0);
    return TEMPERA_OK;
}

static tempera_status ask_overlap(const expression_context *context, const expression_call *call,
                                  value *out)
{
    return ask_whether((pair_question){context->host, call, .rank = rank_by_overlap}, out);
}

static tempera_status ask_bounds_meet(const expression_context *context,
                                      const expression_call *call, value *out)
{
    return ask_whether((pair_question){context->host, call, .rank = rank_by_boxes}, out);
}

typedef enum {
    PART_DISTANCE,
    PART_DEPTH,
    PART_NORMAL,
    PART_CONTACT,
    PART_CLOSEST,
} contact_part;

static tempera_status ask_contact(const expression_context *context, const expression_call *call,
                                  value *out)
{
    pair_question asked = {context->host, call, .rank = rank_by_separation};
    TRY(find_best_pair(&asked));
    tempera_contact contact = {0};
    if (asked.lowest < HUGE_VAL)
        TRY(figure_explain(asked.asker, call->place,
                           bodies_contact(&asked.sides[0].bodies[asked.best[0]],
                                          &asked.sides[1].bodies[asked.best[1]], &contact)));
    switch (*(const contact_part *)call->data) {
    case PART_NORMAL:
        return make_vector(context->scratch, contact.normal, out);
    case PART_CONTACT:
        return make_vector(context->scratch, contact.point_count ? contact.points[0] : contact.on_a,
                           out);
    case PART_CLOSEST:
        return make_vector(context->scratch, contact.on_a, out);
    case PART_DEPTH:
        *out = value_number(contact.depth);
        break;
    case PART_DISTANCE:
        *out = value_number(contact.distance);
        break;
    }
    return TEMPERA_OK;
}

static tempera_status read_argument(const pair_question *asked, size_t index, double most,
                                    const char *rule, double *out)
{
    if (index >= asked->call->argument_count)
        return TEMPERA_OK;
    value given = asked->call->arguments[index];
    if (given.type != VALUE_NUMBER || given.number < 0 || given.number > most)
        return report_error(item_report(asked->asker), asked->call->place, "%s", rule);
    *out = given.number;
    return TEMPERA_OK;
}

static tempera_status make_impact(const pair_question *asked, const tempera_collision *collision,
                                  double elasticity, value *out)
{
    static const char *const axes[] = {
        [TEMPERA_AXIS_OBLIQUE] = "oblique", [TEMPERA_AXIS_X] = "x", [TEMPERA_AXIS_Y] = "y"};
    item_context *asker = asked->asker;
    const value_field fields[] = {
        {"hit", value_number(collision->hit)},
        {"time", value_number(collision->hit ? collision->time : asked->interval)},
        {"axis", record_text(asker, "%s", collision->hit ? axes[collision->axis] : "none")},
        {"point", record_vector(asker, collision->point)},
        {"normal", record_vector(asker, collision->normal)},
        {"bounce", record_vector(asker, tempera_collision_bounce(collision, elasticity))},
        {"relative_bounce",
         record_vector(asker, tempera_collision_bounce_relative(collision, elasticity))},
        {"pair", record_vector(asker, (vec2){asked->best[0], asked->best[1]})}};
    return record_make(asker, fields, COUNT_OF(fields), out);
}

static tempera_status ask_impact(const expression_context *context, const expression_call *call,
                                 value *out)
{
    static const figure absent = {.shape.struct_size = sizeof absent.shape};
    pair_question asked = {context->host, call, .interval = 1, .rank = rank_by_time};
    double elasticity = TEMPERA_ELASTIC;
    TRY(read_argument(&asked, 2, SHAPE_LARGEST_NUMBER,
                      "the interval must be a number of seconds from 0 to 1e18", &asked.interval));
    TRY(read_argument(&asked, 3, 1, "the elasticity must be a number from 0 to 1", &elasticity));
    TRY(find_best_pair(&asked));
    const figure *a = asked.sides[0].count ? &asked.sides[0].figures[asked.best[0]] : &absent;
    const figure *b = asked.sides[1].count ? &asked.sides[1].figures[asked.best[1]] : &absent;
    tempera_collision collision = {0};
    if (asked.lowest < HUGE_VAL)
        TRY(figure_explain(asked.asker, call->place,
                           bodies_sweep(&a->form, &b->form, asked.interval, &collision)));
    collision.a = &a->shape;
    collision.b = &b->shape;
    return make_impact(&asked, &collision, elasticity, out);
}

static bool to_point(value given, vec2 *out)
{
    if (!holds_numbers(given, 2))
        return false;
    *out = (vec2){given.items[0].number, given.items[1].number};
    return fabs(out->x) + fabs(out->y) <= SHAPE_LARGEST_NUMBER;
}

/// The corners of the shapes that the first argument names, or its points if it is a list.
static tempera_status gather_corners(item_context *asker, const expression_call *call,
                                     point_list *out, effort *work)
{
    value given = call->arguments[0];
    shape_list shapes = {0};
    if (given.type != VALUE_LIST)
        TRY(shapes_named(asker, call, 0, &shapes));
    for (uint32_t i = 0; i < shapes.count; i++) {
        body flat = round_flattened(&shapes.bodies[i], CORNER_FLATNESS, work);
        round_corners(&flat, 0, out, work);
        body_free(&flat);
    }
    for (uint32_t i = 0; given.type == VALUE_LIST && i < given.count; i++) {
        vec2 point;
        if (!to_point(given.items[i], &point))
            return report_error(item_report(asker), call->place,
                                "this needs a shape's id, or a list of [x, y]");
        effort_allocated(work, ARRAY_PUSH(out, point));
    }
    return TEMPERA_OK;
}

static tempera_status list_corners(const expression_context *context, const expression_call *call,
                                   bool of_hull, value *out)
{
    point_list corners = {0};
    effort work = {0};
    tempera_status status = gather_corners(context->host, call, &corners, &work);
    if (of_hull)
        reduce_to_hull(&corners, &work);
    *out = record_points(context->host, corners.items, corners.count);
    ARRAY_FREE(&corners);
    TRY(status);
    return figure_explain(context->host, call->place, effort_status(&work));
}

static tempera_status ask_corners(const expression_context *context, const expression_call *call,
                                  value *out)
{
    return list_corners(context, call, false, out);
}

static tempera_status ask_hull(const expression_context *context, const expression_call *call,
                               value *out)
{
    return list_corners(context, call, true, out);
}

static tempera_status ask_bounds(const expression_context *context, const expression_call *call,
                                 value *out)
{
    shape_list shapes = {0};
    TRY(shapes_named(context->host, call, 0, &shapes));
    box2 box = shapes.count ? BOX2_EMPTY : (box2){{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < shapes.count; i++)
        box = box2_union(box, body_bounds(&shapes.bodies[i]));
    return value_make_vector(
        context->scratch, (const double[]){box.low.x, box.low.y, box.high.x, box.high.y}, 4, out);
}

static tempera_status ask_support(const expression_context *context, const expression_call *call,
                                  value *out)
{
    shape_list shapes = {0};
    vec2 direction, best = {0, 0};
    TRY(shapes_named(context->host, call, 0, &shapes));
    if (!to_point(call->arguments[1], &direction))
        return report_error(context->report, call->place,
                            "'support' needs a direction, as in support(a, [1, 0])");
    for (uint32_t i = 0; i < shapes.count; i++) {
        vec2 point = body_support(&shapes.bodies[i], vec2_unit(direction));
        if (i == 0 || vec2_dot(point, direction) > vec2_dot(best, direction))
            best = point;
    }
    return make_vector(context->scratch, best, out);
}

#define OF_ONE_ID .min_arguments = 1, .max_arguments = 1, .id_arguments = 1
#define OF_TWO_IDS .min_arguments = 2, .max_arguments = 2, .id_arguments = 2
#define PART_OF_CONTACT(part)                                          \
    OF_TWO_IDS, .callback = ask_contact, .data = &(const contact_part) \
    {                                                                  \
        part                                                           \
    }

static const family_function overlap_function = {
    "overlap", "overlap(a, b)", "Whether the shapes with these ids overlap; a touch is not enough.",
    OF_TWO_IDS, .callback = ask_overlap};
static const family_function bounds_meet_function = {
    "bounds_meet", "bounds_meet(a, b)",
    "Whether the bounding boxes of two shapes touch or overlap.", OF_TWO_IDS,
    .callback = ask_bounds_meet};
static const family_function distance_function = {
    "distance", "distance(a, b)", "The gap between two shapes; 0 if they touch or overlap.",
    PART_OF_CONTACT(PART_DISTANCE)};
static const family_function depth_function = {
    "depth", "depth(a, b)", "The length of the shortest move that parts two shapes.",
    PART_OF_CONTACT(PART_DEPTH)};
static const family_function normal_function = {
    "normal", "normal(a, b)", "The unit vector from a toward b, across their gap or contact.",
    PART_OF_CONTACT(PART_NORMAL)};
static const family_function contact_function = {
    "contact", "contact(a, b)",
    "A point of contact of two shapes; closest(a, b) if they are apart.",
    PART_OF_CONTACT(PART_CONTACT)};
static const family_function closest_function = {
    "closest", "closest(a, b)", "The point of a's outline that is nearest to b, or deepest in it.",
    PART_OF_CONTACT(PART_CLOSEST)};
static const family_function impact_function = {
    "impact",
    "impact(a, b, interval, elasticity)",
    "The first contact of two moving shapes within so many seconds, as a record of hit, time, "
    "point, normal, axis, bounce, relative_bounce and pair (which shape of each, if they are "
    "groups); the interval and the elasticity default to 1.",
    .min_arguments = 2,
    .max_arguments = 4,
    .id_arguments = 2,
    .callback = ask_impact};

static const family_function corners_function = {
    "corners", "corners(a)",
    "A shape's corners as placed, in order; for a round one, points along its outline.", OF_ONE_ID,
    .callback = ask_corners};
static const family_function hull_function = {"hull",
                                              "hull(points)",
                                              "The corners of the convex hull of a list of points, "
                                              "or of the shape or group with a quoted id.",
                                              .min_arguments = 1,
                                              .max_arguments = 1,
                                              .callback = ask_hull};
static const family_function bounds_function = {
    "bounds", "bounds(a)",
    "[left, top, right, bottom] of a shape as collisions see it, with no stroke.", OF_ONE_ID,
    .callback = ask_bounds};
static const family_function support_function = {
    "support",
    "support(a, direction)",
    "The point of a shape that lies furthest in a direction.",
    .min_arguments = 2,
    .max_arguments = 2,
    .id_arguments = 1,
    .callback = ask_support};

const family_function *const collide_functions[] = {&overlap_function,
                                                    &bounds_meet_function,
                                                    &distance_function,
                                                    &depth_function,
                                                    &normal_function,
                                                    &contact_function,
                                                    &closest_function,
                                                    &impact_function,
                                                    &corners_function,
                                                    &hull_function,
                                                    &bounds_function,
                                                    &support_function,
                                                    NULL};
