#include "scenes/items/cube/drawing/figure.h"

#include "scenes/items/cube/drawing/parts.h"
#include "scenes/items/cube/figure/keys.h"

#define MESH_REACH 0.86 ///< In edges, from the centre: enough for a cube in any pose.

// In a strip no layer turns, so a cube needs only these fractions of its usual room.
#define UPRIGHT_WIDTH 0.86
#define UPRIGHT_HEIGHT 0.96

// As fractions of a cube's half height.
#define TITLE_HEIGHT 0.36
#define CAPTION_HEIGHT 0.5
#define CAPTION_LINE_HEIGHT 0.17 ///< For each typed line, where that comes to more.
#define MOVE_NAME_HEIGHT 0.56
#define TEXT_GAP 0.06
#define STRIP_GAP 0.14

#define STRIP_TEXT_SCALE 1.6 ///< A strip's cubes are small, so its title and caption are larger.
#define HINT_REACH 0.7       ///< Of a hint's distance from its face, how much shows from the side.

/// Boxes on the board, in edges from the item's origin.
typedef struct {
    vec2 reach; ///< Half a cube's width and height.
    vec2 pitch; ///< From one cube of a strip to the next.
    box2 cubes, title, caption, whole;
} layout;

static layout layout_of(const cube_figure *figure, double mesh_reach)
{
    layout plan = {.reach = cube_figure_is_flat(figure) ? cube_flat_reach(figure)
                                                        : (vec2){mesh_reach, mesh_reach}};
    if (figure->is_strip && !cube_figure_is_flat(figure))
        plan.reach = (vec2){UPRIGHT_WIDTH * mesh_reach, UPRIGHT_HEIGHT * mesh_reach};
    double unit = plan.reach.y;
    plan.pitch = vec2_scale(plan.reach, 2);
    if (figure->is_strip)
        plan.pitch =
            vec2_add(plan.pitch, vec2_scale((vec2){STRIP_GAP, STRIP_GAP + MOVE_NAME_HEIGHT}, unit));
    vec2 half = {plan.pitch.x * figure->columns / 2, plan.pitch.y * figure->rows / 2};
    double text = half.y + TEXT_GAP * unit, boost = figure->is_strip ? STRIP_TEXT_SCALE : 1;
    plan.cubes = plan.whole = (box2){vec2_scale(half, -1), half};
    plan.title = (box2){{-half.x, -text - boost * TITLE_HEIGHT * unit}, {half.x, -text}};
    double lines = maths_min(cube_figure_subject(figure).typed.line_count, CUBE_CAPTION_LINES);
    double caption = maths_max(CAPTION_HEIGHT, lines * CAPTION_LINE_HEIGHT);
    plan.caption = (box2){{-half.x, text}, {half.x, text + boost * caption * unit}};
    if (figure->has_title)
        plan.whole.low = plan.title.low;
    if (figure->has_caption)
        plan.whole.high = plan.caption.high;
    return plan;
}

double cube_figure_proportion(const cube_figure *figure)
{
    box2 whole = layout_of(figure, MESH_REACH).whole;
    return (whole.high.y - whole.low.y) / (whole.high.x - whole.low.x);
}

tempera_status cube_figure_title_fit(const cube_figure *figure, const char *title, double *out)
{
    return cube_heading_fit(title, layout_of(figure, MESH_REACH).title, out);
}

static box2 in_pixels(const cube_board *board, box2 box)
{
    return (box2){vec2_scale(box.low, board->edge), vec2_scale(box.high, board->edge)};
}

static vec3 board_step(const cube_drawing *drawing, vec2 offset)
{
    return vec3_step(vec3_scale(drawing->right, offset.x), drawing->down, offset.y);
}

static tempera_status bound_board(const cube_drawing *drawing, box2 box)
{
    vec3 corners[4];
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = {corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y};
        corners[corner] = vec3_add(drawing->place.origin, board_step(drawing, offset));
    }
    return draw_list_add_bounds(drawing->space, corners, 4, &TRANSFORM3_IDENTITY);
}

static tempera_status draw_turns(const cube_drawing *drawing, const cube_board *board)
{
    const cube_figure *figure = drawing->figure;
    for (size_t i = 0; i < figure->turns.count; i++)
        TRY(cube_draw_turn(drawing, board, &figure->turns.items[i]));
    if ((figure->shows_next_turn || figure->is_strip) && !drawing->moment.is_over)
        TRY(cube_draw_turn(drawing, board, &figure->moves.items[drawing->moment.done]));
    return TEMPERA_OK;
}

static tempera_status draw_cube(const cube_drawing *drawing)
{
    const cube_figure *figure = drawing->figure;
    bool is_flat = cube_figure_is_flat(figure);
    cube_figure_arrange(figure, drawing->moment.done, drawing->tools->arrangement);
    if (!is_flat)
        TRY(cube_draw_solid(drawing));
    cube_board board = {0};
    if (is_flat || figure->arrow_count || figure->turns.count || figure->shows_next_turn ||
        figure->is_strip)
        TRY(cube_board_open(drawing, &board));
    if (!board.list)
        return TEMPERA_OK;
    if (is_flat)
        TRY(cube_draw_flat(drawing, &board));
    TRY(cube_draw_arrows(drawing, &board));
    return draw_turns(drawing, &board);
}

/// Moves a cube over the board. In perspective it leans too, so that it looks just as it did.
static void slide(cube_drawing *drawing, vec2 offset, const camera *eye)
{
    transform3 *place = &drawing->place;
    vec3 step = board_step(drawing, offset), away = vec3_unit(vec3_sub(eye->look_at, eye->at));
    double depth = vec3_dot(vec3_sub(place->origin, eye->at), away);
    if (!eye->orthographic && depth > 0) {
        place->x = vec3_step(place->x, step, vec3_dot(place->x, away) / depth);
        place->y = vec3_step(place->y, step, vec3_dot(place->y, away) / depth);
        place->z = vec3_step(place->z, step, vec3_dot(place->z, away) / depth);
    }
    place->origin = vec3_add(place->origin, step);
}

static tempera_status draw_move_name(const cube_drawing *cell, const layout *plan)
{
    cube_board board;
    buffer *name = &cell->tools->text;
    buffer_clear(name);
    cube_moves_append(name, &cell->figure->moves.items[cell->moment.done], 1);
    TRY(buffer_status(name));
    TRY(cube_board_open(cell, &board));
    box2 box = {{-plan->reach.x, plan->reach.y},
                {plan->reach.x, plan->reach.y * (1 + MOVE_NAME_HEIGHT)}};
    return board.list
               ? cube_draw_heading(cell, &board, buffer_text(name), in_pixels(&board, box), 1)
               : TEMPERA_OK;
}

/// Each cube shows the state before its move.
static tempera_status draw_strip(const cube_drawing *drawing, const layout *plan, const camera *eye)
{
    int columns = drawing->figure->columns;
    for (int move = 0; move < (int)drawing->figure->moves.count; move++) {
        int row = move / columns, column = move % columns;
        cube_drawing cell = *drawing;
        cell.moment = (cube_moment){.done = (size_t)move};
        vec2 within = {(column + 0.5) * plan->pitch.x,
                       row * plan->pitch.y + plan->reach.y * (1 + STRIP_GAP / 2)};
        slide(&cell, vec2_add(plan->cubes.low, within), eye);
        TRY(draw_cube(&cell));
        TRY(draw_move_name(&cell, plan));
    }
    return TEMPERA_OK;
}

static tempera_status draw_text(const cube_drawing *drawing, const layout *plan)
{
    const char *title = key_string(drawing->context, &cube_title_key);
    double title_size = key_number(drawing->context, &cube_title_size_key);
    TRY(item_status(drawing->context));
    cube_board board;
    TRY(cube_board_open(drawing, &board));
    if (board.list && *title)
        TRY(cube_draw_heading(drawing, &board, title, in_pixels(&board, plan->title), title_size));
    if (board.list && drawing->figure->has_caption)
        TRY(cube_draw_caption(drawing, &board, in_pixels(&board, plan->caption)));
    return TEMPERA_OK;
}

static void release_tools(void *tool)
{
    cube_tools *tools = tool;
    path_free(&tools->path);
    path_free(&tools->spine);
    buffer_free(&tools->text);
}

/// A cube that has shrunk to nothing has a zero `right`.
static tempera_status begin_drawing(item_context *context, cube_drawing *out)
{
    static const workspace_tool tools = {sizeof(cube_tools), release_tools};
    cube_drawing drawing = {
        .context = context, .figure = item_data(context->item), .space = item_draw_list(context)};
    drawing.tools = item_tool(context, &tools);
    drawing_tools *shared = drawing_tools_of(context);
    drawing.look = cube_look_of(context);
    drawing.moment = cube_moment_of(context);
    transform3 placement = item_world_placement(context);
    double piece = key_number(context, &cube_size_key) / drawing.figure->layers;
    const camera *eye = item_camera(context);
    TRY(item_status(context));

    drawing.setter = &shared->setter;
    transform3 scaling = transform3_scaling((vec3){piece, piece, piece});
    drawing.place = transform3_compose(&placement, &scaling);
    double edge = drawing.figure->layers *
                  maths_max(vec3_length(drawing.place.x),
                            maths_max(vec3_length(drawing.place.y), vec3_length(drawing.place.z)));
    transform3 seen = camera_space(eye);
    drawing.right = vec3_scale((vec3){seen.x.x, seen.y.x, seen.z.x}, edge);
    drawing.down = vec3_scale((vec3){seen.x.y, seen.y.y, seen.z.y}, -edge);
    *out = drawing;
    return TEMPERA_OK;
}

static layout layout_of_drawing(const cube_drawing *drawing)
{
    return layout_of(drawing->figure,
                     MESH_REACH * cube_exploded_edge(&drawing->look) +
                         HINT_REACH * CUBE_HINT_DISTANCE * drawing->look.has_hints);
}

tempera_status cube_figure_draw(item_context *context)
{
    cube_drawing drawing;
    TRY(begin_drawing(context, &drawing));
    if (!(vec3_length(drawing.right) > 0))
        return TEMPERA_OK;
    const cube_figure *figure = drawing.figure;
    layout plan = layout_of_drawing(&drawing);
    TRY(figure->is_strip ? draw_strip(&drawing, &plan, &drawing.space->view.camera)
                         : draw_cube(&drawing));
    return figure->has_title || figure->has_caption ? draw_text(&drawing, &plan) : TEMPERA_OK;
}

tempera_status cube_figure_bounds(item_context *context)
{
    cube_drawing drawing;
    TRY(begin_drawing(context, &drawing));
    if (!(vec3_length(drawing.right) > 0))
        return TEMPERA_OK;
    const cube_figure *figure = drawing.figure;
    bool is_on_board = figure->is_strip || cube_figure_is_flat(figure);
    if (is_on_board || figure->has_title || figure->has_caption)
        TRY(bound_board(&drawing, layout_of_drawing(&drawing).whole));
    return is_on_board ? TEMPERA_OK : cube_bound_solid(&drawing);
}
