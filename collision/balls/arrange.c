// The starting state. Scattered balls are placed by dart throwing: at random, until a place is
// free. If some find no room, all are relaxed (pushed apart a little at a time); and if that fails
// too, they are set out in rows.
#include "base/random.h"
#include "base/status.h"
#include "collision/balls/cells.h"
#include "collision/queries/answers.h"
#include "collision/shapes/shape.h"

enum {
    THROWS = 24, ///< For one ball, at one go.
    MAX_RELAXATIONS = 4000,
    RELAXATIONS_BETWEEN_THROWS = 16,
    MAX_TESTS = 60000000, ///< Of a ball against a neighbour, for each of the three ways.
};

static const double DENSEST_PACKING = 0.9069; ///< Of equal discs: pi / sqrt(12).
static const double TOUCHING = 1e-7;          ///< An overlap this slight is the user's rounding.

/// Balls are relaxed as if this much larger, to end truly apart.
static const double SWELLING = 0.004;

typedef struct {
    uint32_t obstacle;
    body form;
} filled_area;

typedef struct {
    vec2 push, drift;
    bool is_placed;
} loose_ball;

typedef struct {
    const simulation_def *def;
    cell_grid grid;
    ARRAY(filled_area) polygons;
    loose_ball *loose; ///< By ball.
    random_stream random;
    uint64_t tests;
    bool out_of_memory;
} arranger;

/// A ball's deepest overlap, and the sum of the moves that would end each.
typedef struct {
    double depth;
    simulation_part other;
    vec2 push;
} overlaps;

static void note_overlap(overlaps *found, const clearance *between, simulation_part other,
                         double room)
{
    found->push = vec2_step(found->push, between->normal, maths_max(room - between->gap, 0));
    if (-between->gap > found->depth) {
        found->depth = -between->gap;
        found->other = other;
    }
}

/// The barriers of a polygon or an ellipse are only its outline. A ball inside counts as
/// overlapping by its diameter.
static void note_polygons(arranger *job, const simulation_ball *ball, overlaps *found)
{
    for (size_t i = 0; i < job->polygons.count; i++) {
        const filled_area *area = &job->polygons.items[i];
        if (!box2_meets(area->form.core, (box2){ball->at, ball->at}))
            continue;
        job->tests += job->def->obstacles[area->obstacle].point_count;
        body center = body_of_corners(&ball->at, 1);
        bool is_inside;
        job->out_of_memory |= bodies_overlap(&area->form, &center, &is_inside) == TEMPERA_NO_MEMORY;
        if (is_inside)
            note_overlap(found, &(clearance){.gap = -2 * ball->radius},
                         (simulation_part){TEMPERA_IMPACT_OBSTACLE, area->obstacle}, 0);
    }
    job->tests += job->polygons.count / 8;
}

static overlaps overlaps_of(arranger *job, uint32_t index)
{
    const simulation_ball *ball = &job->def->balls[index];
    cell_grid *grid = &job->grid;
    overlaps found = {0};
    cells_gather(grid, cells_place_of(grid, ball->at), ball->radius);
    job->tests += 4 + grid->near_balls.count + grid->near_barriers.count;
    for (uint32_t i = 0; i < grid->near_balls.count; i++) {
        uint32_t near = grid->near_balls.items[i];
        const simulation_ball *other = &job->def->balls[near];
        double radii = ball->radius + other->radius, swollen = radii * (1 + SWELLING);
        vec2 apart = vec2_sub(ball->at, other->at);
        if (near == index || vec2_dot(apart, apart) >= swollen * swollen)
            continue;
        clearance between = ball_clearance(ball->at, other->at, other->velocity, radii);
        note_overlap(&found, &between, (simulation_part){TEMPERA_IMPACT_BODY, near},
                     radii * SWELLING);
    }
    for (uint32_t i = 0; i < grid->near_barriers.count; i++) {
        const barrier *block = &grid->barriers.items[grid->near_barriers.items[i]];
        clearance between = barrier_clearance(block, 0, ball->at, ball->radius);
        note_overlap(&found, &between, block->part, ball->radius * SWELLING);
    }
    note_polygons(job, ball, &found);
    return found;
}

static void lift(arranger *job, uint32_t index)
{
    if (job->loose[index].is_placed)
        cells_remove(&job->grid, index, job->def->balls[index].radius);
    job->loose[index].is_placed = false;
}

static void put_down(arranger *job, uint32_t index)
{
    const simulation_ball *ball = &job->def->balls[index];
    lift(job, index);
    cells_add(&job->grid, index, ball->radius, cells_place_of(&job->grid, ball->at));
    job->loose[index].is_placed = true;
}

static void note_walls(box2 walls, const simulation_ball *ball, overlaps *found)
{
    const double distances[] = {ball->at.x - walls.low.x, ball->at.y - walls.low.y,
                                walls.high.x - ball->at.x, walls.high.y - ball->at.y};
    for (uint32_t i = 0; i < COUNT_OF(distances); i++)
        note_overlap(found, &(clearance){.gap = distances[i] - ball->radius},
                     (simulation_part){TEMPERA_IMPACT_WALL, i}, 0);
}

static tempera_status place_given(arranger *job, uint32_t index, simulation_error *error)
{
    overlaps found = overlaps_of(job, index);
    if (job->def->has_walls)
        note_walls(job->def->walls, &job->def->balls[index], &found);
    put_down(job, index);
    *error = (simulation_error){SIMULATION_OVERLAP, index, found.other, found.depth};
    return found.depth > TOUCHING ? TEMPERA_BAD_INPUT : TEMPERA_OK;
}

static tempera_status place_all_given(arranger *job, simulation_error *error)
{
    const simulation_def *def = job->def;
    uint32_t index = 0;
    for (uint32_t i = 0; i <= def->scatter_count; i++) {
        bool is_last = i == def->scatter_count;
        for (; index < (is_last ? def->ball_count : def->scatters[i].first); index++)
            TRY(place_given(job, index, error));
        index += is_last ? 0 : def->scatters[i].count;
    }
    return TEMPERA_OK;
}

/// Leaves the ball at the last place tried.
static bool throw_ball(arranger *job, const simulation_scatter *scatter, uint32_t index)
{
    simulation_ball *ball = &job->def->balls[index];
    box2 centers = box2_widen(scatter->region, -ball->radius);
    for (int i = 0; i < THROWS; i++) {
        ball->at.x = random_between(&job->random, centers.low.x, centers.high.x);
        ball->at.y = random_between(&job->random, centers.low.y, centers.high.y);
        if (job->tests > MAX_TESTS)
            return false;
        if (overlaps_of(job, index).depth <= TOUCHING)
            return true;
    }
    return false;
}

static void throw_scatter(arranger *job, const simulation_scatter *scatter)
{
    job->random.state = ~scatter->seed + scatter->first;
    for (uint32_t i = scatter->first; i < scatter->first + scatter->count; i++) {
        throw_ball(job, scatter, i);
        put_down(job, i);
    }
}

/// Notes the push on each ball. Returns the ball that overlaps most, or CELLS_NONE if none does.
static uint32_t measure_pushes(arranger *job, const simulation_scatter **worst_scatter)
{
    uint32_t worst = CELLS_NONE;
    double deepest = TOUCHING;
    for (uint32_t s = 0; s < job->def->scatter_count; s++) {
        const simulation_scatter *scatter = &job->def->scatters[s];
        for (uint32_t i = scatter->first; i < scatter->first + scatter->count; i++) {
            overlaps found = overlaps_of(job, i);
            job->loose[i].push = found.push;
            if (found.depth > deepest) {
                deepest = found.depth;
                worst = i;
                *worst_scatter = scatter;
            }
            if (worst != CELLS_NONE && job->tests > MAX_TESTS)
                return worst;
        }
    }
    return worst;
}

/// With momentum, so that room spreads quickly through a dense packing: a ball keeps 0.9 of its
/// last move, and takes 0.3 of its push, since its neighbours give way too.
static void follow_pushes(arranger *job, const simulation_scatter *scatter)
{
    for (uint32_t i = scatter->first; i < scatter->first + scatter->count; i++) {
        simulation_ball *ball = &job->def->balls[i];
        loose_ball *loose = &job->loose[i];
        box2 centers = box2_widen(scatter->region, -ball->radius);
        vec2 to = vec2_step(vec2_step(ball->at, loose->drift, 0.9), loose->push, 0.3);
        to = (vec2){maths_clamp(to.x, centers.low.x, centers.high.x),
                    maths_clamp(to.y, centers.low.y, centers.high.y)};
        loose->drift = vec2_sub(to, ball->at);
        ball->at = to;
        put_down(job, i);
    }
}

/// A ball that is caught in a pocket, or inside a polygon, can only be thrown afresh.
static void rescue(arranger *job, const simulation_scatter *scatter, uint32_t index)
{
    simulation_ball *ball = &job->def->balls[index];
    vec2 old = ball->at;
    overlaps found = overlaps_of(job, index);
    bool is_trapped = found.other.kind == TEMPERA_IMPACT_OBSTACLE && found.depth > ball->radius / 8;
    if (!throw_ball(job, scatter, index) && !is_trapped)
        ball->at = old;
    put_down(job, index);
}

static bool relax(arranger *job)
{
    job->tests = 0;
    for (int round = 1; round <= MAX_RELAXATIONS && job->tests <= MAX_TESTS; round++) {
        const simulation_scatter *worst_scatter = NULL;
        uint32_t worst = measure_pushes(job, &worst_scatter);
        if (worst == CELLS_NONE)
            return true;
        for (uint32_t i = 0; i < job->def->scatter_count; i++)
            follow_pushes(job, &job->def->scatters[i]);
        if (round % RELAXATIONS_BETWEEN_THROWS == 0)
            rescue(job, worst_scatter, worst);
    }
    return false;
}

static void lift_scatter(arranger *job, const simulation_scatter *scatter)
{
    for (uint32_t i = scatter->first + scatter->count; i-- > scatter->first;)
        lift(job, i);
}

typedef struct {
    bool is_staggered, is_upright;
} row_layout;

static bool set_in_rows(arranger *job, const simulation_scatter *scatter, row_layout layout)
{
    double radius = scatter->radius.max, pitch = layout.is_staggered ? sqrt(3) : 2;
    box2 centers = box2_widen(scatter->region, -radius);
    vec2 size = box2_size(centers);
    double length = (layout.is_upright ? size.y : size.x) + TOUCHING / 2;
    double breadth = (layout.is_upright ? size.x : size.y) + TOUCHING / 2;
    uint32_t next = scatter->first, end = scatter->first + scatter->count;
    for (uint32_t row = 0; row * pitch * radius <= breadth && job->tests++ <= MAX_TESTS; row++) {
        double across = row * pitch * radius;
        for (uint32_t step = layout.is_staggered ? row % 2 : 0;
             step * radius <= length && next < end && job->tests <= MAX_TESTS; step += 2) {
            vec2 offset =
                layout.is_upright ? (vec2){across, step * radius} : (vec2){step * radius, across};
            job->def->balls[next].at = vec2_sub(centers.high, offset);
            if (overlaps_of(job, next).depth <= TOUCHING)
                put_down(job, next++);
        }
        if (next == end)
            return true;
    }
    lift_scatter(job, scatter);
    return next == end;
}

static tempera_status set_all_in_rows(arranger *job, simulation_error *error)
{
    const simulation_def *def = job->def;
    for (uint32_t i = def->scatter_count; i-- > 0;)
        lift_scatter(job, &def->scatters[i]);
    job->tests = 0;
    for (uint32_t i = 0; i < def->scatter_count; i++) {
        const simulation_scatter *scatter = &def->scatters[i];
        *error = (simulation_error){.kind = SIMULATION_NO_ROOM, .ball = scatter->first};
        if (scatter->count > 0 && !set_in_rows(job, scatter, (row_layout){true, false}) &&
            !set_in_rows(job, scatter, (row_layout){true, true}) &&
            !set_in_rows(job, scatter, (row_layout){false, false}))
            return TEMPERA_BAD_INPUT;
    }
    return TEMPERA_OK;
}

static double area_of(const simulation_ball *ball)
{
    return MATHS_PI * ball->radius * ball->radius;
}

/// Draws the radii and velocities, and tells whether the balls might fit.
static bool draw_scatter(const simulation_scatter *scatter, simulation_ball *balls)
{
    random_stream random = {scatter->seed + ((uint64_t)scatter->first << 32)};
    vec2 size = box2_size(scatter->region);
    double area = 0;
    for (uint32_t i = scatter->first; i < scatter->first + scatter->count; i++) {
        balls[i].radius = random_between(&random, scatter->radius.min, scatter->radius.max);
        double speed = random_between(&random, scatter->speed.min, scatter->speed.max);
        double heading = random_between(&random, scatter->heading.min, scatter->heading.max);
        balls[i].velocity = vec2_turn((vec2){speed, 0}, maths_sin_cos_degrees(heading));
        balls[i].at = scatter->region.low;
        area += area_of(&balls[i]);
        if (2 * balls[i].radius > maths_min(size.x, size.y) ||
            area > DENSEST_PACKING * size.x * size.y)
            return false;
    }
    return true;
}

static tempera_status list_polygons(arranger *job)
{
    for (uint32_t i = 0; i < job->def->obstacle_count; i++) {
        const tempera_shape *shape = &job->def->obstacles[i];
        if (shape->kind != TEMPERA_SHAPE_POLYGON && shape->kind != TEMPERA_SHAPE_ELLIPSE)
            continue;
        TRY(status_of_memory(ARRAY_PUSH(&job->polygons, (filled_area){.obstacle = i})));
        TRY(shape_body(shape, &job->polygons.items[job->polygons.count - 1].form));
    }
    return TEMPERA_OK;
}

static tempera_status place_balls(arranger *job, simulation_error *error)
{
    const simulation_def *def = job->def;
    job->loose = calloc((size_t)def->ball_count + 1, sizeof *job->loose);
    TRY(status_of_memory(job->loose != NULL));
    *error = (simulation_error){.kind = SIMULATION_TOO_INTRICATE};
    TRY(cells_init(&job->grid, def, 0, true));
    TRY(list_polygons(job));
    TRY(place_all_given(job, error));
    job->tests = 0;
    for (uint32_t i = 0; i < def->scatter_count; i++)
        throw_scatter(job, &def->scatters[i]);
    return relax(job) ? TEMPERA_OK : set_all_in_rows(job, error);
}

tempera_status balls_arrange(const simulation_def *def, simulation_error *error)
{
    for (uint32_t i = 0; i < def->scatter_count; i++) {
        *error = (simulation_error){.kind = SIMULATION_NO_ROOM, .ball = def->scatters[i].first};
        if (!draw_scatter(&def->scatters[i], def->balls))
            return TEMPERA_BAD_INPUT;
    }
    for (uint32_t i = 0; i < def->ball_count; i++)
        if (def->balls[i].mass == 0)
            def->balls[i].mass = area_of(&def->balls[i]);
    arranger job = {.def = def};
    tempera_status status = place_balls(&job, error);
    cells_free(&job.grid);
    for (size_t i = 0; i < job.polygons.count; i++)
        body_free(&job.polygons.items[i].form);
    ARRAY_FREE(&job.polygons);
    free(job.loose);
    return job.out_of_memory ? TEMPERA_NO_MEMORY : status;
}
