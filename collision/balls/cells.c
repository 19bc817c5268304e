#include "collision/balls/cells.h"

#include "base/status.h"

enum {
    MAX_ALONG_A_SIDE = 4096,
    MAX_CELLS = 1 << 22,
    MAX_LINKS = 1 << 23,
    CELLS_PER_THING = 2,
    CROWDED_CELLS_PER_THING = 8,
};

static const cell empty_cell = {CELLS_NONE, CELLS_NONE, false};

/// Columns and rows, both ends included.
typedef struct {
    uint32_t left, top, right, bottom;
} cell_span;

static double largest_ordinary_radius(const simulation_def *def)
{
    double largest[CELLS_MAX_OVERSIZED + 1] = {0};
    for (uint32_t i = 0; i < def->ball_count; i++) {
        double radius = def->balls[i].radius;
        for (int rank = 0; rank <= CELLS_MAX_OVERSIZED; rank++) {
            double lesser = maths_min(radius, largest[rank]);
            largest[rank] = maths_max(radius, largest[rank]);
            radius = lesser;
        }
    }
    int rank = 0;
    while (largest[CELLS_MAX_OVERSIZED] > 0 && largest[rank] > 2 * largest[CELLS_MAX_OVERSIZED])
        rank++;
    return maths_max(largest[rank], SIMULATION_SMALLEST);
}

/// Without walls, all that there is at the start, and room to spread.
static box2 ground_of(const cell_grid *grid, const simulation_def *def)
{
    if (def->has_walls)
        return def->walls;
    box2 ground = BOX2_EMPTY;
    for (uint32_t i = 0; i < def->ball_count; i++)
        ground = box2_include(ground, def->balls[i].at);
    for (uint32_t i = 0; i < def->scatter_count; i++)
        ground = box2_union(ground, def->scatters[i].region);
    for (size_t i = 0; i < grid->barriers.count; i++) {
        const barrier *block = &grid->barriers.items[i];
        ground = box2_union(ground, box_around(block->center, barrier_reach(block)));
    }
    if (box2_is_empty(ground))
        ground = (box2){0};
    return box2_widen(ground, vec2_length(box2_size(ground)) / 8 + 2 * grid->reach);
}

static void lay_out(cell_grid *grid, const simulation_def *def, double margin, bool crowded)
{
    grid->largest_ordinary = largest_ordinary_radius(def);
    grid->slack = grid->largest_ordinary / 64;
    grid->reach = grid->largest_ordinary + grid->slack + margin;
    box2 ground = ground_of(grid, def);
    vec2 size = box2_size(ground);
    double things = (double)def->ball_count + (double)grid->barriers.count + 1;
    double wanted =
        maths_min(crowded ? things * CROWDED_CELLS_PER_THING : things * CELLS_PER_THING, MAX_CELLS);
    double side = maths_max(2 * grid->reach, sqrt(size.x * size.y / wanted));
    grid->side = maths_max(side, maths_max(size.x, size.y) / MAX_ALONG_A_SIDE);
    grid->origin = ground.low;
    grid->columns = (uint32_t)maths_clamp(ceil(size.x / grid->side), 1, MAX_ALONG_A_SIDE);
    grid->rows = (uint32_t)maths_clamp(ceil(size.y / grid->side), 1, MAX_ALONG_A_SIDE);
}

static cell *cell_at(const cell_grid *grid, uint32_t column, uint32_t row)
{
    return &grid->cells[(size_t)row * grid->columns + column];
}

static tempera_status link_to_cell(cell_grid *grid, uint32_t index, cell *home)
{
    if (grid->links.count >= MAX_LINKS)
        return TEMPERA_BAD_INPUT;
    TRY(status_of_memory(ARRAY_PUSH(&grid->links, (cell_link){index, home->first_link})));
    home->first_link = (grid->links.count - 1) & CELLS_NONE;
    return TEMPERA_OK;
}

/// Halves the span until single cells remain, dropping the parts that the barrier is far from.
static tempera_status link_to_span(cell_grid *grid, uint32_t index, cell_span span)
{
    vec2 size = {span.right - span.left + 1, span.bottom - span.top + 1};
    vec2 middle = vec2_step((vec2){span.left, span.top}, size, 0.5);
    double radius = vec2_length(size) * grid->side / 2 + 2 * grid->reach;
    vec2 center = vec2_step(grid->origin, middle, grid->side);
    if (barrier_clearance(&grid->barriers.items[index], 0, center, radius).gap > 0)
        return TEMPERA_OK;
    if (span.left == span.right && span.top == span.bottom)
        return link_to_cell(grid, index, cell_at(grid, span.left, span.top));
    cell_span rest = span;
    if (size.x > size.y) {
        span.right = (span.left + span.right) / 2;
        rest.left = span.right + 1;
    } else {
        span.bottom = (span.top + span.bottom) / 2;
        rest.top = span.bottom + 1;
    }
    TRY(link_to_span(grid, index, span));
    return link_to_span(grid, index, rest);
}

static bool allocate(cell_grid *grid, size_t ball_count)
{
    size_t cell_count = (size_t)grid->columns * grid->rows;
    grid->cells = malloc(cell_count * sizeof *grid->cells);
    for (size_t i = 0; grid->cells && i < cell_count; i++)
        grid->cells[i] = empty_cell;
    grid->near_balls.items = calloc(ball_count + 1, sizeof(uint32_t));
    grid->near_barriers.items = calloc(grid->barriers.count + 1, sizeof(uint32_t));
    grid->members = calloc(ball_count + 1, sizeof *grid->members);
    return grid->cells && grid->near_balls.items && grid->near_barriers.items && grid->members;
}

tempera_status cells_init(cell_grid *grid, const simulation_def *def, double margin, bool crowded)
{
    *grid = (cell_grid){.everywhere = empty_cell};
    TRY(status_of_memory(barriers_collect(&grid->barriers, def)));
    lay_out(grid, def, margin, crowded);
    TRY(status_of_memory(allocate(grid, def->ball_count)));
    for (uint32_t i = 0; i < grid->barriers.count; i++) {
        if (barrier_moves(&grid->barriers.items[i]))
            TRY(link_to_cell(grid, i, &grid->everywhere));
        else
            TRY(link_to_span(grid, i, (cell_span){0, 0, grid->columns - 1, grid->rows - 1}));
    }
    return TEMPERA_OK;
}

void cells_free(cell_grid *grid)
{
    free(grid->cells);
    free(grid->near_balls.items);
    free(grid->near_barriers.items);
    free(grid->members);
    ARRAY_FREE(&grid->links);
    ARRAY_FREE(&grid->barriers);
}

cell_place cells_place_of(const cell_grid *grid, vec2 at)
{
    return (cell_place){
        (uint16_t)maths_clamp((at.x - grid->origin.x) / grid->side, 0, grid->columns - 1),
        (uint16_t)maths_clamp((at.y - grid->origin.y) / grid->side, 0, grid->rows - 1)};
}

static cell *home_of(cell_grid *grid, cell_place place, double radius)
{
    return radius > grid->largest_ordinary ? &grid->everywhere
                                           : cell_at(grid, place.column, place.row);
}

void cells_add(cell_grid *grid, uint32_t ball, double radius, cell_place place)
{
    cell *home = home_of(grid, place, radius);
    grid->members[ball] = (cell_member){home->first_ball, place};
    home->is_shared = home->first_ball != CELLS_NONE;
    home->first_ball = ball;
}

void cells_remove(cell_grid *grid, uint32_t ball, double radius)
{
    cell *home = home_of(grid, grid->members[ball].place, radius);
    uint32_t *link = &home->first_ball;
    while (*link != ball)
        link = &grid->members[*link].next;
    *link = grid->members[ball].next;
    home->is_shared = home->is_shared && grid->members[home->first_ball].next != CELLS_NONE;
}

void cells_move(cell_grid *grid, uint32_t ball, double radius, cell_place place)
{
    cell_place old = grid->members[ball].place;
    if (old.column == place.column && old.row == place.row)
        return;
    cells_remove(grid, ball, radius);
    cells_add(grid, ball, radius, place);
}

box2 cells_bounds(const cell_grid *grid, cell_place place)
{
    vec2 low = vec2_step(grid->origin, (vec2){place.column, place.row}, grid->side);
    box2 square = box2_widen((box2){low, {low.x + grid->side, low.y + grid->side}}, grid->slack);
    return (box2){
        {place.column > 0 ? square.low.x : -HUGE_VAL, place.row > 0 ? square.low.y : -HUGE_VAL},
        {place.column + 1u < grid->columns ? square.high.x : HUGE_VAL,
         place.row + 1u < grid->rows ? square.high.y : HUGE_VAL}};
}

static cell_span span_around(const cell_grid *grid, cell_place place, uint32_t cells)
{
    return (cell_span){
        place.column > cells ? place.column - cells : 0, place.row > cells ? place.row - cells : 0,
        place.column + cells < grid->columns ? place.column + cells : grid->columns - 1,
        place.row + cells < grid->rows ? place.row + cells : grid->rows - 1};
}

void cells_prefetch(const cell_grid *grid, cell_place place)
{
    cell_span span = span_around(grid, place, 1);
    for (uint32_t row = span.top; row <= span.bottom; row++) {
        __builtin_prefetch(cell_at(grid, span.left, row));
        __builtin_prefetch(cell_at(grid, span.right, row));
    }
}

/// Without branches, which chance would defeat.
static uint32_t gather_first(uint32_t *near, uint32_t count, const cell *home)
{
    near[count] = home->first_ball;
    return count + (home->first_ball != CELLS_NONE);
}

void cells_glance(cell_grid *grid, cell_place place)
{
    cell_span span = span_around(grid, place, 1);
    uint32_t count = 0;
    for (uint32_t row = span.top; row <= span.bottom; row++)
        for (uint32_t column = span.left; column <= span.right; column++) {
            const cell *home = cell_at(grid, column, row);
            count = gather_first(grid->near_balls.items, count, home);
            __builtin_prefetch(&grid->members[home->first_ball * home->is_shared]);
        }
    grid->near_balls.count = count;
}

static uint32_t gather_cell(const cell_grid *grid, uint32_t count, const cell *home)
{
    uint32_t *near = grid->near_balls.items;
    count = gather_first(near, count, home);
    if (home->is_shared)
        for (uint32_t ball = grid->members[home->first_ball].next; ball != CELLS_NONE;
             ball = grid->members[ball].next)
            near[count++] = ball;
    return count;
}

static void gather_balls(cell_grid *grid, cell_span span)
{
    uint32_t count = gather_cell(grid, 0, &grid->everywhere);
    for (uint32_t row = span.top; row <= span.bottom; row++)
        for (uint32_t column = span.left; column <= span.right; column++)
            count = gather_cell(grid, count, cell_at(grid, column, row));
    grid->near_balls.count = count;
}

static void gather_chain(cell_grid *grid, uint32_t link)
{
    for (; link != CELLS_NONE; link = grid->links.items[link].next)
        grid->near_barriers.items[grid->near_barriers.count++] = grid->links.items[link].barrier;
}

void cells_gather(cell_grid *grid, cell_place place, double radius)
{
    grid->near_barriers.count = 0;
    if (radius <= grid->largest_ordinary) {
        gather_balls(grid, span_around(grid, place, 1));
        gather_chain(grid, cell_at(grid, place.column, place.row)->first_link);
        gather_chain(grid, grid->everywhere.first_link);
        return;
    }
    double cells = maths_clamp(radius / grid->side + 2, 1, MAX_ALONG_A_SIDE);
    gather_balls(grid, span_around(grid, place, (uint32_t)cells));
    for (uint32_t i = 0; i < grid->barriers.count; i++)
        grid->near_barriers.items[grid->near_barriers.count++] = i;
}
